import { classMetrics, tallyOf } from '../metrics/confusion';
import { isModelName, titleOf } from '../models/identity';
import { definitionOf } from '../models/registry';
import type { Note } from '../problem';
import { tableTitle } from '../table/file-kind';
import { fixed, percent, percentRange, rangeDigits } from '../text/format';
import { counted, countText } from '../text/wording';
import { classLabel, className } from './glossary';
import { costVerdict, topVerdict } from './payoff';
import type { FittedReport, ModelReport, NotRunReport, Report } from './report';

export function fittedModels(report: Report): FittedReport[] {
  return report.models.filter((model) => model.status === 'ok');
}

export function notRunModels({ models }: Pick<Report, 'models'>): NotRunReport[] {
  return models.filter((model) => model.status === 'not-run');
}

/** What a model's title does not say already: a variant's kind, and what sets the fit apart. */
export function modelDetail(model: ModelReport): string {
  const words = ` ${titleOf(model.name).replace(/[(),]/g, '')} `;
  const details = [!isModelName(model.name) && titleOf(model.model), model.status === 'ok' && model.variant];
  return details.filter((detail) => detail && !words.includes(` ${detail.replace(/[(),]/g, '')} `)).join(', ');
}

/** "KNN (k = 15)" */
export function modelTitle(model: ModelReport): string {
  const detail = modelDetail(model);
  return detail ? `${titleOf(model.name)} (${detail})` : titleOf(model.name);
}

/** "Churn = Yes", or "Species, 3 classes". */
export function targetText(data: Pick<Report['data'], 'response' | 'classes' | 'positive'>): string {
  const { response, classes, positive } = data;
  return positive === null ? `${response}, ${classes.length} classes` : `${response} = ${classLabel(data, positive)}`;
}

/** "churn.csv", "Churn = Yes", "7,043 rows", "10-fold CV" */
export function headlineParts({ data, validation }: Report): string[] {
  const { testRows = 0 } = data;
  const method = [validation.label, validation.keptTogether, testRows > 0 && counted(testRows, 'row')];
  const filtered = data.filter ? ` (${countText(data.filter.rowsLeftOut)} filtered out)` : '';
  return [
    tableTitle(data.file, data.reading.sheet),
    targetText(data),
    counted(data.rowsUsed - testRows, 'row') + filtered,
    method.filter(Boolean).join(', '),
  ];
}

export function headline(report: Report): string {
  return headlineParts(report).join(' · ');
}

/** The notes to show with one model. Its offer of a better threshold says already that the positive class is rare. */
export function notesBeside({ notes }: Report, { betterThreshold }: FittedReport): Note[] {
  return betterThreshold ? notes.filter(({ code }) => code !== 'rare-positive') : notes;
}

export function rowKind({ validation }: Report): string {
  return validation.method === 'training' ? 'training' : 'held-out';
}

/** The rows behind the figures: "7,043 held-out rows". */
export function scoredRowsText(report: Report): string {
  return counted(report.validation.rowsScored, `${rowKind(report)} row`);
}

/** How good the model is, in two sentences, and a third where they flatter it. */
export function verdict(report: Report, model: FittedReport): string {
  const { data, baseline } = report;
  const { accuracy } = model.metrics;
  const guess = baseline.metrics.accuracy;
  // Whole percents would hide a small gain over the baseline, and most of what sets good models apart.
  const digits = Math.abs(accuracy! - guess!) < 0.02 || accuracy! > 0.95 ? 1 : 0;
  const training = report.validation.method === 'training';
  const guessed = `always saying ${className(data, baseline.class)} gives ${percent(guess, digits)}`;
  const overall = `${training ? 'Training accuracy' : 'Accuracy'} ${percent(accuracy, digits)}; ${guessed}.`;
  // A budget or a cost is the measure then, and accuracy is beside the point.
  const sentences =
    data.positive === null
      ? [overall, weakestClass(data, model)]
      : [
          topVerdict(report, model) ??
            `${positiveClass(data, data.positive, model)} ${costVerdict(report, model) ?? overall}`,
        ];
  const caveat = training ? trainingCaveat(model) : laterRowsCaveat(model);
  return [...sentences, caveat].filter(Boolean).join(' ');
}

function trainingCaveat({ model }: FittedReport): string {
  return definitionOf(model).memorises
    ? 'No rows were held out, and this model follows its training rows closely, so these figures say nothing of new ones.'
    : 'No rows were held out, so expect worse on new ones.';
}

function laterRowsCaveat({ laterRows, metrics }: FittedReport): string {
  if (!laterRows?.worse) return '';
  const rows = laterRows.column === undefined ? 'the file’s last rows' : `the latest rows by ${laterRows.column}`;
  return `But AUC falls from ${fixed(metrics.roc_auc, 2)} to ${fixed(laterRows.roc_auc, 2)} on ${rows}.`;
}

function positiveClass(data: Report['data'], positive: string, { metrics, intervals }: FittedReport): string {
  const name = className(data, positive);
  const { sensitivity, precision } = metrics;
  if (sensitivity === null) return `No scored row is ${name}, so there is none to find.`;
  if (precision === null) return `Never says ${name} at this threshold, so it finds none.`;
  const range = intervals.sensitivity ? ` (${percentRange(intervals.sensitivity)})` : '';
  const digits = intervals.sensitivity ? rangeDigits(intervals.sensitivity) : 0;
  return `Finds ${percent(sensitivity, digits)} of ${name}${range} and is right ${percent(precision)} of the time it says ${name}.`;
}

function weakestClass(data: Report['data'], { confusion }: FittedReport): string {
  const found = data.classes.map((_, k) => classMetrics(tallyOf(confusion, k)).sensitivity ?? Infinity);
  const weakest = found.indexOf(Math.min(...found));
  if (found[weakest] === 1) return 'Every scored row gets the right class.';
  const errors = confusion[weakest].map((rows, k) => (k === weakest ? 0 : rows));
  const [hardest, mistaken] = [weakest, errors.indexOf(Math.max(...errors))].map((k) =>
    className(data, data.classes[k]),
  );
  return `The hardest class is ${hardest}: ${percent(found[weakest])} found, and ${counted(Math.max(...errors), 'row')} taken for ${mistaken}.`;
}
