import * as z from 'zod';
import { cholesky, symmetricRows } from '../../math/cholesky';
import { linearValues } from '../../prepare/design';
import { axisTable, axisTerms } from '../../prepare/row-space';
import type { Rows, Term } from '../../prepare/terms';
import { Fault } from '../../problem';
import { LIMITS } from '../../table/limits';
import type { Checkpoint } from '../../task-context';
import { quote } from '../../text/wording';
import { quadraticScores, type Normals } from '../gaussian/discriminants';
import {
  checkClassOrder,
  checkPriors,
  numbersOfLength,
  readTerms,
  savedTerm,
  writeTerm,
  type JsonForm,
  type ModelShape,
} from '../json-form';

export interface QuadraticParameters {
  terms: Term[];
  /** With more terms than rows, the normals lie on these axes of the row space, and not on the terms. */
  axes?: Float64Array[];
  normals: Omit<Normals, 'terms'>;
}

export function scoreQuadratic(
  { terms: list, axes, normals }: QuadraticParameters,
  { codings }: ModelShape,
  rows: Rows,
  checkpoint: Checkpoint,
) {
  const terms = { codings, list };
  if (!axes) return quadraticScores({ ...normals, terms }, rows, checkpoint);
  const coordinates = linearValues(terms, axes, rows, checkpoint);
  const table = axisTable(rows.rows.length, axes.length, (row, a) => coordinates[row * axes.length + a]);
  return quadraticScores({ ...normals, terms: axisTerms({ axes }) }, table, checkpoint);
}

function readCovariance(name: string, rows: number[][]) {
  const matrix = Float64Array.from(rows.flat());
  const factor = cholesky(matrix, rows.length, () => {});
  if (factor.dependent.length > 0 || rows.some((row, i) => row.some((value, j) => value !== rows[j][i])))
    throw new Fault(`the covariance of ${quote(name)} is not symmetric and positive definite`);
  return { matrix, factor };
}

export const quadraticJson: JsonForm<QuadraticParameters> = {
  write: ({ terms, axes, normals: { priors, means, matrices } }, shape) => ({
    terms: terms.map((term) => writeTerm(term, shape)),
    ...(axes && { axes: axes.map(([interceptAtCentres, ...coefficients]) => ({ interceptAtCentres, coefficients })) }),
    classes: shape.classes.map((name, k) => ({
      class: name,
      prior: priors[k],
      mean: Array.from(means[k]),
      covariance: symmetricRows(matrices[k], means[k].length),
    })),
  }),

  read(json, shape) {
    const sizes = z.object({ terms: z.array(z.unknown()), axes: z.array(z.unknown()).optional() }).parse(json);
    const size = (sizes.axes ?? sizes.terms).length;
    if (size > LIMITS.terms) throw new Fault('there are more terms than a fit can have');
    const axis = z.strictObject({ interceptAtCentres: z.number(), coefficients: numbersOfLength(sizes.terms.length) });
    const normal = z.strictObject({
      class: z.string(),
      prior: z.number().positive(),
      mean: numbersOfLength(size),
      covariance: z.array(numbersOfLength(size)).length(size),
    });
    const { terms, axes, classes } = z
      .strictObject({
        terms: z.array(savedTerm),
        axes: z.array(axis).max(sizes.terms.length).optional(),
        classes: z.array(normal),
      })
      .parse(json);
    checkClassOrder(
      classes.map((own) => own.class),
      shape,
    );
    const priors = classes.map(({ prior }) => prior);
    checkPriors(priors);
    const covariances = classes.map((own) => readCovariance(own.class, own.covariance));
    return {
      terms: readTerms(terms, shape),
      axes: axes?.map(({ interceptAtCentres, coefficients }) =>
        Float64Array.from([interceptAtCentres, ...coefficients]),
      ),
      normals: {
        priors,
        means: classes.map(({ mean }) => Float64Array.from(mean)),
        matrices: covariances.map(({ matrix }) => matrix),
        covariances: covariances.map(({ factor }) => factor),
      },
    };
  },
};
