import type { Contributions } from '../contributions';
import { addendsOf, type BayesParameters } from './parameters';

/** A column gives its log likelihood, so that between two classes it gives its weight of evidence. */
export function bayesContributions(parameters: BayesParameters): Contributions {
  const { priors } = parameters;
  return {
    scale: 'log-odds',
    base: priors.map(Math.log),
    of(codings, { features, rows }) {
      const size = rows.length * priors.length;
      const parts = new Float64Array(codings.length * size);
      for (const { feature, add } of addendsOf(parameters, codings, features))
        add(rows, parts.subarray(feature * size));
      return parts;
    },
  };
}
