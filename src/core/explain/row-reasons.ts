// The reasons that the panel shows: for held-out rows, and for the row of a what-if.
import { sum } from '../math/vector';
import { Fault } from '../problem';
import { explainer, type ExplainedModel } from '../reasons/explainer';
import { kindRefusal, type Reason } from '../reasons/reason';
import { reasonFinder } from '../reasons/reasons';
import { remembered } from '../remembered';
import type { Analysis } from '../report/build/analysis';
import type { Question, RowFilter } from '../report/questions';
import type { ScoreSteps } from '../report/what-if';
import { costOf } from '../resample/cost';
import type { ThresholdedFit } from '../resample/thresholded-fit';
import type { Column } from '../table/column';
import type { Checkpoint } from '../task-context';
import { predictor } from './held-out-rows';
import { rowFilter } from './row-filter';

const MOST_STEPS = 5;

/** A fold of up to so many rows is explained whole. The reasons of more rows than this, asked at once, are not kept. */
const MOST_KEPT = 5000;

const keptReasons = new WeakMap<ThresholdedFit['resampled'], Map<number, Reason[]>>();

/**
 * The reasons of the scored rows that pass, each by the fit that gave it its probability. The final fit has seen the row,
 * and would explain a mistake away. No fold's fit is kept, so the folds of rows not yet explained are fitted again.
 */
async function heldOutReasons(
  { plan, resampling }: Analysis,
  { resampled }: ThresholdedFit,
  passes: (row: number) => boolean,
  checkpoint: Checkpoint,
): Promise<[row: number, reasons: Reason[]][]> {
  const { setup } = resampled;
  const refusal = kindRefusal(setup.spec.name);
  if (refusal) throw new Fault(refusal);
  const kept = remembered(keptReasons, resampled, () => new Map<number, Reason[]>());
  const asked = resampling.scored.filter(passes);
  const lacking = asked.filter((row) => !kept.has(row));
  const parts = [...new Set(lacking.map((row) => setup.folds.of[row]))].map((fold) => {
    const isOwn = (row: number) => setup.folds.of[row] === fold;
    const all = resampling.scored.filter(isOwn);
    return { fold, rows: all.length <= MOST_KEPT ? all : lacking.filter(isOwn) };
  });
  const input = { ...setup, derivation: plan.derivation, parts };
  const batch = { input, count: parts.length, ...costOf(setup.dataset, setup.spec).load };
  const found = parts.length > 0 ? await resampling.pool.run({ task: 'foldReasons', ...batch }, checkpoint) : [];
  const fresh = new Map<number, Reason[]>();
  parts.forEach(({ rows }, p) => {
    const store = rows.length <= MOST_KEPT ? kept : fresh;
    rows.forEach((row, i) => store.set(row, found[p][i]));
  });
  return Array.from(asked, (row) => [row, kept.get(row) ?? fresh.get(row)!]);
}

export async function rowReasons(
  analysis: Analysis,
  thresholded: ThresholdedFit,
  question: Question<'rowReasons'>,
  checkpoint: Checkpoint,
): Promise<[line: number, reasons: Reason[]][]> {
  const { lines } = analysis.plan;
  const asked = new Set(question.lines);
  const found = await heldOutReasons(analysis, thresholded, (row) => asked.has(lines[row]), checkpoint);
  return found.map(([row, reasons]) => [lines[row], reasons]);
}

/** By row, for all of one cell of the matrix or one leaf. */
export async function cellReasons(
  analysis: Analysis,
  thresholded: ThresholdedFit,
  cell: RowFilter,
  checkpoint: Checkpoint,
) {
  const { plan } = analysis;
  const passes = rowFilter(plan, thresholded, cell, predictor(plan, thresholded, cell.threshold));
  return new Map(await heldOutReasons(analysis, thresholded, passes, checkpoint));
}

/** From the base to one row's score. Undefined for a model that gives no reasons, or a row so far out that they overflow. */
export function scoreSteps(
  model: ExplainedModel,
  features: Column[],
  row: number,
  checkpoint: Checkpoint,
): ScoreSteps | undefined {
  if (!model.reasons) return undefined;
  const [breakdown] = explainer(model, features)(Int32Array.of(row), checkpoint);
  const { towards, scale, base, contributions } = breakdown;
  if (!Number.isFinite(sum(contributions))) return undefined;
  const reasons = reasonFinder(model, features)(breakdown, row, MOST_STEPS);
  const rest = sum(contributions) - sum(reasons.map(({ contribution }) => contribution));
  const others = features.length - sum(reasons.map(({ related }) => 1 + related.length));
  return { towards, scale, base, reasons, others: { columns: others, contribution: rest } };
}
