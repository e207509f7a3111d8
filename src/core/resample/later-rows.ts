// The second test of a table that seems to be in time order. Its figure is the one that `time` validation would give.
import type { Auc } from '../metrics/auc';
import { aucInterval, aucVariance } from '../metrics/auc-interval';
import type { Interval } from '../metrics/metrics';
import type { ModelSpec } from '../models/registry';
import type { Plan } from '../plan/plan';
import { classCounts, splitRows, type Folds } from '../prepare/row-sets';
import { Fault } from '../problem';
import type { Checkpoint } from '../task-context';
import { costOf } from './cost';
import { crossValidate } from './cross-validate';
import { datasetOf, type Dataset } from './dataset';
import { foldsOf } from './folds';
import type { TaskPool } from './task-pool';

/** The same model, fitted on the earlier rows and tested on the latest. */
export interface LaterRows {
  roc_auc: number;
  interval?: Interval;
  /** How many of the latest rows were tested. */
  rows: number;
  /** The date column that orders the rows. Without one, they are in the file's order. */
  column?: string;
  /** True when this AUC is clearly below that of the random validation. */
  worse: boolean;
}

export interface LaterTest {
  dataset: Dataset;
  folds: Folds;
  rows: number;
  column?: string;
}

/** An AUC needs this many rows in each of two classes to say anything. */
const FEWEST_IN_CLASS = 5;
/** A smaller fall in AUC is not worth a warning, however sure it is. */
const LEAST_FALL = 0.03;
/** The normal deviate of a one-sided p of 0.005. */
const Z_WORSE = 2.576;

export function laterTest(plan: Plan): LaterTest | undefined {
  const validation = 'later' in plan.validation && plan.validation.later;
  if (!validation) return undefined;
  const timed = { ...plan, validation };
  const folds = foldsOf(timed);
  const { test } = splitRows(folds, plan.rows, 0);
  if (classCounts(plan, test).filter((count) => count >= FEWEST_IN_CLASS).length < 2) return undefined;
  return { dataset: datasetOf(timed), folds, rows: test.length, column: validation.orderedBy };
}

/** The model's AUC under random validation, and how many rows of each class were scored for it. */
interface RandomFigure {
  auc: Auc;
  counts: number[];
}

/** Both variances are taken at the mean of the two figures, as if they did not differ. No skill is lost below 0.5. */
function isClearlyWorse(later: Auc, { auc: random, counts }: RandomFigure): boolean {
  const reached = Math.max(0.5, later.value);
  const common = (reached + random.value) / 2;
  // Where a subject's rows count as one in the random figure, the latest rows are discounted at the same rate.
  const sizes = later.sizes.map((size, k) => Math.ceil(size * (random.sizes[k] / counts[k] || 1)));
  const error = Math.sqrt(aucVariance(common, sizes) + aucVariance(common, random.sizes));
  return random.value - reached > Math.max(LEAST_FALL, Z_WORSE * error);
}

/** Undefined where the earlier rows alone cannot be fitted. */
export async function testLaterRows(
  { dataset, folds, rows, column }: LaterTest,
  spec: ModelSpec,
  random: RandomFigure,
  pool: TaskPool,
  checkpoint: Checkpoint,
): Promise<LaterRows | undefined> {
  try {
    const { heldOut: scores } = await crossValidate(dataset, folds, spec, pool, checkpoint);
    const input = { dataset, ranked: { scores, folds } };
    const [auc] = await pool.run({ task: 'auc', input, count: 1, ...costOf(dataset, spec).load }, () => checkpoint(1));
    return auc && { roc_auc: auc.value, interval: aucInterval(auc), rows, column, worse: isClearlyWorse(auc, random) };
  } catch (error) {
    if (error instanceof Fault) return undefined;
    throw error;
  }
}
