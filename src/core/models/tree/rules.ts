// A tree's conditions in words.
import { groupedBy } from '../../grouped';
import type { Coding } from '../../prepare/coding';
import { isHiddenLabel } from '../../text/hidden-label';
import { alternatives, shortened } from '../../text/wording';
import { opposite, type Split } from './nodes';

/** One step down a tree. `cut` is the split's as it is written. */
export interface Step {
  split: Split;
  side: number;
  cut: string;
}

const MOST_LISTED = 12;

/** The cut in six digits, or in as many more as it takes to lie between the nearest cells on its two sides. */
export function shortestCut(cut: number, below: number, above: number): string {
  for (let digits = 6; digits < 17; digits++) {
    const short = Number(cut.toPrecision(digits));
    if (short > below && short <= above) return String(short);
  }
  return String(cut);
}

/** A list of the stand-ins for hidden labels would say no more than their count. */
function anyOf(levels: string[]): string {
  const hidden = levels.filter(isHiddenLabel).length;
  if (hidden < 3) return alternatives(levels.map(shortened), MOST_LISTED);
  const open = levels.filter((level) => !isHiddenLabel(level)).map(shortened);
  if (open.length >= MOST_LISTED) return alternatives([...open, ...levels.filter(isHiddenLabel)], MOST_LISTED);
  return alternatives([...open, `one of ${hidden} hidden labels`], MOST_LISTED);
}

/** What these steps, which are all on one column, ask of it. A later step is narrower than those before. */
function conditionOn(coding: Coding, steps: Step[]): string {
  const name = shortened(coding.name);
  if (coding.type === 'numeric') {
    const [high, low] = [true, false].map(
      (isBelow) => steps.findLast(({ split, side }) => 'cut' in split && (split.below === side) === isBelow)?.cut,
    );
    return low && high ? `${low} ≤ ${name} < ${high}` : high ? `${name} < ${high}` : `${name} ≥ ${low}`;
  }
  const sidesOf = ({ split }: Step) => ('sides' in split ? split.sides : []);
  const last = steps.at(-1)!;
  const own = coding.levels.filter((_, level) => sidesOf(last)[level] === last.side);
  const others = coding.levels.filter((_, level) => steps.some((step) => sidesOf(step)[level] === opposite(step.side)));
  // "Not" would also claim the levels that the node never met.
  const isWhole = own.length + others.length === coding.levels.length;
  if (!isWhole || own.length <= 3 || 2 * others.length > own.length) return `${name} is ${anyOf(own)}`;
  const holdsMissing = own.includes(coding.levels[coding.levelOf[0]]);
  return `${name} is ${holdsMissing ? 'missing or ' : ''}not ${anyOf(others)}`;
}

/** One condition for each column on the way to a node. */
export function conditionsOf(steps: Step[], codings: Coding[]): string[] {
  const byFeature = groupedBy(steps, ({ split }) => split.feature);
  return Array.from(byFeature, ([feature, own]) => conditionOn(codings[feature], own));
}
