// Surrogate splits: those of other columns that best repeat a node's primary split, for rows that lack its cell.
import { codesOf, valuesOf, type CategoryCoding } from '../../prepare/coding';
import { LEFT, NEITHER, RIGHT, type Split } from './nodes';
import { cutBetween, type Candidate, type SearchedNode } from './search';

const MOST_SURROGATES = 5;

/** What the primary split does with the node's rows. */
export interface PrimarySides {
  sideOfRow: Uint8Array;
  left: number;
  right: number;
}

/** The lowest cut that agrees most, and on more than `toBeat` rows. Each side needs two of the rows that are placed. */
function numberSurrogate(
  node: SearchedNode,
  feature: number,
  sides: PrimarySides,
  toBeat: number,
): Candidate | undefined {
  const { sorted } = node;
  const { lists } = sorted;
  const { sideOfRow } = sides;
  const values = valuesOf(sorted.features[feature]);
  const start = sorted.starts[feature];
  const end = sorted.filledEnd(feature, node);
  let { left, right } = sides;
  for (let i = end; i < start + node.to; i++) {
    left -= sideOfRow[lists[i]] & LEFT;
    right -= sideOfRow[lists[i]] >> 1;
  }
  let merit = toBeat;
  let place = -1;
  let below = NEITHER;
  for (let i = start + node.from, leftBelow = 0, rightBelow = 0; i < end - 1; i++) {
    const side = sideOfRow[lists[i]];
    leftBelow += side & LEFT;
    rightBelow += side >> 1;
    const lead = leftBelow - rightBelow;
    if (right + lead <= merit && left - lead <= merit) continue;
    const under = leftBelow + rightBelow;
    if (under < 2 || left + right - under < 2 || values[lists[i]] === values[lists[i + 1]]) continue;
    below = right + lead > merit ? LEFT : RIGHT;
    merit = Math.max(right + lead, left - lead);
    place = i;
  }
  if (place < 0) return undefined;
  return { split: { feature, cut: cutBetween(values[lists[place]], values[lists[place + 1]]), below }, merit };
}

/** Each level goes where most of its rows do, and on a tie, where most of all the rows do. */
function levelSurrogate(node: SearchedNode, feature: number, { sideOfRow }: PrimarySides): Candidate | undefined {
  const { lists, features, codings } = node.sorted;
  const codes = codesOf(features[feature]);
  const { levels, levelOf } = codings[feature] as CategoryCoding;
  const tally = new Int32Array(3 * levels.length);
  const totals = [0, 0, 0];
  for (let i = node.from; i < node.to; i++) {
    const code = codes[lists[i]];
    if (code < 0 && node.skipsMissing) continue;
    tally[3 * levelOf[code + 1] + sideOfRow[lists[i]]]++;
    totals[sideOfRow[lists[i]]]++;
  }
  let merit = 0;
  const sides = new Uint8Array(levels.length).map((_, level) => {
    const [left, right] = [tally[3 * level + LEFT], tally[3 * level + RIGHT]];
    merit += Math.max(left, right);
    if (left + right === 0) return NEITHER;
    return (left - right || totals[LEFT] - totals[RIGHT]) > 0 ? LEFT : RIGHT;
  });
  // rpart passes over a category that disagrees on fewer than two rows.
  return totals[LEFT] + totals[RIGHT] - merit < 2 ? undefined : { split: { feature, sides }, merit };
}

/** The best first, and the earlier column on a tie. Each agrees on more rows than the larger side holds. */
export function surrogatesOf(node: SearchedNode, primary: Split, sides: PrimarySides): Split[] {
  const { features } = node.sorted;
  let kept: Candidate[] = [];
  for (let feature = 0; feature < features.length; feature++) {
    if (feature === primary.feature) continue;
    const toBeat = kept.length < MOST_SURROGATES ? Math.max(sides.left, sides.right) : kept.at(-1)!.merit;
    const found =
      features[feature].type === 'numeric'
        ? numberSurrogate(node, feature, sides, toBeat)
        : levelSurrogate(node, feature, sides);
    if (found && found.merit > toBeat)
      kept = [...kept, found].sort((a, b) => b.merit - a.merit).slice(0, MOST_SURROGATES);
  }
  return kept.map(({ split }) => split);
}
