// Naive Bayes's parameters: how they score rows, and how they are saved.
import * as z from 'zod';
import { softmax, type Scores } from '../../metrics/scores';
import { codesOf, levelFor, valuesOf, type CategoryCoding, type Coding, type NumberCoding } from '../../prepare/coding';
import type { Rows } from '../../prepare/terms';
import { Fault } from '../../problem';
import type { Column } from '../../table/column';
import type { Checkpoint } from '../../task-context';
import { quote } from '../../text/wording';
import {
  checkClassOrder,
  checkColumnType,
  numbersOfLength,
  positionAmong,
  type JsonForm,
  type ModelShape,
} from '../json-form';

/** One number's normal distribution in each class. */
export interface ClassNormals {
  feature: number;
  means: number[];
  standardDeviations: number[];
}

/** One category's table, as [level][class]. */
interface LevelTable {
  feature: number;
  probabilities: number[][];
}

/** A feature that is constant on the training rows is in neither list. */
export interface BayesParameters {
  priors: number[];
  numbers: ClassNormals[];
  categories: LevelTable[];
}

/** What e1071's `predict` puts in place of a level's probability of 0, so that no one level rules a class out. */
export const ZERO_PROBABILITY = 0.001;

/** Keeps a sum of squared distances finite, however far out a cell is. */
const FARTHEST = 1e300;

/** Few enough rows that their scores stay in the processor's cache while each feature is added. */
const ROWS_AT_ONCE = 2048;

type Addend = (rows: Int32Array, logs: Float64Array) => void;

/** log N(x; μ, σ) = −log σ − ((x − μ) / σ)² / 2, up to a constant. */
function numberAddend(
  { means, standardDeviations }: ClassNormals,
  { fill }: NumberCoding,
  values: Float64Array,
): Addend {
  const classes = means.length;
  const logSpreads = standardDeviations.map(Math.log);
  return (rows, logs) => {
    for (let i = 0, at = 0; i < rows.length; i++) {
      const cell = values[rows[i]];
      const value = Number.isNaN(cell) ? fill : cell;
      for (let k = 0; k < classes; k++) {
        const distance = (value - means[k]) / standardDeviations[k];
        logs[at++] -= logSpreads[k] + Math.min(distance * distance, FARTHEST) / 2;
      }
    }
  };
}

function categoryAddend({ probabilities }: LevelTable, coding: CategoryCoding, codes: Int32Array): Addend {
  const classes = probabilities[0].length;
  const table = Float64Array.from(probabilities.flat(), (probability) => Math.log(probability || ZERO_PROBABILITY));
  return (rows, logs) => {
    for (let i = 0, at = 0; i < rows.length; i++) {
      const first = levelFor(coding, codes[rows[i]]) * classes;
      for (let k = 0; k < classes; k++) logs[at++] += table[first + k];
    }
  };
}

/** For each feature that counts, what adds some rows' log likelihoods to [row * classes + class]. */
export function addendsOf({ numbers, categories }: BayesParameters, codings: Coding[], features: Column[]) {
  return [...numbers, ...categories].map((own) => {
    const [coding, column] = [codings[own.feature], features[own.feature]];
    const add =
      'means' in own
        ? numberAddend(own, coding as NumberCoding, valuesOf(column))
        : categoryAddend(own, coding as CategoryCoding, codesOf(column));
    return { feature: own.feature, add };
  });
}

/** The densities are summed as logarithms, since their product underflows on many features or a far cell. */
export function scoreBayes(
  parameters: BayesParameters,
  { codings }: ModelShape,
  { features, rows }: Rows,
  checkpoint: Checkpoint,
): Scores {
  const { priors } = parameters;
  const addends = addendsOf(parameters, codings, features);
  const classes = priors.length;
  const logPriors = priors.map(Math.log);
  const logs = new Float64Array(rows.length * classes);
  for (let at = 0; at < logs.length; at++) logs[at] = logPriors[at % classes];
  for (let from = 0; from < rows.length; from += ROWS_AT_ONCE) {
    checkpoint(from / rows.length);
    const [block, blockLogs] = [rows.subarray(from, from + ROWS_AT_ONCE), logs.subarray(from * classes)];
    for (const { add } of addends) add(block, blockLogs);
  }
  return softmax(logs, classes);
}

export const levelsOf = ({ codings }: Pick<ModelShape, 'codings'>, feature: number) =>
  (codings[feature] as CategoryCoding).levels;

function savedSchema(classes: number) {
  const positives = z.array(z.number().positive()).length(classes);
  const probabilities = z.array(z.number().min(0).max(1)).length(classes);
  return z.strictObject({
    classes: z.array(z.string()),
    priors: positives,
    numbers: z.array(
      z.strictObject({ column: z.string(), means: numbersOfLength(classes), standardDeviations: positives }),
    ),
    categories: z.array(
      z.strictObject({
        column: z.string(),
        levels: z.array(z.strictObject({ level: z.string(), probabilities })).min(1),
      }),
    ),
  });
}

export const bayesJson: JsonForm<BayesParameters> = {
  write: ({ priors, numbers, categories }, shape) => ({
    classes: shape.classes,
    priors,
    numbers: numbers.map(({ feature, ...normals }) => ({ column: shape.codings[feature].name, ...normals })),
    categories: categories.map(({ feature, probabilities }) => ({
      column: shape.codings[feature].name,
      levels: levelsOf(shape, feature).map((level, i) => ({ level, probabilities: probabilities[i] })),
    })),
  }),

  read(json, shape) {
    const { classes, priors, numbers, categories } = savedSchema(shape.classes.length).parse(json);
    checkClassOrder(classes, shape);
    const positionOf = positionAmong(
      shape.codings.map(({ name }) => name),
      'column',
    );
    const seen = new Set<string>();
    const featureOf = (column: string, type: 'numeric' | 'categorical') => {
      const feature = positionOf(column);
      checkColumnType(shape.codings[feature], type);
      if (seen.has(column)) throw new Fault(`the column ${quote(column)} is listed twice`);
      seen.add(column);
      return feature;
    };
    return {
      priors,
      numbers: numbers.map(({ column, ...normals }) => ({ feature: featureOf(column, 'numeric'), ...normals })),
      categories: categories.map(({ column, levels }) => {
        const feature = featureOf(column, 'categorical');
        const known = levelsOf(shape, feature);
        if (levels.length !== known.length || levels.some(({ level }, i) => level !== known[i]))
          throw new Fault(`the table of ${quote(column)} does not list that column's levels`);
        return { feature, probabilities: levels.map(({ probabilities }) => probabilities) };
      }),
    };
  },
};
