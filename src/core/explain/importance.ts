import { sampled, shuffled } from '../math/random';
import { spaced } from '../math/vector';
import { aucDifference, aucOf, type Auc } from '../metrics/auc';
import { spreadMargin } from '../metrics/auc-interval';
import { scoredRows } from '../metrics/score-metrics';
import { place } from '../metrics/scores';
import type { Fit } from '../models/model';
import { rowsByFold } from '../prepare/row-sets';
import type { Analysis } from '../report/build/analysis';
import type { Importance } from '../report/importance';
import { ALONE_ROWS, aucAlone } from '../resample/auc-alone';
import { balancedSample, sampledDataset } from '../resample/balanced-sample';
import { costOf } from '../resample/cost';
import type { Refit } from '../resample/refit';
import { allBut, effortOf, onOneSplit, refitAucs, refitOf } from '../resample/refits';
import { relevantFirst } from '../resample/relevant-first';
import type { Resampling } from '../resample/resampling';
import type { ThresholdedFit } from '../resample/thresholded-fit';
import { subProgress, type Checkpoint } from '../task-context';
import { correlatedSets } from './correlated';

const MOST_COLUMNS = 100;
/** In multiplications, and not in seconds, so that every computer gives the same answer. These take a few seconds. */
const REFIT_EFFORT = 1.5e10;
const SHUFFLE = { effort: 1e10, fewestRows: 500, mostRows: 10_000, mostScores: 100_000 };

/** The model's AUC intact, and then without each set of columns. */
interface Measured extends Pick<Importance, 'method' | 'sampled'> {
  sets: number[][];
  aucs: (Auc | undefined)[];
}

async function byRefitting(
  resampling: Resampling,
  refit: Refit,
  columns: number[],
  checkpoint: Checkpoint,
): Promise<Measured> {
  const subsets = [undefined, ...columns].map((column) => allBut(refit.dataset, column));
  const aucs = await refitAucs(resampling, refit, subsets, checkpoint);
  const { length } = scoredRows(refit.dataset, refit.folds);
  const sets = columns.map((column) => [column]);
  return { method: 'refit', sets, aucs, ...(refit.folds !== resampling.rankedFolds && { sampled: length }) };
}

async function byShuffling(
  resampling: Resampling,
  refit: Refit,
  finalFit: Fit,
  columns: number[],
  checkpoint: Checkpoint,
): Promise<Measured> {
  const { dataset, folds, spec } = refit;
  const classes = dataset.classes.length;
  const sets = correlatedSets(dataset.features, columns, spaced(resampling.trained, 2000), checkpoint);
  const affordable = (SHUFFLE.effort * dataset.rows.length) / (effortOf(refit).score * sets.length);
  const most = Math.min(SHUFFLE.mostRows, SHUFFLE.mostScores / classes, Math.max(SHUFFLE.fewestRows, affordable));
  const scored = scoredRows(dataset, folds);
  const rows = balancedSample(dataset, scored, most);
  // The next seed, since the folds' own shuffle would pair rows by their folds.
  const donors = shuffled(sampled(scored, rows.length, dataset.seed + 1), dataset.seed + 1);

  const shuffle = { rows, donors, sets: [[], ...sets] };
  const batch = { input: { ...refit, finalFit, shuffle }, count: folds.count, ...costOf(dataset, spec).load };
  const byFold = await resampling.pool.run({ task: 'shuffleColumns', ...batch }, subProgress(checkpoint, 0, 0.9));
  const heldOut = rowsByFold(folds, rows);
  const ranks = new Float64Array(dataset.y.length * classes);
  const aucs = shuffle.sets.map((_, set) => {
    byFold.forEach((bySet, fold) => bySet && place(bySet[set], heldOut[fold], ranks));
    return aucOf({ ...dataset, rows }, folds, ranks, () => checkpoint(0.9 + (0.1 * set) / sets.length), true);
  });
  return { method: 'shuffle', sets, aucs, ...(rows.length < scored.length && { sampled: rows.length }) };
}

/** By position. All models share them. */
function knownAlone(resampling: Resampling, columns: number[], checkpoint: Checkpoint): Map<number, number> {
  return resampling.cache.of(knownAlone, () => {
    const alone = aucAlone(sampledDataset(resampling, ALONE_ROWS), resampling.rankedFolds);
    const { features } = resampling.dataset;
    return new Map(columns.map((column, i) => (checkpoint(i / columns.length), [column, alone(features[column])])));
  });
}

async function measure(
  resampling: Resampling,
  thresholded: ThresholdedFit,
  checkpoint: Checkpoint,
): Promise<Importance> {
  const { features } = resampling.dataset;
  const tried = relevantFirst(resampling).slice(0, MOST_COLUMNS);
  const refit = refitOf(resampling, thresholded);
  const alone = knownAlone(resampling, tried, subProgress(checkpoint, 0, 0.1));
  const rest = subProgress(checkpoint, 0.1, 1);
  // Even one split is truer than shuffling, which overrates a column that several others together can replace.
  const affordable = [refit, onOneSplit(refit)].find(
    (way) => way && effortOf(way).refit * tried.length <= REFIT_EFFORT,
  );
  const { sets, aucs, ...how } = affordable
    ? await byRefitting(resampling, affordable, tried, rest)
    : await byShuffling(resampling, refit, thresholded.resampled.setup.finalFit, tried, rest);

  const [intact, ...without] = aucs;
  const columns = sets.flatMap((set, i): Importance['columns'] => {
    if (!intact || !without[i]) return [];
    const difference = aucDifference(intact, without[i]);
    // A model with nothing left to go by can score below 0.5, but it cannot lose more skill than it had.
    const fall = Math.min(difference.value, Math.max(0, intact.value - 0.5));
    const margin = spreadMargin(difference);
    const interval = Number.isFinite(margin) ? ([fall - margin, fall + margin] as [number, number]) : undefined;
    return [{ features: set.map((j) => features[j].name), fall, interval, alone: alone.get(set[0])! }];
  });
  return { ...how, columns: columns.sort((a, b) => b.fall - a.fall), untried: features.length - tried.length };
}

export async function importance(
  { resampling }: Analysis,
  thresholded: ThresholdedFit,
  checkpoint: Checkpoint,
): Promise<Importance> {
  return thresholded.resampled.cache.ofAsync(measure, () => measure(resampling, thresholded, checkpoint));
}
