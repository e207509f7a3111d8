// The second test of a table that seems to be in time order. Its figure is the one that `time` validation would give.
import { aucInterval, aucVariance } from '../evaluate/auc-interval';
import type { Auc } from '../evaluate/auc';
import type { Crew } from '../evaluate/crew';
import { costOf, crossValidate } from '../evaluate/cross-validate';
import { classCounts, foldsOf, splitRows, type Folds } from '../evaluate/folds';
import { studyOf, type Study } from '../evaluate/study';
import type { Recipe } from '../models/registry';
import { setTo } from '../plan/names';
import { MODEL_TITLES, type Plan } from '../plan/plan';
import { Fault, type Note } from '../problem';
import { fixed } from '../report/format';
import type { LaterRows, ModelReport } from '../report/report';
import type { Pulse } from '../watch';
import { counted, listed } from '../wording';

export interface LaterTest {
  study: Study;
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
  return { study: studyOf(timed), folds, rows: test.length, column: validation.orderedBy };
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
  { study, folds, rows, column }: LaterTest,
  recipe: Recipe,
  random: RandomFigure,
  crew: Crew,
  pulse: Pulse,
): Promise<LaterRows | undefined> {
  try {
    const { heldOut: scores } = await crossValidate(study, folds, recipe, crew, pulse);
    const input = { study, ranked: { scores, folds } };
    const [auc] = await crew.run({ task: 'auc', input, count: 1, ...costOf(study, recipe).load }, () => pulse(1));
    return auc && { roc_auc: auc.value, interval: aucInterval(auc), rows, column, worse: isClearlyWorse(auc, random) };
  } catch (error) {
    if (error instanceof Fault) return undefined;
    throw error;
  }
}

export function orderNotes(models: ModelReport[]): Note[] {
  const worse = models.flatMap((model) =>
    model.status === 'ok' && model.laterRows?.worse ? { ...model, later: model.laterRows } : [],
  );
  if (worse.length === 0) return [];
  const { rows, column } = worse[0].later;
  const falls = worse.map(
    ({ name, metrics, later }) =>
      `from ${fixed(metrics.roc_auc, 2)} to ${fixed(later.roc_auc, 2)} for ${MODEL_TITLES[name]}`,
  );
  const tested = column ? `the latest ${counted(rows, 'row')} by ${column}` : `the file's last ${counted(rows, 'row')}`;
  const meaning = column
    ? 'Rows held out at random flatter a model that will predict the future.'
    : 'If the file is in time order, rows held out at random flatter a model that will predict the future.';
  return [
    {
      code: 'order',
      severity: 'warning',
      message: `Trained on the earlier rows and tested on ${tested}, AUC falls ${listed(falls, 3)}. ${meaning}`,
      fixes: [
        setTo('Test on the latest rows', ['validation'], { method: 'time', ...(column && { column }) }),
        setTo('The order does not matter', ['validation', 'checkOrder'], false),
      ],
    },
  ];
}
