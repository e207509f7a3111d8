// A row's score as a base plus one contribution from each source column.
import { range } from '../math/vector';
import { likeliest } from '../metrics/ties';
import type { Contributions } from '../models/contributions';
import { fitterOf } from '../models/fitters';
import { modelRows, modelShape, type FittedModel } from '../predict/fitted-model';
import { termOfEachColumn } from '../prepare/expansion';
import { Fault } from '../problem';
import type { Column } from '../table/column';
import type { Checkpoint } from '../task-context';
import { logOddsAgainstRest, writeWeights } from './against-rest';
import { termSources } from './learn-basis';
import { kindRefusal } from './reason';

/** A model that can be explained. The threshold plays no part. */
export type ExplainedModel = Omit<FittedModel, 'threshold'>;

export interface Breakdown {
  /** The class that a contribution above zero speaks for. */
  towards: number;
  /** Whether the base and the contributions add up to that class's probability, or to its log odds against the rest. */
  scale: Contributions['scale'];
  base: number;
  /** By source column. Within a group of the model's `reasons`, only their sum means anything. */
  contributions: Float64Array;
}

/** Why a model gives no reasons, if it gives none. */
export function reasonsRefusal(model: Pick<FittedModel, 'name' | 'reasons'>): string | undefined {
  const refusal = kindRefusal(model.name);
  if (refusal || model.reasons) return refusal;
  return 'This model was saved by an earlier release, without what reasons need. Save it again from its table.';
}

/** The source column that each of the model's own columns counts for. Those that one term reads are in one group. */
function sourceOfEachColumn({ expansion, codings }: ExplainedModel, features: Column[]): number[] {
  if (!expansion) return range(codings.length);
  const sources = termSources(expansion, new Map(features.map(({ name }, j) => [name, j])));
  return termOfEachColumn(expansion).map((term) => sources[term][0] ?? 0);
}

/**
 * Breaks down some rows of these source columns. They speak for the class `towards`: by default the positive one, or
 * else each row's likeliest. Memory grows as rows × columns × classes. Throws a Fault if the model gives no reasons.
 */
export function explainer(
  model: ExplainedModel,
  features: Column[],
): (rows: Int32Array, checkpoint: Checkpoint, towards?: number) => Breakdown[] {
  const refusal = reasonsRefusal(model);
  if (refusal) throw new Fault(refusal);
  const { present, positive, parameters, reasons } = model;
  const { scale, base, of } = fitterOf(model).contributions!(parameters, modelShape(model), reasons!.termMeans);
  const sources = sourceOfEachColumn(model, features);
  const classes = present.length;
  const [scores, weights] = [new Float64Array(classes), new Float64Array(classes)];
  const bases = range(classes).map((k) => (scale === 'probability' ? base[k] : logOddsAgainstRest(base, k)));

  return (rows, checkpoint, towards = positive ?? undefined) => {
    const { codings, sample } = modelRows(model, { features, rows });
    const parts = of(codings, sample, checkpoint);
    const stride = rows.length * classes;
    const all = new Float64Array(rows.length * features.length);
    const asked = towards === undefined ? -1 : present.indexOf(towards);
    return Array.from(rows, (_, i) => {
      if (classes > 2 || asked < 0) {
        scores.set(base);
        for (let at = i * classes; at < parts.length; at += stride)
          for (let k = 0; k < classes; k++) scores[k] += parts[at + k];
      }
      const own = asked < 0 ? likeliest(scores) : asked;
      if (scale === 'log-odds' && classes > 2) writeWeights(base, scores, own, weights);
      else for (let k = 0; k < classes; k++) weights[k] = k === own ? 1 : scale === 'log-odds' ? -1 : 0;
      const contributions = all.subarray(i * features.length, (i + 1) * features.length);
      for (let j = 0, at = i * classes; j < sources.length; j++, at += stride) {
        let part = 0;
        for (let k = 0; k < classes; k++) part += weights[k] * parts[at + k];
        contributions[sources[j]] += part;
      }
      return { towards: present[own], scale, base: bases[own], contributions };
    });
  };
}
