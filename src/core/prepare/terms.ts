import { sum } from '../math/vector';
import type { Column } from '../table/column';
import { codesOf, levelFor, MOST_LEVELS, originOf, valuesOf, type Coding } from './coding';

/** A number feature, or the indicator of one level of a category. */
export interface Term {
  feature: number;
  /** An index into the coding's levels; -1 for a number. */
  level: number;
}

/** The columns of a model's design matrix, in the order of the features. */
export interface Terms {
  codings: Coding[];
  list: Term[];
}

/** Some rows of some columns. */
export interface Rows {
  features: Column[];
  rows: Int32Array;
}

/** One term for each number, and one for each level of a category but its first. */
export function termsOf(codings: Coding[]): Terms {
  const list = codings.flatMap((coding, feature) =>
    coding.type === 'numeric'
      ? [{ feature, level: -1 }]
      : coding.levels.slice(1).map((_, i) => ({ feature, level: i + 1 })),
  );
  return { codings, list };
}

/** How many terms these columns make on rows that hold all their levels. */
export function mostTerms(features: Column[]): number {
  const termsOfOne = (column: Column) =>
    column.type === 'numeric' ? 1 : Math.min(MOST_LEVELS, column.levels.length + +(column.missing > 0)) - 1;
  return sum(features.map(termsOfOne));
}

export function termNames({ codings, list }: Terms): string[] {
  return list.map(({ feature, level }) => {
    const coding = codings[feature];
    return coding.type === 'numeric' ? coding.name : `${coding.name}=${coding.levels[level]}`;
  });
}

/** What a block subtracts from each term. */
export function origins({ codings, list }: Terms): Float64Array {
  return Float64Array.from(list, ({ feature }) => {
    const coding = codings[feature];
    return coding.type === 'numeric' ? coding.origin : 0;
  });
}

/** Writes term `j` of each row, less its origin. */
export function writeTermValues({ codings, list }: Terms, j: number, { features, rows }: Rows, out: Float64Array) {
  const { feature, level } = list[j];
  const coding = codings[feature];
  if (coding.type === 'categorical') {
    const codes = codesOf(features[feature]);
    for (let i = 0; i < rows.length; i++) out[i] = +(levelFor(coding, codes[rows[i]]) === level);
    return;
  }
  const values = valuesOf(features[feature]);
  const { fill, origin } = coding;
  for (let i = 0; i < rows.length; i++) {
    const cell = values[rows[i]];
    out[i] = (cell === cell ? cell : fill) - origin;
  }
}

/** The same terms, measured from among these rows. */
export function centredOn({ codings, list }: Terms, { features, rows }: Rows): Terms {
  const moved = (coding: Coding, feature: number) =>
    coding.type === 'numeric'
      ? { ...coding, origin: originOf(valuesOf(features[feature]), rows, coding.fill) }
      : coding;
  return { codings: codings.map(moved), list };
}

/** The features that have terms, each with its terms' places in a block: by level, or first for a number; else -1. */
export function placesByFeature({ codings, list }: Terms): { feature: number; coding: Coding; places: Int32Array }[] {
  const result: ReturnType<typeof placesByFeature> = [];
  list.forEach(({ feature, level }, j) => {
    const coding = codings[feature];
    if (result.at(-1)?.feature !== feature) {
      const places = new Int32Array(coding.type === 'numeric' ? 1 : coding.levels.length).fill(-1);
      result.push({ feature, coding, places });
    }
    result.at(-1)!.places[Math.max(0, level)] = j + 1;
  });
  return result;
}
