// "The top N" of a scored file: how it is asked for, and which rows it holds.
import type { Scores } from '../metrics/scores';
import { highest, rowsInShare } from '../metrics/top-rows';
import { Fault } from '../problem';
import type { TopList } from '../report/scoring';
import { caseKey } from '../table/text';
import { listed, quote } from '../text/wording';

/** How many rows to keep, and the `class` to rank them by, if not the positive one. */
export type Top = ({ rows: number } | { share: number }) & { class?: string };

export const TOP_FORMS = 'a whole number of rows above 0, such as 1000, or a percentage, such as 10%';

/** 1000, 1,000, 1 000 or 2.5%. Undefined for anything else, such as 0 or 1.000, whose point has two readings. */
export function parseTop(typed: string): Top | undefined {
  const text = typed.trim();
  if (/^(\d+|[1-9]\d{0,2}([,\s_'’]\d{3})+)$/.test(text)) {
    const rows = Math.min(Number(text.replace(/\D/g, '')), Number.MAX_SAFE_INTEGER);
    return rows > 0 ? { rows } : undefined;
  }
  const percentage = Number(/^(\d*[.,]?\d+)\s*%$/.exec(text)?.[1].replace(',', '.'));
  return percentage > 0 && percentage <= 100 ? { share: Number((percentage / 100).toPrecision(12)) } : undefined;
}

/** How many of a file's `rows` are kept. */
export const rowsKept = (top: Top, rows: number) =>
  Math.min(rows, 'rows' in top ? top.rows : rowsInShare(top.share, rows));

/** The index of the class to rank by. The editor asks for it, so only the command line meets these faults. */
export function rankedClass({ classes, positive }: { classes: string[]; positive: number | null }, top: Top): number {
  const choices = listed(classes.map(quote), 12);
  const label = top.class;
  if (label === undefined) {
    if (positive !== null) return positive;
    throw new Fault(
      `The top rows are the likeliest of one class, and this model has ${choices}. Name one with --class.`,
    );
  }
  const k = classes.includes(label) ? classes.indexOf(label) : classes.map(caseKey).indexOf(caseKey(label));
  if (k < 0) throw new Fault(`${quote(label)} is not one of the model's classes, which are ${choices}.`);
  return k;
}

/** The rows likeliest to be class `k`, best first. `y` holds the rows' own classes, where the file has them. */
export function topList(
  classes: string[],
  { probabilities, ranks }: Scores,
  k: number,
  top: Top,
  y: Int32Array | undefined,
): { order: Int32Array; list: TopList } {
  const scores = new Float64Array(ranks.length / classes.length).map((_, row) => ranks[row * classes.length + k]);
  const { order, tie } = highest(scores, rowsKept(top, scores.length));
  const probabilityAt = (place: number) => probabilities[order.at(place)! * classes.length + k];
  const list: TopList = {
    class: classes[k],
    rows: order.length,
    probabilities: [probabilityAt(-1), probabilityAt(0)],
    tie,
  };
  if (!y) return { order, list };

  const known = (codes: Int32Array) => codes.filter((code) => code >= 0 && code < classes.length);
  const sought = (codes: Int32Array) => codes.filter((code) => code === k).length;
  const [all, kept] = [known(y), known(order.map((row) => y[row]))];
  const positives = sought(all);
  const hits = { rows: kept.length, found: sought(kept), chance: (kept.length * positives) / all.length, positives };
  return { order, list: kept.length > 0 ? { ...list, hits } : list };
}
