// What the training rows say of each feature alone. Each takes one pass over its column.
import { codesOf, levelFor, valuesOf, type CategoryCoding, type NumberCoding } from '../../prepare/coding';
import { Fault } from '../../problem';
import { shortened } from '../../text/wording';
import type { Training } from '../model';
import type { ClassNormals } from './parameters';

/** Each class's number of training rows, and the first of them. */
interface ClassRows {
  sizes: number[];
  firsts: number[];
  /** Room for three numbers a class. On a wide table, making it for each column takes longer than the column's pass. */
  room: [Float64Array, Float64Array, Float64Array];
}

export function classRowsOf({ rows, y, classes }: Training): ClassRows {
  const [sizes, firsts] = [classes.map(() => 0), classes.map(() => 0)];
  for (let i = 0; i < rows.length; i++) if (sizes[y[rows[i]]]++ === 0) firsts[y[rows[i]]] = rows[i];
  const byClass = () => new Float64Array(classes.length);
  return { sizes, firsts, room: [byClass(), byClass(), byClass()] };
}

/**
 * A number's mean and standard deviation (n − 1) in each class; nothing if it is constant on all the rows.
 *
 * In a class of n rows where it is constant, which `flat` reports, the variance is that of all the rows over n. That is
 * about what one differing row would give, and it does not depend on the unit, as e1071's fixed 0.001 does.
 */
export function normalsOf(
  { features, rows, y }: Training,
  feature: number,
  { name, fill }: NumberCoding,
  { sizes, firsts, room }: ClassRows,
): (ClassNormals & { flat: boolean }) | undefined {
  const values = valuesOf(features[feature]);
  // Each class is measured from one of its own cells, so that an offset costs no digits and a constant gives exactly 0.
  const [origins, sums, squares] = room;
  for (let k = 0; k < sizes.length; k++) {
    origins[k] = Number.isNaN(values[firsts[k]]) ? fill : values[firsts[k]];
    sums[k] = squares[k] = 0;
  }
  for (let i = 0; i < rows.length; i++) {
    const cell = values[rows[i]];
    const k = y[rows[i]];
    const gap = (Number.isNaN(cell) ? fill : cell) - origins[k];
    sums[k] += gap;
    squares[k] += gap * gap;
  }
  const means = sizes.slice();
  let [within, meanGap, between] = [0, 0, 0];
  for (let k = 0; k < sizes.length; k++) {
    means[k] = origins[k] + sums[k] / sizes[k];
    within += squares[k] = Math.max(0, squares[k] - sums[k] * (sums[k] / sizes[k]));
    meanGap += sizes[k] * (means[k] - means[0]);
  }
  meanGap /= rows.length;
  for (let k = 0; k < sizes.length; k++) between += sizes[k] * (means[k] - means[0] - meanGap) ** 2;
  const overall = (within + between) / (rows.length - 1);
  if (overall === 0) return undefined;
  if (!Number.isFinite(overall))
    throw new Fault(
      `Naive Bayes cannot square the values of ${shortened(name)}, which are too large. Rescale the column, or leave it out.`,
    );
  const standardDeviations = sizes.map((size, k) =>
    Math.sqrt(squares[k] > 0 ? squares[k] / (size - 1) : overall / size),
  );
  return { feature, means, standardDeviations, flat: squares.includes(0) };
}

/** A category's rows, as [level][class]. */
export function levelCounts(
  { features, rows, y, classes }: Training,
  feature: number,
  coding: CategoryCoding,
): number[][] {
  const codes = codesOf(features[feature]);
  const counts = coding.levels.map(() => classes.map(() => 0));
  for (let i = 0; i < rows.length; i++) counts[levelFor(coding, codes[rows[i]])][y[rows[i]]]++;
  return counts;
}
