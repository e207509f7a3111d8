// An analysis's model as a saved model, and what a saved model says of itself.
import { writtenConfig } from '../config/written';
import { sum } from '../math/vector';
import { isModelName, type ModelId } from '../models/identity';
import { definitionOf, MODEL_TITLES, type ModelName } from '../models/registry';
import { learnInputs, neededColumns } from '../predict/inputs';
import type { SavedModel } from '../predict/saved-model';
import { Fault } from '../problem';
import type { Analysis } from '../report/build/analysis';
import type { FormulasInUse } from '../report/formulas-in-use';
import type { FittedReport } from '../report/report';
import type { SavedModelSummary } from '../report/saved-summary';
import { finalModel } from '../resample/final-model';
import { LIMITS, megabytes } from '../table/limits';
import type { TableForm } from '../table/table';
import type { TaskContext } from '../task-context';
import { refuseIdentifiers } from './identifiers';

/** About what a number takes in the file. */
const BYTES_A_VALUE = 20;

export function tooLargeToSave(name: ModelName): Fault {
  const size = `would take over ${megabytes(LIMITS.savedModelBytes)} as a file, which is the limit`;
  return new Fault(`This ${MODEL_TITLES[name]} model ${size}. Save another model, or predict from the table.`);
}

/** `form` and `sha256` are the data file's. The config is kept without its comments, which may quote rows. */
export async function savedModelOf(
  { plan, resampling, report, thresholded }: Analysis,
  name: ModelId,
  { form, sha256, configText }: { form: TableForm; sha256: string; configText: string },
  context: TaskContext,
): Promise<SavedModel> {
  // Throws the fault of a model that failed.
  thresholded(name);
  const { model, variant, confusion, metrics, intervals } = report.models.find(
    (one) => one.name === name,
  ) as FittedReport;
  const inputs = learnInputs(plan, resampling.trained, form);
  if (definitionOf(model).holdsRows) {
    const bytes = resampling.trained.length * plan.features.length * BYTES_A_VALUE;
    if (bytes > LIMITS.savedModelBytes) throw tooLargeToSave(model);
  } else refuseIdentifiers(inputs, plan, resampling.trained, 'a saved model');
  const { label, method } = report.validation;
  return {
    date: new Date().toISOString(),
    data: { file: plan.file, sha256 },
    config: writtenConfig(configText),
    variantName: isModelName(name) ? undefined : name,
    variant,
    validation: { label, heldOut: method !== 'training', confusion, metrics, intervals },
    inputs,
    model: await finalModel(plan, resampling, name, context),
  };
}

/** The config in a saved file is unchecked, and only it has the formulas as they were written. */
function savedFormulas({ config, inputs, model: { expansion } }: SavedModel): FormulasInUse | undefined {
  const { filter, derive } = Object(config) as Record<string, unknown>;
  const written = new Map(Object.entries(Object(derive) as object));
  const made = inputs.derived?.columns.map(({ name }) => name) ?? [];
  const derived = [...new Set([...(written.has(inputs.response) ? [inputs.response] : []), ...made])].map((name) => {
    const formula: unknown = written.get(name);
    return { name, formula: typeof formula === 'string' ? formula : name };
  });
  const terms = expansion?.terms.map((term) => term.map((v) => expansion.variables[v].name).join(':')) ?? [];
  const formulas = { filter: typeof filter === 'string' ? filter : undefined, derived, terms };
  return formulas.filter || derived.length + terms.length > 0 ? formulas : undefined;
}

/** The share that a saved config's `topShare` rule asked for, if it has one. */
export function savedTopShare({ threshold }: SavedModel['config']): number | undefined {
  const { topShare } = Object(threshold) as Record<string, unknown>;
  return typeof topShare === 'number' && topShare > 0 && topShare < 1 ? topShare : undefined;
}

export function savedModelSummary(saved: SavedModel): SavedModelSummary {
  const { model, inputs, data, date, variantName, variant, validation } = saved;
  const { classes, positive, threshold } = model;
  const { label, heldOut, confusion, metrics, intervals } = validation;
  return {
    model: model.name,
    variantName,
    variant,
    response: inputs.response,
    classes,
    positive: positive === null ? null : classes[positive],
    threshold,
    features: neededColumns(inputs).map((input) =>
      input.type === 'date'
        ? { name: input.name, type: input.type, hasDays: input.hasDays }
        : input.type === 'numeric'
          ? { name: input.name, type: input.type, units: input.unit ? [input.unit] : input.signs, range: input.range }
          : {
              name: input.name,
              type: input.type,
              levels: input.levels,
              loneLevels: input.counts.filter((rows) => rows === 1).length,
            },
    ),
    formulas: savedFormulas(saved),
    date,
    table: { file: data.file, hash: data.sha256, rows: sum(inputs.classCounts) },
    validation: { label, rows: sum(confusion.flat()), heldOut },
    confusion,
    metrics,
    intervals,
  };
}
