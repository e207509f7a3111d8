// A fit as one of a series on the same table: what changed since the one before, and what that did.
import type { Interval } from '../metrics/metrics';
import type { ModelId } from '../models/identity';
import { fixed } from '../text/format';

export interface Change {
  /** Such as "Without Contract". */
  what: string;
  /** The AUC now less the AUC before, with its 95% interval where there is one. Else why there is no difference. */
  effect: { difference: number; interval?: Interval } | Unlike | 'no AUC';
}

/** What keeps two fits' AUCs from being compared. */
export type Unlike = 'response' | 'table' | 'rows' | 'training';

/** The keys are hashes, equal for equal things on one table. */
export interface Trial {
  /** Of the held-out rows and their classes. */
  rowsKey: string;
  /** Of those, the training rows and the folds. */
  foldsKey: string;
  /** The models that fitted. `key` is of the model's kind, options and features, and not of its name. */
  models: { name: ModelId; key: string; change?: Change }[];
}

/** From this many fits on the same rows, the best is said to be flattered. */
export const MANY_TRIES = 12;

const NOT_COMPARED: Record<Extract<Change['effect'], string>, string | undefined> = {
  response: undefined,
  table: 'not compared with the fit before',
  rows: 'the rows or folds differ, so this is not compared with the fit before',
  training: 'training error cannot show whether that helps',
  'no AUC': 'there is no AUC to compare',
};

function signed(value: number, digits: number): string {
  const size = fixed(Math.abs(value), digits);
  return Number(size) === 0 ? size : `${value < 0 ? '−' : '+'}${size}`;
}

/** "AUC −0.006 (−0.010 to −0.002)", and what that comes to. Undefined where there is nothing to say. */
export function effectText(
  { effect }: Change,
  metric = 'AUC',
): { figures: string; verdict?: 'better' | 'worse' | 'too close to call' } | undefined {
  if (typeof effect === 'string') return NOT_COMPARED[effect] ? { figures: NOT_COMPARED[effect] } : undefined;
  const { difference, interval } = effect;
  if (difference === 0 && !interval) return { figures: `${metric} is the same` };
  // An end near 0 gets a digit more, so that its side shows.
  const digits = [difference, ...(interval ?? [])].some((value) => value !== 0 && Math.abs(value) < 0.0005) ? 4 : 3;
  const lead = `${metric} ${signed(difference, digits)}`;
  if (!interval) return { figures: `${lead} (no interval)` };
  const [low, high] = interval;
  return {
    figures: `${lead} (${signed(low, digits)} to ${signed(high, digits)})`,
    verdict: low > 0 ? 'better' : high < 0 ? 'worse' : 'too close to call',
  };
}
