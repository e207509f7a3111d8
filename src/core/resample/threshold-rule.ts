import type { Tally } from '../metrics/confusion';
import { eachStep, sidesOf, type Sides } from '../metrics/steps';
import type { ThresholdRule } from '../metrics/threshold-rule';
import { isNearShare } from '../metrics/top-rows';
import { fitterOf } from '../models/fitters';
import type { Tuning } from '../models/model';
import type { ModelSpec } from '../models/registry';
import { predict } from '../predict/fitted-model';
import { splitRows } from '../prepare/row-sets';
import { subProgress, type Checkpoint } from '../task-context';
import { modelFrom, trainingOn, type Dataset } from './dataset';
import { innerFolds } from './folds';

export interface TunedThreshold {
  threshold: number;
  /** False when no threshold reaches the least sensitivity or precision, or comes near the share, so that this is the nearest. */
  met: boolean;
}

/** The shortest decimal in the middle half of the gap between two probabilities. */
function between(low: number, high: number): number {
  const middle = (low + high) / 2;
  for (let digits = 1; digits < 17; digits++) {
    const short = Number(middle.toPrecision(digits));
    if (Math.abs(short - middle) <= (high - low) / 4 && short < high) return short;
  }
  return low;
}

/** How good a tally is under the rule. It is negative only when a least value is missed, and then by the shortfall. */
function merit(rule: Exclude<ThresholdRule, { topShare: number }>, { tp, fp, fn, tn }: Tally): number {
  const sensitivity = tp / (tp + fn);
  const specificity = tn / (tn + fp);
  if ('costs' in rule) return rule.costs.falsePositive * tn + rule.costs.falseNegative * tp;
  if ('minSensitivity' in rule)
    return sensitivity >= rule.minSensitivity ? specificity : sensitivity - rule.minSensitivity;
  if ('minPrecision' in rule) {
    const precision = tp / (tp + fp) || 0;
    return precision >= rule.minPrecision ? sensitivity : precision - rule.minPrecision;
  }
  if (rule.maximize === 'j_index') return sensitivity + specificity;
  if (rule.maximize === 'f_meas') return (2 * tp) / (2 * tp + fp + fn);
  return 1 + ((tp * tn - fp * fn) / Math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) || 0);
}

/** Rows that tie go together, so this picks the nearest count that it can: the smaller of two, but never none. */
function thresholdForShare(share: number, sides: Sides): TunedThreshold {
  const wanted = share * (sides.positives.length + sides.negatives.length);
  let best = { picked: Infinity, low: 0, high: 1 };
  eachStep(sides, (tp, fp, score, next) => {
    const isNearer = Math.abs(tp + fp - wanted) < Math.abs(best.picked - wanted);
    if (score > 0 && isNearer) best = { picked: tp + fp, low: Math.max(0, next), high: score };
  });
  return { threshold: between(best.low, best.high), met: isNearShare(best.picked, wanted) };
}

/** The best threshold for these probabilities; the highest on a tie. A probability of 0 is above none. */
export function thresholdBy(rule: ThresholdRule, sides: Sides): TunedThreshold {
  if ('topShare' in rule) return thresholdForShare(rule.topShare, sides);
  const positives = sides.positives.length;
  const negatives = sides.negatives.length;
  if (positives === 0 || negatives === 0) return { threshold: 0.5, met: false };
  const highest = Math.max(sides.positives.at(-1)!, sides.negatives.at(-1)!);
  let best = { merit: merit(rule, { tp: 0, fp: 0, fn: positives, tn: negatives }), low: highest, high: 1 };
  eachStep(sides, (tp, fp, score, next) => {
    const value = merit(rule, { tp, fp, fn: positives - tp, tn: negatives - fp });
    if (score > 0 && value > best.merit) best = { merit: value, low: Math.max(0, next), high: score };
  });
  return { threshold: between(best.low, best.high), met: best.merit >= 0 };
}

/** Applies the rule to cross-validated predictions within the training rows, keeping the model's own tuning. */
export function tuneThreshold(
  dataset: Dataset,
  rows: Int32Array,
  spec: ModelSpec,
  tuned: Tuning,
  rule: ThresholdRule,
  checkpoint: Checkpoint,
): TunedThreshold {
  const fitter = fitterOf(spec);
  const folds = innerFolds(dataset, rows);
  const positive = dataset.positive!;
  const pooled = new Float64Array(2 * dataset.y.length);
  for (let fold = 0; fold < folds.count; fold++) {
    const subCheckpoint = subProgress(checkpoint, fold / folds.count, (fold + 1) / folds.count);
    const { train, test } = splitRows(folds, rows, fold);
    const training = trainingOn(dataset, train);
    const fit = fitter.fit(training, fitter.settled(spec.options, tuned, train.length), () => subCheckpoint(0));
    const model = modelFrom(dataset, spec, fit, training, subCheckpoint);
    const { probabilities } = predict(model, { features: dataset.features, rows: test }, subCheckpoint);
    test.forEach((row, i) => (pooled[2 * row + positive] = probabilities[2 * i + positive]));
  }
  return thresholdBy(rule, sidesOf(pooled, dataset.y, splitRows(folds, rows, -1).train, positive));
}
