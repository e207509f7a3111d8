import { twoSidedNormal, twoSidedT } from '../math/distributions';
import { AUC_ROUNDING, aucDifference, type Auc } from './auc';
import { correctedError } from './auc-interval';
import { delongError } from './placements';

export interface PairedTest<Name = string> {
  a: Name;
  b: Name;
  method: 'delong' | 'corrected-t' | 'mcnemar';
  /** a − b: in AUC, or in accuracy for McNemar's test. */
  difference: number;
  p: number;
  pAdjusted: number;
}

interface Contender<Name = string> {
  name: Name;
  auc?: Auc;
  /** Whether it got a held-out row right. */
  isRight(row: number): boolean;
}

type Result = Pick<PairedTest, 'method' | 'difference' | 'p'>;

/** With the continuity correction, as in R's `mcnemar.test`. */
function mcnemar(a: Contender, b: Contender, rows: Int32Array): Result {
  let lead = 0;
  let disagreements = 0;
  for (const row of rows) {
    const gap = +a.isRight(row) - +b.isRight(row);
    lead += gap;
    disagreements += Math.abs(gap);
  }
  const p = lead === 0 ? 1 : twoSidedNormal((Math.abs(lead) - 1) / Math.sqrt(disagreements));
  return { method: 'mcnemar', difference: lead / rows.length, p };
}

function pairedTest(a: Contender, b: Contender, rows: Int32Array): Result {
  const [first, second] = [a.auc, b.auc];
  if (!first || !second || (first.folds.length === 1 && !first.placements)) return mcnemar(a, b, rows);
  const { value: difference, folds, placements } = aucDifference(first, second);
  // Too few rows give no standard error, and so no evidence.
  const statistic = (error: number) => (Math.abs(difference) < AUC_ROUNDING ? 0 : difference / error || 0);
  if (placements) return { method: 'delong', difference, p: twoSidedNormal(statistic(delongError(placements))) };
  return { method: 'corrected-t', difference, p: twoSidedT(statistic(correctedError(folds)), folds.length - 1) };
}

export function holm(ps: number[]): number[] {
  const ascending = ps.toSorted((a, b) => a - b);
  return ps.map((p) =>
    Math.min(1, Math.max(...ascending.map((other, i) => (other <= p ? (ps.length - i) * other : 0)))),
  );
}

/** Tests every pair of models, in their order, on the same held-out `rows`. */
export function comparisonsOf<Name extends string>(
  contenders: Contender<Name>[],
  rows: Int32Array,
): PairedTest<Name>[] {
  const pairs = contenders.flatMap((a, i) =>
    contenders.slice(i + 1).map((b) => ({ a: a.name, b: b.name, ...pairedTest(a, b, rows) })),
  );
  const adjusted = holm(pairs.map(({ p }) => p));
  return pairs.map((pair, i) => ({ ...pair, pAdjusted: adjusted[i] }));
}
