import { codesOf, levelFor, valuesOf, type CategoryCoding, type Coding, type NumberCoding } from '../../prepare/coding';
import type { Rows } from '../../prepare/terms';
import type { Checkpoint } from '../../task-context';

/**
 * Where rows lie for KNN: the number features, then each category's level. Two different levels are as far apart as
 * their 0/1 indicators would be, √2, so a category takes one dimension however many levels it has.
 */
export interface Space {
  numbers: { feature: number; mean: number; scale: number }[];
  categories: number[];
}

export const dimensionsOf = ({ numbers, categories }: Space) => numbers.length + categories.length;

export function learnSpace(
  { features, rows }: Rows,
  codings: Coding[],
  standardise: boolean,
  checkpoint: Checkpoint,
): Space {
  const space: Space = { numbers: [], categories: [] };
  codings.forEach((coding, feature) => {
    checkpoint(0);
    if (coding.type === 'categorical') {
      if (coding.levels.length > 1) space.categories.push(feature);
      return;
    }
    const values = valuesOf(features[feature]);
    const { fill, origin } = coding;
    let total = 0;
    let squares = 0;
    for (let i = 0; i < rows.length; i++) {
      const cell = values[rows[i]];
      const value = (cell === cell ? cell : fill) - origin;
      total += value;
      squares += value * value;
    }
    const variance = (squares - (total * total) / rows.length) / (rows.length - 1);
    if (standardise && !(variance > 0)) return;
    space.numbers.push({
      feature,
      mean: total / rows.length,
      scale: standardise ? 1 / Math.sqrt(variance) : 1,
    });
  });
  return space;
}

/** The rows' coordinates: [row * dimensions + dimension]. */
export function placed(space: Space, codings: Coding[], { features, rows }: Rows): Float64Array {
  const dimensions = dimensionsOf(space);
  const points = new Float64Array(rows.length * dimensions);
  // Filled a few rows at a time, which then stay in the cache.
  for (let first = 0; first < rows.length; first += 1024) {
    const end = Math.min(rows.length, first + 1024);
    let j = 0;
    for (const { feature, mean, scale } of space.numbers) {
      const coding = codings[feature] as NumberCoding;
      const values = valuesOf(features[feature]);
      for (let i = first; i < end; i++) {
        const cell = values[rows[i]];
        points[i * dimensions + j] = ((cell === cell ? cell : coding.fill) - coding.origin - mean) * scale;
      }
      j++;
    }
    for (const feature of space.categories) {
      const coding = codings[feature] as CategoryCoding;
      const codes = codesOf(features[feature]);
      for (let i = first; i < end; i++) points[i * dimensions + j] = levelFor(coding, codes[rows[i]]);
      j++;
    }
  }
  return points;
}
