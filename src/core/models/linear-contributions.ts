import { dot } from '../math/vector';
import { origins, writeTermValues } from '../prepare/terms';
import type { Contributions } from './contributions';
import type { ModelShape } from './json-form';
import type { LinearParameters } from './linear-parameters';

/** A term gives its coefficient × (value − training mean), as in R's `predict(type = "terms")`. */
export function linearContributions(
  { terms: list, functions }: LinearParameters,
  shape: ModelShape,
  termMeans: number[],
): Contributions {
  const classes = functions.length;
  const centre = origins({ codings: shape.codings, list }).map((origin, j) => termMeans[j] - origin);
  return {
    scale: 'log-odds',
    base: functions.map((own) => own[0] + dot(own.subarray(1), centre)),
    of(codings, sample) {
      const values = new Float64Array(sample.rows.length);
      const parts = new Float64Array(codings.length * values.length * classes);
      list.forEach(({ feature }, j) => {
        writeTermValues({ codings, list }, j, sample, values);
        for (let k = 0; k < classes; k++) {
          const coefficient = functions[k][j + 1];
          let at = feature * values.length * classes + k;
          for (let i = 0; i < values.length; i++, at += classes) parts[at] += coefficient * (values[i] - centre[j]);
        }
      });
      return parts;
    },
  };
}
