import { range } from '../../math/vector';
import { titleOf } from '../../models/identity';
import type { FitRecord } from '../../models/model';
import { definitionOf } from '../../models/registry';
import { specOf, type Plan } from '../../plan/plan';
import { aboutModel } from '../../plan/variants';
import { addedLevel, categoryCoding, MOST_LEVELS } from '../../prepare/coding';
import { variableColumns } from '../../prepare/expansion';
import { soleFolds } from '../../prepare/row-sets';
import type { Note } from '../../problem';
import type { Resampling } from '../../resample/resampling';
import type { ThresholdedFit } from '../../resample/thresholded-fit';
import { percent } from '../../text/format';
import { countText, listed, quote, shortened } from '../../text/wording';
import type { FittedReport, Report } from '../report';
import type { Entry } from './analysis';

// The notes that need the folds or the fits. Those about the table alone are the plan's.

const noteIf = (found: unknown[], code: string, severity: Note['severity'], message: () => string): Note[] =>
  found.length ? [{ code, severity, message: message() }] : [];

export function dataNotes(resampling: Resampling): Note[] {
  return resampling.cache.of(newDataNotes, () => newDataNotes(resampling));
}

function newDataNotes(resampling: Resampling): Note[] {
  const { dataset, folds, trained } = resampling;
  const categories = variableColumns(dataset.design, dataset.features).filter(
    (column) => column.type === 'categorical',
  );
  /** The codes whose rows are all held out at once, so that no model that scores them has seen them. */
  const unlearnt = (codes: Int32Array, count: number) => {
    const only = folds.inSample ? [] : soleFolds(folds, dataset.rows, codes, count);
    return range(count + 1).flatMap((slot) => (only[slot] >= 0 ? [slot - 1] : []));
  };
  const levels = categories.flatMap(({ name, codes, levels: own }) =>
    unlearnt(codes, own.length).map(
      (code) => `${shortened(name)}=${shortened(own[code] ?? addedLevel('missing', own))}`,
    ),
  );
  const classes = unlearnt(dataset.y, dataset.classes.length).map((k) => quote(dataset.classes[k]));
  const lumped = categories
    .filter((column) => column.levels.length >= MOST_LEVELS)
    .map((column) => categoryCoding(column, trained))
    .filter((coding) => coding.lumped > 0)
    .map((coding) => `${countText(coding.lumped)} of ${shortened(coding.name)}`);

  const notes = [
    ...noteIf(
      lumped,
      'lumped',
      'info',
      () => `A category keeps ${MOST_LEVELS} levels, so the rarest are lumped into one: ${listed(lumped)}.`,
    ),
    ...noteIf(
      levels,
      'unseen-level',
      'info',
      () =>
        `Held-out rows with a level that their training rows lack are scored as the commonest level: ${listed(levels, 4)}.`,
    ),
    ...noteIf(
      classes,
      'unseen-class',
      'warning',
      () => `All rows of ${listed(classes)} are held out together, so no model can learn to get them right.`,
    ),
  ];
  if (folds.count === 1 && resampling.rankedFolds !== folds) {
    const message =
      'The test rows are all of one class, so AUC and the curves come from a separate cross-validation of all rows.';
    notes.push({ code: 'one-class-test', severity: 'warning', message });
  }
  return notes;
}

/** Each kind of remark once, in the shown model's words if it has any, with the folds that it applies to. */
function remarkNotes({ resampled: { setup, fits } }: ThresholdedFit): Note[] {
  // One code may stand for a remedy in one fold, and for a plain fit's caveat in another.
  const kinds = ({ remarks, tuned }: FitRecord) =>
    remarks.map(({ code }) => `${code} ${Object.values(tuned).some(Boolean)}`);
  const all = [setup.finalFit, ...fits];
  return [...new Set(all.flatMap(kinds))].map((kind) => {
    const first = all.find((fit) => kinds(fit).includes(kind))!;
    const note = first.remarks[kinds(first).indexOf(kind)];
    const affected = fits.filter((fit) => kinds(fit).includes(kind)).length;
    const shown = first === setup.finalFit;
    const everywhere = fits.length === 1 || (note.code === 'aliased' && shown);
    const where = `${affected === fits.length ? 'all' : `${countText(affected)} of`} ${countText(fits.length)} folds`;
    const scope = affected
      ? `${where}${shown ? '' : ', but not in the model shown'}`
      : 'the model shown, but in no fold';
    // A fix that one fold cannot take, such as a plain fit on too few rows, would fail the model.
    const mendable = all.every((fit) => fit.remarks[kinds(fit).indexOf(kind)]?.fixes ?? !kinds(fit).includes(kind));
    return {
      ...note,
      fixes: mendable ? note.fixes : undefined,
      message: everywhere ? `${note.message}.` : `${note.message} (in ${scope}).`,
    };
  });
}

function baselineNotes({ threshold, positive }: Plan, models: FittedReport[], baseline: Report['baseline']): Note[] {
  const those = (weak: (model: FittedReport) => boolean) => models.filter(weak).map(({ name }) => titleOf(name));
  // Any other threshold gives up accuracy on purpose.
  const forAccuracy = positive === null || threshold === 0.5;
  const inaccurate = those(({ metrics }) => forAccuracy && metrics.accuracy! <= baseline.metrics.accuracy!);
  // Log loss alone will not do: a few rows with no probability for their class ruin it, however good the rest are.
  const losses = ['mn_log_loss', 'brier_class'] as const;
  const unsure = those(({ metrics }) => losses.every((loss) => metrics[loss]! >= baseline.metrics[loss]!));
  const verb = (names: string[]) => `${listed(names)} ${names.length === 1 ? 'is' : 'are'}`;
  const sentences = [
    inaccurate.length &&
      `${verb(inaccurate)} no more accurate than always saying ${quote(baseline.class)} (${percent(baseline.metrics.accuracy, 1)}).`,
    unsure.length &&
      `The probabilities from ${listed(unsure)} are no better than the class shares, so do not rely on them.`,
  ].filter(Boolean);
  return noteIf(sentences, 'baseline', 'warning', () => sentences.join(' '));
}

function unmetNotes(plan: Plan, entries: Entry[]): Note[] {
  const { threshold } = plan;
  const unmet = entries.filter(({ thresholded }) => thresholded?.thresholds?.unmet).map(({ report }) => report.name);
  if (unmet.length === 0 || typeof threshold === 'number') return [];
  const names = listed(unmet.map((name) => titleOf(name)));
  const message = `On some training sets the rule cannot be met for ${names}, or has too few rows to go by, so the nearest threshold is used.`;
  const advice = unmet.flatMap((id) => {
    const { name, options } = specOf(plan, id);
    const problem = definitionOf(name).unmetRuleAdvice?.(options, threshold);
    return problem ? aboutModel(plan, id, problem) : [];
  });
  const fixes = advice.flatMap((one) => one.fixes ?? []);
  return [
    {
      code: 'threshold-unmet',
      severity: 'warning',
      message: [message, ...new Set(advice.map((one) => one.message))].join(' '),
      ...(fixes.length > 0 && { fixes }),
    },
  ];
}

export function modelNotes(plan: Plan, entries: Entry[], baseline: Report['baseline']): Note[] {
  const fitted = entries.map(({ report }) => report).filter((report) => report.status === 'ok');
  const own = entries.flatMap(({ report: { name }, thresholded }) =>
    (thresholded ? [...remarkNotes(thresholded), ...thresholded.resampled.description.notes] : []).map((note) => ({
      note: aboutModel(plan, name, note),
      title: titleOf(name),
    })),
  );
  // In a comparison, a note that holds for only some models says which.
  const distinct = own.flatMap((first) => {
    const { message } = first.note;
    const alike = own.filter(({ note }) => note.message === message);
    if (alike[0] !== first) return [];
    const titles = alike.map(({ title }) => title);
    const isPlain = titles.length === entries.length || titles.every((title) => message.includes(title));
    // Each variant has a fix of its own.
    const fixes = [...new Map(alike.flatMap(({ note }) => note.fixes ?? []).map((fix) => [fix.title, fix])).values()];
    const note = fixes.length > 0 ? { ...first.note, fixes } : first.note;
    return isPlain ? note : { ...note, message: `${listed(titles)}: ${message}` };
  });
  return [...distinct, ...unmetNotes(plan, entries), ...baselineNotes(plan, fitted, baseline)];
}
