import { range } from '../math/vector';
import { decide, type Scores } from '../metrics/scores';
import { fitterOf } from '../models/fitters';
import type { ModelShape } from '../models/json-form';
import type { ModelName } from '../models/registry';
import { codesOf, isUnseen, keyedTo, type Coding } from '../prepare/coding';
import { expanded, type Expansion } from '../prepare/expansion';
import type { Rows } from '../prepare/terms';
import type { Column } from '../table/column';
import type { Checkpoint } from '../task-context';
import type { ReasonBasis } from './reason-basis';

/** All that is needed to give rows their probabilities. It is plain data, and refers to no table. */
export interface ProbabilityModel {
  name: ModelName;
  classes: string[];
  /** The classes that the training rows held, ascending. Any other has probability 0. */
  present: number[];
  /** Turns the source columns into the model's own. Absent when they are the same. */
  expansion?: Expansion;
  /** One for each of the model's own columns. The parameters say which terms are made from them. */
  codings: Coding[];
  /** Only the model's own fitter knows their type. */
  parameters: unknown;
}

export interface FittedModel extends ProbabilityModel {
  /** Both are null with more than two classes. */
  positive: number | null;
  threshold: number | null;
  /** Absent for a kind of model that gives no reasons, and in a file of format 1 or 2. */
  reasons?: ReasonBasis;
}

export function modelShape({ codings, classes, present }: Omit<ProbabilityModel, 'parameters'>): ModelShape {
  return { codings, classes: present.map((k) => classes[k]) };
}

function codingsFor(codings: Coding[], features: Column[]): Coding[] {
  return codings.map((coding, j) => {
    const column = features[j];
    if (column.type !== coding.type) throw new Error(`The model needs ${coding.name} to be ${coding.type}.`);
    return coding.type === 'categorical' && column.type === 'categorical' ? keyedTo(coding, column.levels) : coding;
  });
}

/** Some rows of the source columns as the model's own columns, with the codings that go with those. */
export function modelRows(
  { expansion, codings }: ProbabilityModel,
  sources: Rows,
): { codings: Coding[]; sample: Rows } {
  const sample = expansion ? expanded(expansion, sources) : sources;
  return { codings: codingsFor(codings, sample.features), sample };
}

/**
 * Scores some rows, by their place among those rows. The source columns are those of the training rows, in order. A
 * category's levels are matched to the training labels by their text, so they may differ in number and in order.
 */
export function predict(model: ProbabilityModel, sources: Rows, checkpoint: Checkpoint): Scores {
  const { present } = model;
  const { codings, sample } = modelRows(model, sources);
  const own = fitterOf(model).score(model.parameters, { ...modelShape(model), codings }, sample, checkpoint);
  const classes = model.classes.length;
  if (present.length === classes) return own;
  const widened = (values: Float64Array, absent: number) => {
    const all = new Float64Array(sample.rows.length * classes).fill(absent);
    values.forEach(
      (value, at) => (all[Math.floor(at / present.length) * classes + present[at % present.length]] = value),
    );
    return all;
  };
  return { probabilities: widened(own.probabilities, 0), ranks: widened(own.ranks, -Infinity) };
}

/** The class of the `i`th row scored. */
export function predictedClass({ classes, positive, threshold }: FittedModel, scores: Scores, i: number): number {
  return decide(scores.probabilities, i, classes.length, positive, threshold ?? 0.5);
}

/** Those of the model's `variableColumns`. */
export const variableCodings = ({ expansion, codings }: ProbabilityModel) =>
  expansion?.variables.map(({ coding }) => coding) ?? codings;

/** For a row, those of the model's `variableColumns` whose level no training row had. A missing cell counts as a level. */
export function unseenIn(model: ProbabilityModel, features: Column[]): (row: number) => number[] {
  const codings = codingsFor(variableCodings(model), features);
  const all = range(codings.length);
  return (row) =>
    all.filter((j) => {
      const coding = codings[j];
      return coding.type === 'categorical' && isUnseen(coding, codesOf(features[j])[row]);
    });
}
