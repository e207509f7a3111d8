import { filledCells, median } from '../math/quantiles';
import { argMax, range, spaced } from '../math/vector';
import { codeCounts, type CategoricalColumn, type Column, type NumericColumn } from '../table/column';

/** What the training rows say about turning one feature into numbers. */
export type Coding = NumberCoding | CategoryCoding;

export interface NumberCoding {
  type: 'numeric';
  name: string;
  /** Stands in for a missing cell: the median. A fit saves finding it for a column that has no such cells. */
  fill: number;
  /**
   * Subtracted from every cell, so that a large offset costs no digits. It is one of the cells, so a constant column
   * becomes exactly zero.
   */
  origin: number;
}

export interface CategoryCoding {
  type: 'categorical';
  name: string;
  /** The levels that the training rows hold, then "(missing)", then "(other)". */
  levels: string[];
  /** The labels that cells' codes stand for. */
  labels: string[];
  /** For a cell's code plus one, its index in `levels`; -1 where no training row has that code. */
  levelOf: Int32Array;
  commonest: number;
  /** How many levels "(other)" stands for. */
  lumped: number;
}

export const MOST_LEVELS = 50;

/** The name of a level that we add to a column's own. It takes more brackets until no label is spelt like it. */
export function addedLevel(word: 'missing' | 'other', labels: string[]): string {
  let name = `(${word})`;
  while (labels.includes(name)) name = `(${name})`;
  return name;
}

const few = new Float64Array(9);

/** The middle one of a few cells spread over the rows. It runs for each column, fold and class, so it allocates nothing. */
export function originOf(values: Float64Array, rows: Int32Array, fill: number): number {
  let count = 0;
  for (let i = 0; i < few.length && rows.length > 0; i++) {
    const cell = values[rows[Math.floor(((i + 0.5) * rows.length) / few.length)]];
    if (Number.isNaN(cell)) continue;
    let place = count++;
    for (; place > 0 && few[place - 1] > cell; place--) few[place] = few[place - 1];
    few[place] = cell;
  }
  return count ? few[count >> 1] : fill;
}

function numberCoding({ name, values, missing }: NumericColumn, rows: Int32Array): NumberCoding {
  const fill = missing > 0 ? median(values, rows) : originOf(values, rows, 0);
  return { type: 'numeric', name, fill, origin: originOf(values, rows, fill) };
}

export function categoryCoding(column: CategoricalColumn, rows: Int32Array, mostLevels = MOST_LEVELS): CategoryCoding {
  const { name, levels } = column;
  const counts = codeCounts(column, rows);
  const seen = [...range(counts.length).slice(1), 0].filter((slot) => counts[slot] > 0);
  const common = new Set(
    seen.length > mostLevels ? seen.toSorted((a, b) => counts[b] - counts[a]).slice(0, mostLevels - 1) : seen,
  );
  const kept = seen.filter((slot) => common.has(slot));
  const levelOf = new Int32Array(counts.length).fill(-1);
  for (const slot of seen) levelOf[slot] = kept.length;
  kept.forEach((slot, level) => (levelOf[slot] = level));

  const lumped = seen.length - kept.length;
  const names = kept.map((slot) => (slot === 0 ? addedLevel('missing', levels) : levels[slot - 1]));
  if (lumped) names.push(addedLevel('other', levels));
  const commonest = argMax(kept.map((slot) => counts[slot]));
  return { type: 'categorical', name, labels: levels, levels: names, levelOf, commonest, lumped };
}

export function learnCodings(features: Column[], rows: Int32Array): Coding[] {
  return features.map((column) =>
    column.type === 'numeric' ? numberCoding(column, rows) : categoryCoding(column, rows),
  );
}

/** The same coding for a column whose codes stand for other labels. */
export function keyedTo(coding: CategoryCoding, labels: string[]): CategoryCoding {
  if (labels === coding.labels) return coding;
  const known = new Map(coding.labels.map((label, code) => [label, coding.levelOf[code + 1]]));
  const levelOf = new Int32Array(labels.length + 1).fill(coding.levelOf[0], 0, 1);
  labels.forEach((label, code) => (levelOf[code + 1] = known.get(label) ?? -1));
  return { ...coding, labels, levelOf };
}

/** A coding that serves any table: a number always has its median, and a category keeps only the labels of these rows. */
export function portableCoding(coding: Coding, column: Column, rows: Int32Array): Coding {
  if (coding.type === 'numeric') return { ...coding, fill: median(valuesOf(column), rows) };
  return withSeenLabels(coding);
}

export function withSeenLabels(coding: CategoryCoding): CategoryCoding {
  return keyedTo(
    coding,
    coding.labels.filter((_, code) => !isUnseen(coding, code)),
  );
}

export function isUnseen({ levelOf }: CategoryCoding, code: number): boolean {
  return code + 1 >= levelOf.length || levelOf[code + 1] < 0;
}

/** A level that the training rows lack is scored as their commonest. */
export function levelFor(coding: CategoryCoding, code: number): number {
  return isUnseen(coding, code) ? coding.commonest : coding.levelOf[code + 1];
}

/** Whether a column has more than ten different numbers in a sample of these rows. */
export function isContinuous(column: Column, rows: Int32Array): boolean {
  return column.type === 'numeric' && new Set(filledCells(column.values, spaced(rows, 1000))).size > 10;
}

/** A coding's own kind of cells, from a column known to be of that kind. */
export const valuesOf = (column: Column) => (column as NumericColumn).values;
export const codesOf = (column: Column) => (column as CategoricalColumn).codes;
