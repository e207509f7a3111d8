// The parameters of logistic regression and of LDA, which both score a row by one linear function for each class.
import * as z from 'zod';
import { softmax, type Scores } from '../metrics/scores';
import { linearValues } from '../prepare/design';
import type { Rows, Term, Terms } from '../prepare/terms';
import type { Checkpoint } from '../task-context';
import {
  checkClassOrder,
  numbersOfLength,
  readTerms,
  savedTerm,
  writeTerm,
  type JsonForm,
  type ModelShape,
} from './json-form';

export interface LinearParameters {
  terms: Term[];
  /** For each class, the intercept at the terms' origins, and then each term's coefficient. */
  functions: Float64Array[];
}

export function linearScores(terms: Terms, functions: Float64Array[], rows: Rows, checkpoint: Checkpoint): Scores {
  return softmax(linearValues(terms, functions, rows, checkpoint), functions.length);
}

export function scoreLinear(parameters: LinearParameters, { codings }: ModelShape, rows: Rows, checkpoint: Checkpoint) {
  return linearScores({ codings, list: parameters.terms }, parameters.functions, rows, checkpoint);
}

/** A class's log odds are its intercept plus the sum of coefficient × (value − the column's centre). */
export const linearJson: JsonForm<LinearParameters> = {
  write: ({ terms, functions }, shape) => ({
    classes: shape.classes,
    interceptsAtCentres: functions.map((own) => own[0]),
    terms: terms.map((term, j) => ({ ...writeTerm(term, shape), coefficients: functions.map((own) => own[j + 1]) })),
  }),

  read(json, shape) {
    const byClass = numbersOfLength(shape.classes.length);
    const { classes, interceptsAtCentres, terms } = z
      .strictObject({
        classes: z.array(z.string()),
        interceptsAtCentres: byClass,
        terms: z.array(savedTerm.extend({ coefficients: byClass })),
      })
      .parse(json);
    checkClassOrder(classes, shape);
    return {
      terms: readTerms(terms, shape),
      functions: interceptsAtCentres.map((intercept, k) =>
        Float64Array.from([intercept, ...terms.map(({ coefficients }) => coefficients[k])]),
      ),
    };
  },
};
