import { aucDifference } from '../evaluate/auc';
import { spreadMargin } from '../evaluate/auc-interval';
import { argMax, spaced } from '../math/vector';
import { MODEL_TITLES, type Plan } from '../plan/plan';
import type { Note } from '../problem';
import { fixed } from '../report/format';
import { stretch, type Pulse } from '../watch';
import { shortened } from '../wording';
import { allBut, aucsAlone, refitAucs, refitOf, sampledStudy } from './refits';
import { byRelevance } from './relevance';
import type { Run } from './run';
import type { Trial } from './trial';

// A model's skill is its AUC above 0.5.

/** Among fewer features, it is no surprise that one does most of the work. */
const FEWEST_FEATURES = 5;
/** A model with less skill than this is hardly too good to be true. */
const LEAST_SKILL = 0.25;
/** A column carries most of the skill when it has this share of it alone, and the model loses this share without it. */
const SHARE = { alone: 2 / 3, lost: 1 / 4 };
const CANDIDATES = 3;
const MOST_ROWS = 10_000;
/** Nobody needs to be asked whether these are known beforehand. */
const FIXED_AT_BIRTH = /^(age|sex|gender|race|ethnicity)$/i;

interface Dominant {
  name: string;
  alone: number;
  intact: number;
  without: number;
}

/** Looks at the likeliest columns alone, which is cheap, and refits the model only if one of them passes. */
async function dominantColumn(trial: Trial, run: Run, pulse: Pulse): Promise<Dominant | undefined> {
  const { auc } = run.outcome.results;
  if (!auc || auc.value - 0.5 < LEAST_SKILL) return undefined;
  const skill = auc.value - 0.5;
  const study = sampledStudy(trial, MOST_ROWS);
  const candidates = byRelevance(study, spaced(study.rows, 3000)).slice(0, CANDIDATES);
  const aucs = await aucsAlone(trial, study, candidates, stretch(pulse, 0, 0.2));
  const [column, alone] = [candidates[argMax(aucs)], Math.max(...aucs)];
  const { name } = study.features[column];
  if (alone - 0.5 < SHARE.alone * skill || FIXED_AT_BIRTH.test(name)) return undefined;

  const whole = refitOf(trial, run);
  const others = allBut(study, column);
  const rest = stretch(pulse, 0.2, 1);
  // On a sample, the intact model is refitted too, so that like is compared with like.
  const [without, intact = auc] =
    study === trial.study
      ? await refitAucs(trial, whole, [others], rest)
      : await refitAucs(trial, { ...whole, study, moments: undefined }, [others, allBut(study)], rest);
  if (!without) return undefined;
  const fall = aucDifference(intact, without);
  if (fall.value < SHARE.lost * skill || fall.value <= spreadMargin(fall)) return undefined;
  return { name, alone, intact: auc.value, without: auc.value - fall.value };
}

const found = new WeakMap<Run['outcome'], Dominant | undefined>();

/**
 * Asks about a column that carries most of a model's skill, as one that is filled in after the outcome would.
 * `excluded` is the config's `exclude`, which the fix adds to.
 */
export async function dominantNotes(
  plan: Plan,
  excluded: string[],
  trial: Trial,
  run: Run,
  pulse: Pulse,
): Promise<Note[]> {
  const moot = trial.folds.inSample || plan.notes.some(({ code }) => code === 'leak');
  if (moot || plan.features.length < FEWEST_FEATURES) return [];
  if (!found.has(run.outcome)) found.set(run.outcome, await dominantColumn(trial, run, pulse));
  const column = found.get(run.outcome);
  if (!column) return [];
  const name = shortened(column.name);
  const title = MODEL_TITLES[run.outcome.setup.recipe.name];
  const message =
    `Is ${name} known before the outcome? If not, leave it out. Alone it has an AUC of ${fixed(column.alone, 2)}, ` +
    `and without it ${title} falls from ${fixed(column.intact, 2)} to about ${fixed(column.without, 2)}.`;
  const fix = { title: `Leave out ${name}`, edits: [{ path: ['exclude'], value: [...excluded, column.name] }] };
  return [{ code: 'dominant', severity: 'info', message, fixes: [fix] }];
}
