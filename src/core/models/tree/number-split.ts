import { valuesOf } from '../../prepare/coding';
import { cutBetween, type Candidate, type SearchedNode } from './search';

/** Falls in impurity that are within this much for each row may be equal but for rounding. */
const ROUNDING = 1e-12;

/**
 * The places in the list between which lie the best cuts, if they fall no short of `toBeat`. With S the sum of a side's
 * squared class counts, a cut lowers the impurity by S_left / n_left + S_right / n_right − S / n. Moving a row changes
 * each S in a few steps, however many classes there are.
 */
function bestPlaces(node: SearchedNode, values: Float64Array, start: number, end: number, toBeat: number) {
  const { y, counts, minLeaf } = node;
  const { lists } = node.sorted;
  const { left, right } = node.two;
  for (let k = 0; k < counts.length; k++) {
    left[k] = 0;
    right[k] = counts[k];
  }
  for (let i = end; i < start + node.to - node.from; i++) right[y[lists[i]]]--;
  let leftSquares = 0;
  let rightSquares = 0;
  for (let k = 0; k < counts.length; k++) rightSquares += right[k] * right[k];

  const size = end - start;
  const slack = ROUNDING * size;
  let least = rightSquares / size + Math.max(toBeat - slack, slack);
  let first = -1;
  let last = -1;
  for (let i = start, onLeft = 1; i < end - minLeaf; i++, onLeft++) {
    const k = y[lists[i]];
    leftSquares += 2 * left[k]++ + 1;
    rightSquares -= 2 * right[k]-- - 1;
    const onRight = size - onLeft;
    if (leftSquares * onRight + rightSquares * onLeft < least * onLeft * onRight) continue;
    if (onLeft < minLeaf || values[lists[i]] === values[lists[i + 1]]) continue;
    const worth = leftSquares / onLeft + rightSquares / onRight;
    if (first < 0 || worth > least + 2 * slack) first = i;
    last = i;
    least = Math.max(least, worth - slack);
  }
  return first < 0 ? undefined : { first, last };
}

/** The best cut of a number, judged on the rows that have it; the lowest on a tie. It may be left out if below `toBeat`. */
export function bestCut(node: SearchedNode, feature: number, toBeat: number): Candidate | undefined {
  const { sorted, y, two } = node;
  const { lists } = sorted;
  const values = valuesOf(sorted.features[feature]);
  const start = sorted.starts[feature] + node.from;
  const end = sorted.filledEnd(feature, node);
  if (end === start || values[lists[start]] === values[lists[end - 1]]) return undefined;
  const places = bestPlaces(node, values, start, end, toBeat);
  if (!places) return undefined;

  two.clear();
  for (let i = start; i < end; i++) two.add(y[lists[i]]);
  const whole = two.impurity();
  let lowest = whole;
  let best: Candidate | undefined;
  for (let i = start; i <= places.last; i++) {
    two.moveLeft(y[lists[i]]);
    if (i < places.first || values[lists[i]] === values[lists[i + 1]]) continue;
    const impurity = two.impurity();
    if (impurity >= lowest) continue;
    lowest = impurity;
    const cut = cutBetween(values[lists[i]], values[lists[i + 1]]);
    best = { split: { feature, cut, below: two.childOfLeft() }, merit: whole - impurity };
  }
  return best;
}
