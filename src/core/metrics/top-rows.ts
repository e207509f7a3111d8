// The rows with the highest scores, for a budget that allows only so many.
import { countBelow, eachStep, type Sides } from './steps';

/** Some rows, how many of them are of the class sought, and how many would be if they were drawn at random. */
export interface Hits {
  rows: number;
  found: number;
  chance: number;
}

/** To the nearest row, and never none. */
export const rowsInShare = (share: number, rows: number) => Math.max(1, Math.round(share * rows));

/** Whether a threshold picks the rows wanted, give or take a tenth of them or one row. */
export const isNearShare = (picked: number, wanted: number) => Math.abs(picked - wanted) <= Math.max(1, wanted / 10);

/** Where the cut falls among rows of one score, they count in proportion, and `tied` says how many they are. */
export function hitsInTop(sides: Sides, rows: number): Hits & { tied: number } {
  const positives = sides.positives.length;
  const top = { rows, found: 0, chance: (rows * positives) / (positives + sides.negatives.length), tied: 0 };
  let above = 0;
  eachStep(sides, (tp, fp) => {
    if (above >= rows) return;
    const alike = tp + fp - above;
    top.found += ((tp - top.found) * Math.min(alike, rows - above)) / alike;
    above = tp + fp;
    if (above > rows) top.tied = alike;
  });
  return top;
}

/**
 * The places of the `count` highest scores, best first, and in their own order where they tie. `tie` is present when
 * some rows of the lowest score kept are left out.
 */
export function highest(scores: Float64Array, count: number) {
  const sorted = scores.slice().sort();
  const cut = sorted[sorted.length - count];
  const notAbove = countBelow(sorted, cut, true);
  const tie = { rows: notAbove - countBelow(sorted, cut), kept: count - (sorted.length - notAbove) };
  const order = new Int32Array(count);
  for (let i = 0, at = 0, spare = tie.kept; at < count; i++) {
    if (scores[i] > cut || (scores[i] === cut && spare-- > 0)) order[at++] = i;
  }
  order.sort((a, b) => scores[b] - scores[a] || a - b);
  return { order, tie: tie.kept < tie.rows ? tie : undefined };
}
