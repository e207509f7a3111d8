import { aucDifference, aucOf, type Auc } from '../evaluate/auc';
import { spreadMargin } from '../evaluate/auc-interval';
import { costOf } from '../evaluate/cross-validate';
import { rowsByFold } from '../evaluate/folds';
import type { Refit } from '../evaluate/refit';
import { scoredRows } from '../evaluate/score-metrics';
import { sampled, shuffled } from '../math/random';
import { spaced } from '../math/vector';
import type { Fit } from '../models/model';
import { place } from '../models/scores';
import { remembered } from '../remembered';
import type { Importance } from '../report/importance';
import { stretch, type Pulse } from '../watch';
import type { Analysis } from './analysis';
import { correlatedSets } from './correlated';
import { allBut, aucsAlone, balancedSample, effortOf, onOneSplit, refitAucs, refitOf, sampledStudy } from './refits';
import { byRelevance } from './relevance';
import type { Run } from './run';
import type { Trial } from './trial';

const MOST_COLUMNS = 100;
/** In multiplications, and not in seconds, so that every computer gives the same answer. These take a few seconds. */
const REFIT_EFFORT = 1.5e10;
const SHUFFLE = { effort: 1e10, fewestRows: 500, mostRows: 10_000, mostScores: 100_000 };
/** The columns' AUCs alone are taken on about this many cells. */
const ALONE_CELLS = 200_000;

/** The model's AUC intact, and then without each set of columns. */
interface Measured extends Pick<Importance, 'method' | 'sampled'> {
  sets: number[][];
  aucs: (Auc | undefined)[];
}

async function byRefitting(trial: Trial, refit: Refit, columns: number[], pulse: Pulse): Promise<Measured> {
  const subsets = [undefined, ...columns].map((column) => allBut(refit.study, column));
  const aucs = await refitAucs(trial, refit, subsets, pulse);
  const { length } = scoredRows(refit.study, refit.folds);
  const sets = columns.map((column) => [column]);
  return { method: 'refit', sets, aucs, ...(refit.folds !== trial.rankedFolds && { sampled: length }) };
}

async function byShuffling(trial: Trial, refit: Refit, shown: Fit, columns: number[], pulse: Pulse): Promise<Measured> {
  const { study, folds, recipe } = refit;
  const classes = study.classes.length;
  const sets = correlatedSets(study.features, columns, spaced(trial.trained, 2000), pulse);
  const affordable = (SHUFFLE.effort * study.rows.length) / (effortOf(refit).score * sets.length);
  const most = Math.min(SHUFFLE.mostRows, SHUFFLE.mostScores / classes, Math.max(SHUFFLE.fewestRows, affordable));
  const scored = scoredRows(study, folds);
  const rows = balancedSample(study, scored, most);
  // The next seed, since the folds' own shuffle would pair rows by their folds.
  const donors = shuffled(sampled(scored, rows.length, study.seed + 1), study.seed + 1);

  const shuffle = { rows, donors, sets: [[], ...sets] };
  const batch = { input: { ...refit, shown, shuffle }, count: folds.count, ...costOf(study, recipe).load };
  const byFold = await trial.crew.run({ task: 'shuffleColumns', ...batch }, stretch(pulse, 0, 0.9));
  const heldOut = rowsByFold(folds, rows);
  const ranks = new Float64Array(study.y.length * classes);
  const aucs = shuffle.sets.map((_, set) => {
    byFold.forEach((bySet, fold) => bySet && place(bySet[set], heldOut[fold], ranks));
    return aucOf({ ...study, rows }, folds, ranks, () => pulse(0.9 + (0.1 * set) / sets.length), true);
  });
  return { method: 'shuffle', sets, aucs, ...(rows.length < scored.length && { sampled: rows.length }) };
}

const aloneCache = new WeakMap<Trial, Map<number, number>>();

/** By position. All models share them. */
async function knownAlone(trial: Trial, columns: number[], pulse: Pulse): Promise<Map<number, number>> {
  const known = remembered(aloneCache, trial, () => new Map<number, number>());
  if (known.size > 0) return known;
  const aucs = await aucsAlone(trial, sampledStudy(trial, ALONE_CELLS / columns.length), columns, pulse);
  columns.forEach((column, i) => known.set(column, aucs[i]));
  return known;
}

async function measure(trial: Trial, run: Run, pulse: Pulse): Promise<Importance> {
  const { features } = trial.study;
  const tried = byRelevance(trial.study, spaced(trial.trained, 3000)).slice(0, MOST_COLUMNS);
  const refit = refitOf(trial, run);
  const alone = await knownAlone(trial, tried, stretch(pulse, 0, 0.1));
  const rest = stretch(pulse, 0.1, 1);
  // Even one split is truer than shuffling, which overrates a column that several others together can replace.
  const affordable = [refit, onOneSplit(refit)].find(
    (way) => way && effortOf(way).refit * tried.length <= REFIT_EFFORT,
  );
  const { sets, aucs, ...how } = affordable
    ? await byRefitting(trial, affordable, tried, rest)
    : await byShuffling(trial, refit, run.outcome.setup.shown, tried, rest);

  const [intact, ...without] = aucs;
  const columns = sets.flatMap((set, i): Importance['columns'] => {
    if (!intact || !without[i]) return [];
    const difference = aucDifference(intact, without[i]);
    const [fall, margin] = [difference.value, spreadMargin(difference)];
    const interval = Number.isFinite(margin) ? ([fall - margin, fall + margin] as [number, number]) : undefined;
    return [{ features: set.map((j) => features[j].name), fall, interval, alone: alone.get(set[0])! }];
  });
  return { ...how, columns: columns.sort((a, b) => b.fall - a.fall), untried: features.length - tried.length };
}

const importances = new WeakMap<Run['outcome'], Importance>();

export async function importance({ trial }: Analysis, run: Run, pulse: Pulse): Promise<Importance> {
  if (!importances.has(run.outcome)) importances.set(run.outcome, await measure(trial, run, pulse));
  return importances.get(run.outcome)!;
}
