import type { Config } from '../../config/schema';
import { bucketed, range, spaced, sum } from '../../math/vector';
import type { Note } from '../../problem';
import { once, remembered } from '../../remembered';
import { codeCounts, type CategoricalColumn, type Column } from '../../table/column';
import { listed, shortened } from '../../text/wording';
import { leaveOut } from '../features';
import type { LabelledRows } from '../response';

const LEAK_AUC = 0.99;
/** On 300 rows a class, an AUC of 0.99 has a standard error under 0.006, so this screen is seven of them away. */
const SCREEN = { rows: 300, auc: 0.95 };
/** Smaller classes are told apart by chance, and smaller levels are pure by chance. */
const FEWEST_ROWS = 5;

/**
 * Flags the features that alone tell every class from every other. One class that stands apart, as setosa does among
 * the irises, is ordinary.
 */
export function leakNotes(config: Config, features: Column[], response: string, labelled: LabelledRows): Note[] {
  const { rows, y, classes, cache } = labelled;
  const members = once(() => bucketed(rows, y, classes.length).filter(({ length }) => length >= FEWEST_ROWS));
  const aucs = cache.of(leastAuc, () => new WeakMap<Column, number>());
  const leaks = features
    .map((column) => ({ name: column.name, auc: remembered(aucs, column, () => leastAuc(column, members())) }))
    .filter(({ auc }) => auc > LEAK_AUC);
  if (leaks.length === 0) return [];
  const names = leaks.map(({ name }) => name);
  const phrases = leaks.map(({ name, auc }) => `${shortened(name)} (AUC ${auc.toFixed(3)})`);
  const verb = leaks.length > 1 ? 'each predict' : 'alone predicts';
  return [
    {
      code: 'leak',
      columns: names,
      severity: 'warning',
      message: `${listed(phrases)} ${verb} ${shortened(response)} almost perfectly. Leave out a column that is known only after the outcome.`,
      place: { file: 'config', path: ['features'] },
      fixes: leaks.length < features.length ? [leaveOut(config, names)] : undefined,
    },
  ];
}

/** The least AUC over pairs of classes; exact only where it is high enough for the note. */
function leastAuc(column: Column, members: Int32Array[]): number {
  if (members.length < 2) return 0.5;
  if (column.type === 'categorical') return categoryAuc(column, members);
  const screened = numberAuc(
    column.values,
    members.map((rows) => spaced(rows, SCREEN.rows)),
  );
  return screened > SCREEN.auc ? numberAuc(column.values, members) : screened;
}

/** On the filled cells. Classes are ranked by their medians, and the hardest pair is taken from the neighbours. */
function numberAuc(values: Float64Array, members: Int32Array[]): number {
  const classes = members.map((rows) => {
    const held = new Float64Array(rows.length);
    let count = 0;
    for (const row of rows) if (!Number.isNaN(values[row])) held[count++] = values[row];
    return held.subarray(0, count).sort();
  });
  if (classes.some(({ length }, k) => length < FEWEST_ROWS || 2 * length < members[k].length)) return 0.5;
  classes.sort((a, b) => a[a.length >> 1] - b[b.length >> 1]);
  return Math.min(...classes.slice(1).map((upper, k) => shareAbove(upper, classes[k])));
}

/** Mann and Whitney's share of pairs, a tie counting half, from two ascending arrays. */
function shareAbove(upper: Float64Array, lower: Float64Array): number {
  let [below, notAbove, wins] = [0, 0, 0];
  for (const value of upper) {
    while (below < lower.length && lower[below] < value) below++;
    while (notAbove < lower.length && lower[notAbove] <= value) notAbove++;
    wins += (below + notAbove) / 2;
  }
  return wins / upper.length / lower.length;
}

/** Levels are ranked by their odds between the two classes. Missing cells are a level, and the small levels one more. */
function categoryAuc(column: CategoricalColumn, members: Int32Array[]): number {
  const { codes } = column;
  const sizes = codeCounts(column, ...members);
  let slots = 1;
  const slotOf = sizes.map((size) => (size < FEWEST_ROWS ? 0 : slots++));
  const counts = members.map((rows) => {
    const tally = new Int32Array(slots);
    for (let i = 0; i < rows.length; i++) tally[slotOf[codes[rows[i]] + 1]]++;
    return tally;
  });
  let least = 1;
  for (let a = 0; a < counts.length; a++) {
    for (let b = 0; b < a && least > LEAK_AUC; b++) least = Math.min(least, tableAuc(counts[a], counts[b]));
  }
  return least;
}

function tableAuc(a: Int32Array, b: Int32Array): number {
  const share = (slot: number) => a[slot] / (a[slot] + b[slot] || 1);
  let [below, wins] = [0, 0];
  for (const slot of range(a.length).sort((s, t) => share(s) - share(t))) {
    wins += a[slot] * (below + b[slot] / 2);
    below += b[slot];
  }
  return wins / sum(a) / sum(b);
}
