// What is equal on paper, as in a table of categories, stays equal through rounding.
import { argMax } from '../math/vector';
import type { ThresholdRule } from './threshold-rule';

/** Two classes whose log odds are this near zero are tied but for rounding, which should not decide between them. */
export const TIED_ODDS = 1e-12;
/** With two classes, a probability this near a round one, such as a typed threshold, is that one but for rounding. */
export const TIED_CHANCE = TIED_ODDS / 4;
/** A round probability is a whole number of these parts, and neither 0 nor 1. */
export const PARTS = 10_000;

/** The round probability at which rounding could decide a class: the threshold if it is one, or else an even chance. */
export function tiedThreshold(threshold: number | ThresholdRule): number {
  const isRound =
    typeof threshold === 'number' && threshold % 1 > 0 && Math.round(threshold * PARTS) / PARTS === threshold;
  return isRound ? threshold : 0.5;
}

/** Rows are ranked by log odds to this many decimals, so that those which are equal on paper tie. */
export const RANK_DECIMALS = 10;
const RANK_SCALE = 10 ** RANK_DECIMALS;
/** Adding zero turns −0 into 0. */
export const rankOf = (odds: number) => Math.round(odds * RANK_SCALE) / RANK_SCALE + 0;

/** The class with the highest of one row's scores: the first of those that only rounding parts. */
export function likeliest(scores: Float64Array): number {
  const top = scores[argMax(scores)];
  return scores.findIndex((score) => !(top - score > TIED_ODDS));
}
