import { sharedFloats } from '../math/shared-arrays';
import { range } from '../math/vector';
import type { Scores } from '../metrics/scores';
import type { ThresholdRule } from '../metrics/threshold-rule';
import { fitterOf } from '../models/fitters';
import type { Fit, FitRecord } from '../models/model';
import type { ModelSpec } from '../models/registry';
import { BLOCK_ROWS } from '../prepare/block';
import { mergedByClass } from '../prepare/moments';
import { splitRows, type Folds } from '../prepare/row-sets';
import type { Rows } from '../prepare/terms';
import { Cache } from '../remembered';
import { subProgress, type Checkpoint } from '../task-context';
import { costOf, sizeOf } from './cost';
import { trainingOn, type Dataset } from './dataset';
import { momentPlan, type FoldMoments } from './fold-moments';
import { addedByFold, rowChunks } from './row-chunks';
import { withoutMoments, type FittedSetup, type Setup } from './setup';
import type { TaskInput, TaskPool } from './task-pool';

/** A model fitted on every fold. */
export interface Validated {
  setup: FittedSetup;
  /** One for each fold. */
  fits: FitRecord[];
  /** By table row. */
  heldOut: Scores;
  /** The final fit's probabilities on its own rows, where the same sweep gave them. */
  trained?: Float64Array;
}

function emptyScores(rows: number, classes: number): Scores {
  return { probabilities: sharedFloats(rows * classes), ranks: sharedFloats(rows * classes) };
}

/** Scores rows with the final fit, by table row; `length` is their table's. */
export async function scoreFinal(
  setup: FittedSetup,
  sample: Rows,
  length: number,
  pool: TaskPool,
  checkpoint: Checkpoint,
) {
  const { load } = costOf(setup.dataset, setup.spec);
  const out = emptyScores(length, setup.dataset.classes.length);
  // Each part makes the model anew, which few rows do not repay.
  const parts = load.heavy ? Math.min(pool.threads, Math.ceil(sample.rows.length / BLOCK_ROWS)) : 1;
  const input = { ...withoutMoments(setup), sample, parts, out };
  await pool.run({ task: 'score', input, count: parts, ...load }, checkpoint);
  return out;
}

export function thresholdsFor(
  { dataset, folds, spec }: Setup,
  rule: ThresholdRule,
  fits: TaskInput<'tuneThreshold'>['fits'],
  pool: TaskPool,
  checkpoint: Checkpoint,
) {
  const input = { dataset, folds, spec, rule, fits };
  return pool.run({ task: 'tuneThreshold', input, count: fits.length, ...costOf(dataset, spec).load }, checkpoint);
}

async function foldMomentsOf(
  dataset: Dataset,
  folds: Folds,
  spec: ModelSpec,
  pool: TaskPool,
  checkpoint: Checkpoint,
): Promise<FoldMoments | undefined> {
  const plan = momentPlan(dataset, folds);
  const parts = plan ? rowChunks(plan.complete, dataset.features.length) : [];
  if (!plan || parts.length === 0) return undefined;
  const input = { dataset, folds, terms: plan.terms, parts };
  const byPart = await pool.run(
    { task: 'foldMoments', input, count: parts.length, ...costOf(dataset, spec).load },
    checkpoint,
  );
  const byFold = range(folds.count).map((fold) => mergedByClass(byPart.map((part) => part[fold])));
  return { terms: plan.terms, incomplete: plan.incomplete, parts: byFold };
}

/** The same on any number of threads, since the order of a sum decides its last digits. */
const ROUND_PARTS = 8;

/** The final fit with its passes shared among threads, where the model can do that. */
async function fitInRounds(setup: Setup, pool: TaskPool, checkpoint: Checkpoint) {
  const { dataset, spec } = setup;
  const { rounds } = fitterOf(spec);
  if (!rounds?.suits(sizeOf(dataset), spec.options)) return undefined;
  const { load } = costOf(dataset, spec);
  const waiting = () => checkpoint(0);
  let [fit] = await pool.run({ task: 'firstRound', input: setup, count: 1, ...load }, waiting);
  while (fit) {
    const input = { ...withoutMoments(setup), fit, parts: ROUND_PARTS };
    const parts: unknown[] = await pool.run({ task: 'roundPass', input, count: ROUND_PARTS, ...load }, waiting);
    const next = rounds.next(fit, parts, waiting);
    if (next?.done) return next.fit;
    fit = next?.fit;
  }
  return undefined;
}

/** `cache` keeps the folds' moments for the next model on the same dataset. */
export async function fitFinal(
  dataset: Dataset,
  folds: Folds,
  spec: ModelSpec,
  pool: TaskPool,
  checkpoint: Checkpoint,
  cache = new Cache(),
): Promise<FittedSetup> {
  const moments = fitterOf(spec).usesMoments
    ? await cache.ofAsync(folds, () => foldMomentsOf(dataset, folds, spec, pool, checkpoint))
    : undefined;
  const input = { dataset, folds, spec, moments };
  const batch = { task: 'fitFinal' as const, input, count: 1, ...costOf(dataset, spec).load };
  const finalFit = (await fitInRounds(input, pool, checkpoint)) ?? (await pool.run(batch, checkpoint))[0];
  return { ...input, finalFit };
}

/** [fold][array], from the passes that the folds' fits can share. */
async function foldSums(setup: FittedSetup, parts: Int32Array[][], pool: TaskPool, checkpoint: Checkpoint) {
  const { dataset, folds, spec, finalFit, moments } = setup;
  const isComplete = moments?.incomplete.length === 0;
  const passes = (isComplete && fitterOf(spec).foldPasses?.(finalFit, trainingOn(dataset, dataset.rows))) || [];
  const before = range(folds.count).map((): Float64Array[] => []);
  for (const pass of passes.keys()) {
    const input = { ...withoutMoments(setup), pass, before, parts };
    const batch = { task: 'foldPass' as const, input, count: parts.length, ...costOf(dataset, spec).load };
    const byPart = await pool.run(batch, subProgress(checkpoint, pass / passes.length, (pass + 1) / passes.length));
    byPart.reduce(addedByFold).forEach((sums, fold) => before[fold].push(...sums));
  }
  return before;
}

/** Makes the final fit, and scores each fold's rows with a model fitted without them. */
export async function crossValidate(
  dataset: Dataset,
  folds: Folds,
  spec: ModelSpec,
  pool: TaskPool,
  checkpoint: Checkpoint,
  cache?: Cache,
): Promise<Validated> {
  const { fit, score, load } = costOf(dataset, spec);
  const fitShare = fit / (fit + score / folds.count);
  if (folds.count > 1 && !fitterOf(spec).usesMoments) {
    const input = { dataset, folds, spec, fitShare, out: emptyScores(dataset.y.length, dataset.classes.length) };
    const batch = { task: 'fitFinalAndHoldOut' as const, input, count: folds.count + 1, ...load };
    const [finalFit, ...fits] = await pool.run(batch, checkpoint);
    return { setup: { dataset, folds, spec, finalFit: finalFit as Fit }, fits, heldOut: input.out };
  }

  const foldsEffort = (folds.count > 1 ? folds.count * fit + score : score) / pool.threads;
  const finalShare = fit / (fit + foldsEffort);
  const setup = await fitFinal(dataset, folds, spec, pool, subProgress(checkpoint, 0, finalShare), cache);
  const rest = subProgress(checkpoint, finalShare, 1);
  if (folds.count === 1) {
    const sample = { features: dataset.features, rows: splitRows(folds, dataset.rows, 0).test };
    return {
      setup,
      fits: [setup.finalFit],
      heldOut: await scoreFinal(setup, sample, dataset.y.length, pool, rest),
    };
  }

  const out = emptyScores(dataset.y.length, dataset.classes.length);
  const parts = rowChunks(dataset.rows, dataset.features.length);
  // Shared moments mean that the fits are small enough to keep, and so to score in one sweep over the rows.
  if (setup.moments && parts.length > 1) {
    const fitting = subProgress(rest, 0, fitShare);
    const sums = await foldSums(setup, parts, pool, fitting);
    const fits = await pool.run({ task: 'fitFold', input: { ...setup, sums }, count: folds.count, ...load }, fitting);
    const trained = sharedFloats(out.probabilities.length);
    const models = fits.map(({ model }) => model);
    const input = { ...withoutMoments(setup), models, parts, out: { ...out, trained } };
    await pool.run({ task: 'scoreFolds', input, count: parts.length, ...load }, subProgress(rest, fitShare, 1));
    return { setup, fits: fits.map(({ record }) => record), heldOut: out, trained };
  }
  const fits = await pool.run(
    { task: 'holdOut', input: { ...setup, out, fitShare }, count: folds.count, ...load },
    rest,
  );
  return { setup, fits, heldOut: out };
}
