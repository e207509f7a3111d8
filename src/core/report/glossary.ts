import type { MetricName } from '../metrics/metrics';
import type { ThresholdRule } from '../metrics/threshold-rule';
import { exactPercent, thresholdText } from '../text/format';
import { shortNames } from '../text/short-names';
import { shortened } from '../text/wording';
import type { Comparison, Report } from './report';

/** In the order of the tables. Recall and PPV are other names for sensitivity and precision, and share their rows. */
export const METRIC_TITLES = {
  accuracy: 'Accuracy',
  error_rate: 'Error rate',
  bal_accuracy: 'Balanced accuracy',
  sensitivity: 'Sensitivity (recall)',
  specificity: 'Specificity',
  precision: 'Precision (PPV)',
  npv: 'Negative predictive value',
  f_meas: 'F1',
  kap: 'Kappa',
  mcc: 'Matthews correlation',
  j_index: 'Youden’s J',
  roc_auc: 'ROC AUC',
  pr_auc: 'Precision-recall AUC',
  average_precision: 'Average precision',
  mn_log_loss: 'Log loss',
  brier_class: 'Brier score',
} satisfies Partial<Record<MetricName, string>>;

export type ShownMetric = keyof typeof METRIC_TITLES;
export const SHOWN_METRICS = Object.keys(METRIC_TITLES) as ShownMetric[];

export const MACRO_NOTE = ' Metrics that need a positive class are macro averages.';

export function lowerIsBetter(metric: MetricName): boolean {
  return metric === 'error_rate' || metric === 'mn_log_loss' || metric === 'brier_class';
}

export const TEST_TITLES: Record<Comparison['method'], string> = {
  delong: 'DeLong’s test of AUC',
  'corrected-t': 'Nadeau and Bengio’s corrected t test of the folds’ AUC',
  mcnemar: 'McNemar’s test of accuracy',
};

/** Of two classes, the one that is not positive. */
export const negativeClass = ({ classes, positive }: Pick<Report['data'], 'classes' | 'positive'>) =>
  classes.find((label) => label !== positive)!;

const LONGEST_CLASS = 36;

/** A class's label, cut if it is long. */
export function classLabel({ classes }: Pick<Report['data'], 'classes'>, label: string): string {
  const anyLong = classes.some(({ length }) => length > LONGEST_CLASS);
  return anyLong ? shortNames(classes, LONGEST_CLASS)[classes.indexOf(label)] : label;
}

/** A class as a sentence names it. A bare number would read as a count, so it comes with its column. */
export function className(data: Pick<Report['data'], 'classes' | 'response'>, label: string): string {
  if (!Number.isNaN(Number(label))) return `${data.response} = ${label}`;
  const name = classLabel(data, label);
  // A label of many words would run into the sentence.
  return name.split(' ').length > 3 || name !== label ? `“${name}”` : name;
}

/** A class among plain words, where a bare No or setosa would not stand out as a name. */
export function quotedClass(data: Pick<Report['data'], 'classes' | 'response'>, label: string): string {
  const name = className({ ...data, response: shortened(data.response) }, label);
  return name.startsWith('“') ? name : `“${name}”`;
}

/** True when a rule gives each fold a threshold of its own, so that no one number lies behind the counts. */
export function tunedByFold({ thresholdRule, validation }: Report): boolean {
  return thresholdRule !== undefined && validation.folds > 1;
}

/** The threshold behind the held-out counts, as a phrase. */
export function cutText(report: Report, threshold: number): string {
  return tunedByFold(report) ? 'each fold’s own threshold' : `a probability of ${thresholdText(threshold)}`;
}

/** One line on each metric, in the table's own class names. */
export function explanations({ data, validation }: Report): Record<ShownMetric, string> {
  const always = {
    accuracy: 'The share of rows given the right class.',
    error_rate: 'The share of rows given the wrong class.',
    bal_accuracy: 'The mean of sensitivity and specificity, so that rare classes count equally.',
    kap: 'Accuracy beyond chance: 0 is guessing, 1 is perfect.',
    mcc: 'The correlation between the predicted and the true class: 0 is guessing, 1 is perfect.',
    j_index: 'Sensitivity plus specificity, less 1: 0 is guessing, 1 is perfect.',
    mn_log_loss: 'How surprised the model is by the true class. Confident errors cost most; lower is better.',
    brier_class: 'The mean squared error of the probabilities; lower is better.',
  };
  if (data.positive === null) {
    return {
      ...always,
      sensitivity: 'The share of a class’s rows that are found (class average).',
      specificity: 'The share of the other rows that are kept out of a class (class average).',
      precision: 'How often the model is right when it names a class (class average).',
      npv: 'How often the model is right when it rules a class out (class average).',
      f_meas: 'The harmonic mean of a class’s precision and sensitivity (class average).',
      roc_auc: `How well two classes are ranked apart, averaged over pairs (Hand and Till; ${validation.aucLabel}).`,
      pr_auc: 'The area under a class’s precision-recall curve (class average).',
      average_precision: 'The precision at each row of a class, going down the ranking (class average).',
    };
  }
  const yes = className(data, data.positive);
  const no = className(data, negativeClass(data));
  return {
    ...always,
    bal_accuracy: `Accuracy if ${yes} and ${no} were equally common.`,
    sensitivity: `Of the rows that are ${yes}, the share that it calls ${yes}.`,
    specificity: `Of the rows that are ${no}, the share that it calls ${no}.`,
    precision: `Of the rows that it calls ${yes}, the share that are.`,
    npv: `Of the rows that it calls ${no}, the share that are.`,
    f_meas: `The harmonic mean of precision and sensitivity for ${yes}.`,
    roc_auc: `The chance that a row of ${yes} scores above a row of ${no} (${validation.aucLabel}).`,
    pr_auc: `The area under the curve of precision against the share of ${yes} found.`,
    average_precision: `The mean precision at each row of ${yes}, going down the ranking.`,
  };
}

/** What a threshold rule asks for, as a phrase. */
export function ruleText(rule: ThresholdRule): string {
  if ('maximize' in rule) return `the best ${METRIC_TITLES[rule.maximize]}`;
  if ('minSensitivity' in rule) return `a sensitivity of at least ${exactPercent(rule.minSensitivity)}`;
  if ('minPrecision' in rule) return `a precision of at least ${exactPercent(rule.minPrecision)}`;
  if ('topShare' in rule) return `the top ${exactPercent(rule.topShare)} of rows`;
  const { falsePositive, falseNegative } = rule.costs;
  return `the least cost, at ${falsePositive} for a false positive and ${falseNegative} for a false negative`;
}
