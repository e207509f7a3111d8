import { range, sharedFloats, sum } from '../math/vector';
import type { Fit } from '../models/model';
import { modelOf, type Recipe } from '../models/registry';
import type { Scores } from '../models/scores';
import { MODEL_TITLES, type ThresholdRule } from '../plan/plan';
import { Fault } from '../problem';
import { MOST_LEVELS } from '../terms/coding';
import { mergedByClass } from '../terms/moments';
import type { Rows } from '../terms/terms';
import { stretch, type Pulse } from '../watch';
import { counted } from '../wording';
import type { Batch, Crew, TaskInput } from './crew';
import { momentPlan, type FoldMoments } from './fold-moments';
import { splitRows, stretchesOf, type Folds } from './folds';
import type { Study } from './study';
import type { Setup } from './tasks';

/** A model fitted on every fold. */
export interface Validated {
  setup: Setup & { shown: Fit };
  /** Each fold's setting and remarks. */
  fits: Fit[];
  /** By table row. */
  heldOut: Scores;
}

const MEMORY_LIMIT = 4 * 2 ** 30;
/** About as many multiplications as take 50 ms. */
const HEAVY = 2e8;

/** What fitting this model costs. It fails here if one fit would pass the memory limit. */
export function costOf({ features, rows, classes, y }: Study, recipe: Recipe) {
  const terms = sum(
    features.map((column) =>
      column.type === 'numeric' ? 1 : Math.min(MOST_LEVELS, column.levels.length + +(column.missing > 0)) - 1,
    ),
  );
  const size = { rows: rows.length, features: features.length, terms, classes: classes.length };
  const model = modelOf(recipe);
  const kept = y.length * (8 * features.length + 48 * classes.length);
  const memory = model.memory(size);
  if (kept + memory > MEMORY_LIMIT) {
    throw new Fault(
      `${MODEL_TITLES[recipe.name]} would need about ${Math.ceil((kept + memory) / 2 ** 30)} GB for ${counted(rows.length, 'row')}, ` +
        `${counted(terms, 'term')} and ${classes.length} classes, and the limit is 4 GB of working memory. Use fewer features or classes.`,
    );
  }
  const effort = model.effort(size, recipe.options);
  const load: Pick<Batch, 'heavy' | 'atOnce'> = {
    heavy: effort.fit + effort.score > HEAVY,
    atOnce: Math.floor((MEMORY_LIMIT - kept) / memory),
  };
  return { ...effort, load };
}

function emptyScores(rows: number, classes: number): Scores {
  return { probabilities: sharedFloats(rows * classes), ranks: sharedFloats(rows * classes) };
}

/** Scores rows with the shown model, by table row; `length` is their table's. */
export async function scoreShown(setup: Validated['setup'], sample: Rows, length: number, crew: Crew, pulse: Pulse) {
  const { load } = costOf(setup.study, setup.recipe);
  const out = emptyScores(length, setup.study.classes.length);
  const parts = load.heavy ? crew.threads : 1;
  const input = { ...setup, moments: undefined, sample, parts, out };
  await crew.run({ task: 'score', input, count: parts, ...load }, pulse);
  return out;
}

export function thresholdsFor(
  { study, folds, recipe }: Setup,
  rule: ThresholdRule,
  fits: TaskInput<'tuneThreshold'>['fits'],
  crew: Crew,
  pulse: Pulse,
) {
  const input = { study, folds, recipe, rule, fits };
  return crew.run({ task: 'tuneThreshold', input, count: fits.length, ...costOf(study, recipe).load }, pulse);
}

const momentCache = new WeakMap<Folds, FoldMoments | undefined>();

async function sharedMoments(study: Study, folds: Folds, recipe: Recipe, crew: Crew, pulse: Pulse) {
  if (recipe.name === 'knn') return undefined;
  if (!momentCache.has(folds)) {
    const plan = momentPlan(study, folds);
    const parts = plan ? stretchesOf(plan.complete, study.features.length) : [];
    let shared: FoldMoments | undefined;
    if (plan && parts.length > 0) {
      const batch = {
        input: { study, folds, terms: plan.terms, parts },
        count: parts.length,
        ...costOf(study, recipe).load,
      };
      const byPart = await crew.run({ task: 'foldMoments', ...batch }, pulse);
      const byFold = range(folds.count).map((fold) => mergedByClass(byPart.map((part) => part[fold])));
      shared = { terms: plan.terms, incomplete: plan.incomplete, parts: byFold };
    }
    momentCache.set(folds, shared);
  }
  return momentCache.get(folds);
}

export async function fitShown(study: Study, folds: Folds, recipe: Recipe, crew: Crew, pulse: Pulse) {
  const input = { study, folds, recipe, moments: await sharedMoments(study, folds, recipe, crew, pulse) };
  const batch = { task: 'fitShown' as const, input, count: 1, ...costOf(study, recipe).load };
  const [shown] = await crew.run(batch, pulse);
  return { ...input, shown };
}

/** Fits the model that is shown, and scores each fold's rows with a model fitted without them. */
export async function crossValidate(
  study: Study,
  folds: Folds,
  recipe: Recipe,
  crew: Crew,
  pulse: Pulse,
): Promise<Validated> {
  const { fit, score, load } = costOf(study, recipe);
  const foldsEffort = (folds.count > 1 ? folds.count * fit + score : score) / crew.threads;
  const shownShare = fit / (fit + foldsEffort);
  const setup = await fitShown(study, folds, recipe, crew, stretch(pulse, 0, shownShare));
  const rest = stretch(pulse, shownShare, 1);
  if (folds.count === 1) {
    const sample = { features: study.features, rows: splitRows(folds, study.rows, 0).test };
    return {
      setup,
      fits: [setup.shown],
      heldOut: await scoreShown(setup, sample, study.y.length, crew, rest),
    };
  }

  const out = emptyScores(study.y.length, study.classes.length);
  const fitShare = fit / (fit + score / folds.count);
  const parts = stretchesOf(study.rows, study.features.length);
  // Shared moments mean that the fits are small enough to keep, and so to score in one sweep over the rows.
  if (setup.moments && parts.length > 1) {
    const fits = await crew.run(
      { task: 'fitFold', input: setup, count: folds.count, ...load },
      stretch(rest, 0, fitShare),
    );
    const input = { study, folds, recipe, fits, parts, out };
    await crew.run({ task: 'scoreFolds', input, count: parts.length, ...load }, stretch(rest, fitShare, 1));
    return { setup, fits: fits.map(({ fit: { setting, remarks } }) => ({ setting, remarks })), heldOut: out };
  }
  const fits = await crew.run(
    { task: 'holdOut', input: { ...setup, out, fitShare }, count: folds.count, ...load },
    rest,
  );
  return { setup, fits, heldOut: out };
}
