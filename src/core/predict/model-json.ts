// A fitted model as JSON. Every later release must read what this writes.
import * as z from 'zod';
import { range } from '../math/vector';
import { fitterOf } from '../models/fitters';
import { positionAmong } from '../models/json-form';
import { MODEL_NAMES } from '../models/registry';
import { Fault, type Json } from '../problem';
import { LIMITS } from '../table/limits';
import { readColumn, savedColumn, writeColumn } from './column-json';
import { readExpansion, savedExpansion, sourcesOf, writeExpansion } from './expansion-json';
import { modelShape, type FittedModel } from './fitted-model';
import { readBasis, savedBasis, writeBasis } from './reason-basis';

const savedModel = z.strictObject({
  name: z.enum(MODEL_NAMES),
  classes: z.array(z.string()).min(2).max(LIMITS.classes),
  /** Those that only the test rows held. */
  untrainedClasses: z.array(z.string()).optional(),
  positive: z.string().nullable(),
  threshold: z.number().min(0).max(1).nullable(),
  expansion: savedExpansion.optional(),
  columns: z.array(savedColumn).min(1).max(LIMITS.columns),
  parameters: z.unknown(),
  reasons: savedBasis.optional(),
});

/** The columns that a model is handed, in order. */
export const sourceColumns = ({ expansion, codings }: FittedModel) => (expansion ? sourcesOf(expansion) : codings);

const sourceNames = (model: FittedModel) => sourceColumns(model).map(({ name }) => name);

export function modelToJson(model: FittedModel): Json {
  const { name, classes, present, positive, threshold, expansion, codings, parameters, reasons } = model;
  const untrainedClasses = classes.filter((_, k) => !present.includes(k));
  return {
    name,
    classes,
    ...(untrainedClasses.length > 0 && { untrainedClasses }),
    positive: positive === null ? null : classes[positive],
    threshold,
    ...(expansion && { expansion: writeExpansion(expansion) as Json }),
    columns: codings.map(writeColumn),
    parameters: fitterOf(model).json.write(parameters, modelShape(model)),
    ...(reasons && { reasons: writeBasis(reasons, sourceNames(model)) }),
  };
}

/** Turns zod's first complaint into a Fault that says where it lies. */
function checked<T>(path: string[], read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof z.ZodError)) throw error;
    const [issue] = error.issues;
    throw new Fault(`${[...path, ...issue.path].join('.') || 'the model'} is not valid (${issue.message})`);
  }
}

/** Throws a Fault if the JSON is not a whole model. Its message is a bare cause, for the caller to put in a sentence. */
export function modelFromJson(json: unknown): FittedModel {
  const saved = checked([], () => savedModel.parse(json));
  const { name, classes, threshold } = saved;
  const classOf = positionAmong(classes, 'class');
  const untrained = (saved.untrainedClasses ?? []).map(classOf);
  const present = range(classes.length).filter((k) => !untrained.includes(k));
  if (present.length < 2) throw new Fault('fewer than two classes are trained');
  if ([saved.positive, threshold].some((value) => (value === null) === (classes.length === 2)))
    throw new Fault('a positive class and a threshold go with exactly two classes');
  const positive = saved.positive === null ? null : classOf(saved.positive);
  const model = { name, classes, present, positive, threshold, codings: saved.columns.map(readColumn) };
  const parameters = checked(['parameters'], () => fitterOf(model).json.read(saved.parameters, modelShape(model)));
  const expansion = saved.expansion && readExpansion(saved.expansion, model.codings);
  const whole = { ...model, parameters, ...(expansion && { expansion }) };
  if (!saved.reasons) return whole;
  const sizes = { classes: classes.length, terms: fitterOf(model).centredTerms?.(parameters).length ?? 0 };
  return { ...whole, reasons: readBasis(saved.reasons, sourceNames(whole), sizes) };
}
