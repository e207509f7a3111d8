import { range } from '../math/vector';
import { fitterOf } from '../models/fitters';
import type { Analysis } from '../report/build/analysis';
import { leadingModel } from '../report/ranking';
import { logOddsOf, type Regions, type RegionsChoice } from '../report/regions';
import { trainingOn } from '../resample/dataset';
import type { ThresholdedFit } from '../resample/thresholded-fit';
import type { Checkpoint } from '../task-context';
import { bestAxes } from './best-axes';
import { drawnRows, histogramOf, pointsOf } from './held-out-rows';
import { nearbyMeans } from './nearby';
import type { Scale } from './number-scale';
import { modelScale, rowScale } from './scales';
import { sliceOf } from './slice';

/** With fewer held-out rows than this, the training rows set the range of a model's axis. */
const FEW_ROWS = 30;

/**
 * The axes, by position. Those chosen before the features changed give way to the opening ones. In a comparison these
 * come from one model, the one to use or else the best, so that all share them.
 */
function axesFor({ report, resampling, thresholded }: Analysis, { x, y }: RegionsChoice): number[] {
  const { dataset, scored } = resampling;
  const names = dataset.features.map(({ name }) => name);
  const asked = [x, y].filter((name) => name !== undefined).map((name) => names.indexOf(name));
  if (x !== undefined && !asked.includes(-1)) return [...new Set(asked)];
  const { resampled } = thresholded(leadingModel(report)!.name);
  return resampled.cache.of(bestAxes, () => bestAxes(dataset, scored, resampled.heldOut.probabilities));
}

function densitiesOf({ resampled: { setup, trained } }: ThresholdedFit, axes: number[]): Regions['densities'] {
  // A design's distributions are of its model columns, which are not the axes.
  if (setup.dataset.design) return undefined;
  const normals = fitterOf(setup.spec).densities?.(setup.finalFit, axes, trainingOn(setup.dataset, trained.rows));
  return normals?.length === setup.dataset.classes.length ? normals : undefined;
}

/** From [node * classes + class] to [class][node]. The rest is summed, since 1 − p loses its digits near 1. */
function logOddsByClass(probabilities: Float64Array, classes: number): number[][] {
  return range(classes).map((k) =>
    range(probabilities.length / classes).map((node) => {
      let rest = 0;
      for (let other = 0; other < classes; other++) if (other !== k) rest += probabilities[node * classes + other];
      return Math.round(1e4 * logOddsOf(probabilities[node * classes + k], rest)) / 1e4;
    }),
  );
}

function histogramAlong(
  { plan }: Analysis,
  thresholded: ThresholdedFit,
  { axis, place, jittered = place }: Scale,
): Regions['histogram'] {
  if (axis.type !== 'numeric') return undefined;
  return histogramOf(plan, thresholded, Float64Array.from(thresholded.heldOut.rows, jittered), axis.min, axis.max);
}

export async function regionsOf(
  analysis: Analysis,
  thresholded: ThresholdedFit,
  choice: RegionsChoice,
  checkpoint: Checkpoint,
): Promise<Regions> {
  const { plan, resampling } = analysis;
  const { scored, trained } = resampling;
  const classes = plan.classes.length;
  const axes = axesFor(analysis, choice);
  const method = axes.length === plan.features.length ? 'exact' : choice.slice ? 'slice' : 'nearby';
  const steps = axes.length === 1 ? 200 : classes > 10 ? 48 : 72;
  const scales = axes.map((j, a) =>
    method === 'nearby'
      ? rowScale(plan.features[j], scored, steps, a === 1)
      : modelScale(plan.features[j], scored.length < FEW_ROWS ? trained : scored, trained, steps),
  );
  const [x, y] = [scales[0], scales.at(1)];
  // A grid's points are read as shares of their cell.
  const isGrid = scales.every(({ axis }) => axis.type === 'categorical');
  const drawn = ({ place, jittered = place }: Scale, row: number) => jittered(row);
  const rows: Omit<Regions, 'logOdds' | 'held'> = {
    method,
    x: x.axis,
    y: y?.axis,
    points: pointsOf(plan, thresholded, drawnRows(plan, thresholded, !isGrid), (row) => [
      drawn(x, row),
      y ? drawn(y, row) : 0,
    ]),
    histogram: y ? undefined : histogramAlong(analysis, thresholded, x),
  };

  if (method === 'nearby') {
    const { probabilities, support } = nearbyMeans(
      scales,
      scored,
      thresholded.resampled.heldOut.probabilities,
      classes,
      checkpoint,
    );
    const rounded = Array.from(support, (weight) => Math.round(1e3 * weight) / 1e3);
    return { ...rows, held: [], logOdds: logOddsByClass(probabilities, classes), support: rounded };
  }
  const { probabilities, held } = await sliceOf(analysis, thresholded, y ? [x.axis, y.axis] : [x.axis], checkpoint);
  return { ...rows, held, logOdds: logOddsByClass(probabilities, classes), densities: densitiesOf(thresholded, axes) };
}
