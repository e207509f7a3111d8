import { mean, range, sum } from '../math/vector';
import { shortened } from '../text/wording';
import { wilson } from './intervals';
import type { CountMetric, MetricDetails, Truth } from './metrics';

/** [truth][predicted] */
export function confusionOn(
  { y, classes }: Pick<Truth, 'y' | 'classes'>,
  rows: Int32Array,
  predicted: (row: number) => number,
): number[][] {
  const confusion = classes.map(() => classes.map(() => 0));
  for (let i = 0; i < rows.length; i++) confusion[y[rows[i]]][predicted(rows[i])]++;
  return confusion;
}

/** One class against the rest. */
export interface Tally {
  tp: number;
  fp: number;
  fn: number;
  tn: number;
}

export function tallyOf(confusion: number[][], positive: number): Tally {
  const tp = confusion[positive][positive];
  const fn = sum(confusion[positive]) - tp;
  const fp = sum(confusion.map((row) => row[positive])) - tp;
  return { tp, fp, fn, tn: sum(confusion.map(sum)) - tp - fn - fp };
}

/** The two-class matrix, [truth][predicted], that has this tally. */
export function confusionOf({ tp, fp, fn, tn }: Tally, positive: number): number[][] {
  const cells = positive === 0 ? [tp, fn, fp, tn] : [tn, fp, fn, tp];
  return [cells.slice(0, 2), cells.slice(2)];
}

const ratio = (part: number, whole: number) => (whole > 0 ? part / whole : null);

/** yardstick's definitions for one class against the rest. Its PPV and NPV go through sensitivity and specificity. */
export function classMetrics({ tp, fp, fn, tn }: Tally) {
  const sensitivity = ratio(tp, tp + fn);
  const specificity = ratio(tn, tn + fp);
  const precision = ratio(tp, tp + fp);
  const both = sensitivity === null || specificity === null ? null : sensitivity + specificity;
  return {
    sensitivity,
    specificity,
    precision,
    f_meas: sensitivity === null || precision === null ? null : (2 * tp) / (2 * tp + fp + fn),
    ppv: both === null ? null : precision,
    npv: both === null ? null : ratio(tn, tn + fn),
    bal_accuracy: both === null ? null : both / 2,
    j_index: both === null ? null : both - 1,
  };
}

/**
 * One class's part in the macro averages. As in scikit-learn, a class that occurs but is never predicted rightly has a
 * precision and an F1 of 0. yardstick would pass over one that is never predicted, and so reward a model for ignoring it.
 */
function macroParts(tally: Tally) {
  const missed = tally.tp === 0 && tally.fp + tally.fn > 0;
  return { ...classMetrics(tally), ...(missed && { precision: 0, f_meas: 0 }) };
}

/** yardstick leaves these macro averages undefined when one class's is. The others pass over that class. */
const OF_EVERY_CLASS = ['ppv', 'npv', 'bal_accuracy'];

/** The cause of an undefined metric, from the counts of the true and the predicted classes. */
function whyUndefined(name: CountMetric, classes: string[], actual: number[], said: number[]): string {
  const lopsided = (counts: number[], every: string, none: string) => {
    const found = classes.filter((_, k) => counts[k] > 0);
    if (found.length === 1) return `${every} ${shortened(found[0])}.`;
    return found.length < classes.length ? `${none} ${shortened(classes[counts.indexOf(0)])}.` : undefined;
  };
  const truth = lopsided(actual, 'Every scored row is', 'No scored row is');
  const predictions = lopsided(said, 'Every row is predicted', 'No row is predicted');
  return (name === 'precision' ? predictions : (truth ?? predictions))!;
}

interface CountResults extends MetricDetails {
  metrics: Record<CountMetric, number | null>;
}

/**
 * Every metric that follows from the counts. With `positive` null they are macro averages. Where rows come in groups, the
 * intervals rest on each class's count of `independent` ones.
 */
export function countMetrics(
  confusion: number[][],
  classes: string[],
  positive: number | null,
  independent?: number[],
): CountResults {
  const perClass =
    positive === null
      ? range(classes.length).map((k) => macroParts(tallyOf(confusion, k)))
      : [classMetrics(tallyOf(confusion, positive))];
  const macro = (name: keyof (typeof perClass)[number]) => {
    const defined = perClass.map((metrics) => metrics[name]).filter((value) => value !== null);
    return defined.length >= (OF_EVERY_CLASS.includes(name) ? perClass.length : 1) ? mean(defined) : null;
  };

  const actual = confusion.map(sum);
  const said = classes.map((_, k) => sum(confusion.map((row) => row[k])));
  const n = sum(actual);
  const right = sum(confusion.map((row, k) => row[k]));
  const byChance = sum(actual.map((count, k) => count * said[k]));
  const spread = (counts: number[]) => Math.sqrt(n * n - sum(counts.map((count) => count * count)));

  const metrics: CountResults['metrics'] = {
    accuracy: right / n,
    bal_accuracy: macro('bal_accuracy'),
    sensitivity: macro('sensitivity'),
    specificity: macro('specificity'),
    precision: macro('precision'),
    recall: macro('sensitivity'),
    f_meas: macro('f_meas'),
    ppv: macro('ppv'),
    npv: macro('npv'),
    kap: ratio(right * n - byChance, n * n - byChance),
    // Gorodkin's form, which is the familiar one for two classes.
    mcc: ratio(right * n - byChance, spread(actual) * spread(said)),
    j_index: macro('j_index'),
    error_rate: (n - right) / n,
  };

  const undefinedMetrics: CountResults['undefinedMetrics'] = {};
  for (const [name, value] of Object.entries(metrics) as [CountMetric, number | null][]) {
    if (value === null) undefinedMetrics[name] = whyUndefined(name, classes, actual, said);
  }

  const scaled = (hits: number, rows: number, size = rows) => wilson(hits === rows ? size : (hits * size) / rows, size);
  const intervals: CountResults['intervals'] = { accuracy: scaled(right, n, independent && sum(independent)) };
  if (positive !== null) {
    const { tp, fp, fn, tn } = tallyOf(confusion, positive);
    if (tp + fn > 0) intervals.sensitivity = scaled(tp, tp + fn, independent?.[positive]);
    if (tn + fp > 0) intervals.specificity = scaled(tn, tn + fp, independent?.[1 - positive]);
  }
  return { metrics, undefinedMetrics, intervals };
}
