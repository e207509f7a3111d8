import { mean, range, sum } from '../math/vector';
import type { CountMetric, FittedReport } from '../report/report';
import { wilson } from './intervals';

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

/** yardstick's definitions for one class against the rest. */
export function classMetrics({ tp, fp, fn, tn }: Tally) {
  const sensitivity = ratio(tp, tp + fn);
  const precision = ratio(tp, tp + fp);
  return {
    sensitivity,
    specificity: ratio(tn, tn + fp),
    precision,
    npv: ratio(tn, tn + fn),
    f_meas: sensitivity === null || precision === null ? null : (2 * tp) / (2 * tp + fp + fn),
  };
}

export interface CountResults extends Pick<FittedReport, 'undefinedMetrics' | 'intervals'> {
  metrics: Record<CountMetric, number | null>;
}

/**
 * Every metric that follows from the counts. With `positive` null they are macro averages, which leave out the classes
 * for which a metric is undefined, as yardstick's do.
 */
export function countMetrics(confusion: number[][], classes: string[], positive: number | null): CountResults {
  const perClass = (positive === null ? range(classes.length) : [positive]).map((k) =>
    classMetrics(tallyOf(confusion, k)),
  );
  const macro = (name: keyof (typeof perClass)[number]) => {
    const defined = perClass.map((metrics) => metrics[name]).filter((value) => value !== null);
    return defined.length ? mean(defined) : null;
  };

  const actual = confusion.map(sum);
  const said = classes.map((_, k) => sum(confusion.map((row) => row[k])));
  const n = sum(actual);
  const right = sum(confusion.map((row, k) => row[k]));
  const byChance = sum(actual.map((count, k) => count * said[k]));
  const spread = (counts: number[]) => Math.sqrt(n * n - sum(counts.map((count) => count * count)));
  const sensitivity = macro('sensitivity');
  const specificity = macro('specificity');
  const both = sensitivity === null || specificity === null ? null : sensitivity + specificity;

  const metrics: CountResults['metrics'] = {
    accuracy: right / n,
    bal_accuracy: both === null ? null : both / 2,
    sensitivity,
    specificity,
    precision: macro('precision'),
    recall: sensitivity,
    f_meas: macro('f_meas'),
    ppv: macro('precision'),
    npv: macro('npv'),
    kap: ratio(right * n - byChance, n * n - byChance),
    // Gorodkin's form, which is the familiar one for two classes.
    mcc: ratio(right * n - byChance, spread(actual) * spread(said)),
    j_index: both === null ? null : both - 1,
    error_rate: (n - right) / n,
  };

  const onlyActual = classes[actual.indexOf(n)] as string | undefined;
  const onlySaid = classes[said.indexOf(n)] as string | undefined;
  const undefinedMetrics: CountResults['undefinedMetrics'] = {};
  for (const [name, value] of Object.entries(metrics) as [CountMetric, number | null][]) {
    if (value !== null) continue;
    const fromPredictions = onlyActual === undefined || ['precision', 'ppv', 'npv'].includes(name);
    undefinedMetrics[name] = fromPredictions
      ? `Every row is predicted ${onlySaid}.`
      : `Every scored row is ${onlyActual}.`;
  }

  const intervals: CountResults['intervals'] = { accuracy: wilson(right, n) };
  if (positive !== null) {
    const { tp, fp, fn, tn } = tallyOf(confusion, positive);
    if (tp + fn > 0) intervals.sensitivity = wilson(tp, tp + fn);
    if (tn + fp > 0) intervals.specificity = wilson(tn, tn + fp);
  }
  return { metrics, undefinedMetrics, intervals };
}
