import { argMax, mean, variance } from '../math/vector';
import { categoryCoding, levelFor } from '../prepare/coding';
import type { Column } from '../table/column';
import type { Checkpoint } from '../task-context';

const STRONG_CORRELATION = 0.7;

/**
 * A column as terms of unit mean square, of which each row has one that is not zero: a number's standard score, or a
 * level's indicator over the root of that level's share.
 */
interface Scaled {
  terms: number;
  term: Int32Array;
  value: Float64Array;
  isCategory: boolean;
}

function scaled(column: Column, rows: Int32Array): Scaled {
  if (column.type === 'numeric') {
    const cells = Float64Array.from(rows, (row) => column.values[row]);
    const filled = cells.filter((cell) => !Number.isNaN(cell));
    const [centre, spread] = [mean(filled), Math.sqrt(variance(filled))];
    const value = cells.map((cell) => (cell - centre) / spread || 0);
    return { terms: 1, term: new Int32Array(rows.length), value, isCategory: false };
  }
  const coding = categoryCoding(column, rows);
  const term = rows.map((row) => levelFor(coding, column.codes[row]));
  const counts = new Int32Array(coding.levels.length);
  for (const level of term) counts[level]++;
  const value = Float64Array.from(term, (level) => Math.sqrt(rows.length / counts[level]));
  return { terms: counts.length, term, value, isCategory: true };
}

/** Pearson's |r| for two numbers, the correlation ratio for a number and a category, and Cramér's V for two categories. */
function correlation(a: Scaled, b: Scaled): number {
  const n = a.value.length;
  const products = new Float64Array(a.terms * b.terms);
  for (let i = 0; i < n; i++) products[a.term[i] * b.terms + b.term[i]] += (a.value[i] * b.value[i]) / n;
  const squares = products.reduce((total, product) => total + product ** 2, 0);
  if (!a.isCategory || !b.isCategory) return Math.sqrt(squares);
  return Math.sqrt(Math.max(0, squares - 1) / Math.max(1, Math.min(a.terms, b.terms) - 1));
}

/**
 * Sorts the features at `positions` into sets. Each in turn joins the set whose first column it is most correlated
 * with, if that is strongly, and otherwise starts a set.
 */
export function correlatedSets(
  features: Column[],
  positions: number[],
  rows: Int32Array,
  checkpoint: Checkpoint,
): number[][] {
  const sets: { first: Scaled; members: number[] }[] = [];
  for (const position of positions) {
    checkpoint(0);
    const own = scaled(features[position], rows);
    const strengths = sets.map(({ first }) => correlation(first, own));
    const nearest = argMax(strengths);
    if (strengths[nearest] >= STRONG_CORRELATION) sets[nearest].members.push(position);
    else sets.push({ first: own, members: [position] });
  }
  return sets.map(({ members }) => members);
}
