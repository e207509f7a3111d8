// A fitted model as JSON. Every later release must read what this writes.
import * as z from 'zod';
import { range } from '../math/vector';
import { fitterOf } from '../models/fitters';
import { positionAmong } from '../models/json-form';
import { MODEL_NAMES } from '../models/registry';
import type { Coding } from '../prepare/coding';
import { Fault, type Json } from '../problem';
import { LIMITS } from '../table/limits';
import { quote } from '../text/wording';
import { modelShape, type FittedModel } from './fitted-model';

const savedColumn = z.discriminatedUnion('type', [
  /** `fill` stands in for a missing cell, and `centre` is subtracted from every cell. */
  z.strictObject({ name: z.string(), type: z.literal('numeric'), fill: z.number(), centre: z.number() }),
  z.strictObject({
    name: z.string(),
    type: z.literal('categorical'),
    /** A level's `cells` are the training labels that it stands for. Null is a missing cell. */
    levels: z.array(z.strictObject({ name: z.string(), cells: z.array(z.string().nullable()).min(1) })),
    /** Any other cell is scored as this level. */
    commonest: z.string(),
  }),
]);
type SavedColumn = z.infer<typeof savedColumn>;

const savedModel = z.strictObject({
  name: z.enum(MODEL_NAMES),
  classes: z.array(z.string()).min(2).max(LIMITS.classes),
  /** Those that only the test rows held. */
  untrainedClasses: z.array(z.string()).optional(),
  positive: z.string().nullable(),
  threshold: z.number().min(0).max(1).nullable(),
  columns: z.array(savedColumn).min(1).max(LIMITS.columns),
  parameters: z.unknown(),
});

function writeColumn(coding: Coding): SavedColumn {
  if (coding.type === 'numeric')
    return { name: coding.name, type: 'numeric', fill: coding.fill, centre: coding.origin };
  const cells = [null, ...coding.labels];
  return {
    name: coding.name,
    type: 'categorical',
    levels: coding.levels.map((name, level) => ({
      name,
      cells: cells.filter((_, slot) => coding.levelOf[slot] === level),
    })),
    commonest: coding.levels[coding.commonest],
  };
}

function readColumn(saved: SavedColumn): Coding {
  const { name } = saved;
  if (saved.type === 'numeric') return { type: 'numeric', name, fill: saved.fill, origin: saved.centre };
  const entries = saved.levels.flatMap(({ cells }, level) => cells.map((cell) => [cell, level] as const));
  const levelOfCell = new Map(entries);
  if (levelOfCell.size < entries.length) throw new Fault(`a label of ${quote(name)} is listed twice`);
  const labels = [...levelOfCell.keys()].filter((cell) => cell !== null);
  const levels = saved.levels.map((level) => level.name);
  const merged = saved.levels.at(-1)?.cells.length ?? 0;
  return {
    type: 'categorical',
    name,
    labels,
    levels,
    levelOf: Int32Array.from([null, ...labels], (cell) => levelOfCell.get(cell) ?? -1),
    commonest: positionAmong(levels, 'level')(saved.commonest),
    lumped: merged > 1 ? merged : 0,
  };
}

export function modelToJson(model: FittedModel): Json {
  const { name, classes, present, positive, threshold, codings, parameters } = model;
  const untrainedClasses = classes.filter((_, k) => !present.includes(k));
  return {
    name,
    classes,
    ...(untrainedClasses.length > 0 && { untrainedClasses }),
    positive: positive === null ? null : classes[positive],
    threshold,
    columns: codings.map(writeColumn),
    parameters: fitterOf(model).json.write(parameters, modelShape(model)),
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
  return { ...model, parameters };
}
