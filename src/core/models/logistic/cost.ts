// What a fit costs, from the table's size alone. The factors are measured.
import { rowSpaceCost } from '../linear';
import type { Size } from '../model';
import type { LogisticOptions } from './definition';
import { isLarge } from './large-maximum';
import { MANY_ROWS } from './maximum';
import { KEPT_BYTES } from './softmax-loss';

/** `width` counts a class's coefficients, and `entries` those that one row uses. A wide fit is on its rows' axes. */
function shapeOf({ rows, features, terms, classes }: Size) {
  const width = Math.min(terms, rows) + 1;
  const entries = terms < rows ? features + 1 : width;
  return { width, entries, coefficients: (classes - 1) * width, pairs: Math.ceil(classes / 2) };
}

const isPenalised = ({ penalty }: LogisticOptions) => penalty !== 'auto' && penalty > 0;

/** Few rows for the terms, or several classes with categories, seldom have a plain fit. */
function mayBeSeparated({ rows, features, terms, classes }: Size): boolean {
  return rows < 10 * terms * classes || (classes > 2 && terms > features);
}

/** One fit by L-BFGS: about 40 passes, and 4 curvatures with their factors. Tuning λ costs four times as much again. */
function descentEffort(size: Size): number {
  const { width, entries, pairs } = shapeOf(size);
  return size.rows * (180 * (entries + 8) * (pairs + 1) + 5 * pairs * entries ** 2) + 2 * pairs * width ** 3;
}

function newtonStepEffort(size: Size): number {
  const { width, entries, coefficients } = shapeOf(size);
  const grams = (size.classes * (size.classes - 1)) / 2;
  const perRow = grams * Math.min(width ** 2 / 4, 4 * entries ** 2) + (size.classes - 1) * (12 * entries + 60);
  return size.rows * perRow + coefficients ** 3 / 2;
}

function plainEffort(size: Size): number {
  // Only the final fit of about ten has standard errors, which cost three steps.
  if (isLarge(size.terms, size.classes)) return descentEffort(size) + 0.3 * newtonStepEffort(size);
  return (size.rows > MANY_ROWS ? 1.5 : 10) * newtonStepEffort(size);
}

export function logisticEffort(size: Size, options: LogisticOptions) {
  const axes = rowSpaceCost(size).effort;
  const ridge = axes + descentEffort(size);
  const score = size.rows * (20 * (size.classes - 1) * (size.features + 1) + 200);
  if (isPenalised(options)) return { fit: ridge, score };
  if (options.penalty === 0 || !mayBeSeparated(size)) return { fit: plainEffort(size), score };
  return { fit: axes + 5 * descentEffort(size), refit: ridge, score };
}

export function logisticMemory(size: Size, options: LogisticOptions): number {
  const { width, entries, coefficients, pairs } = shapeOf(size);
  const moments = 16 * (size.classes + 1) * width ** 2;
  const descent = Math.min(KEPT_BYTES, 12 * size.rows * entries) + 8 * pairs * width ** 2 + 400 * coefficients;
  const information = isPenalised(options) || size.terms >= size.rows ? 0 : 8 * coefficients ** 2;
  return moments + descent + (isLarge(size.terms, size.classes) ? 3 : 6) * information + rowSpaceCost(size).memory;
}
