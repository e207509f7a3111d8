import { dot, range, sum } from '../math/vector';
import { fitterOf } from '../models/fitters';
import { diagnosticsOf } from '../models/registry';
import { linearValues } from '../prepare/design';
import { origins } from '../prepare/terms';
import { Fault } from '../problem';
import type { Analysis } from '../report/build/analysis';
import { groupReports } from '../report/build/group-reports';
import { confusionOn } from '../metrics/confusion';
import { errorRate } from '../metrics/sweep';
import type { Answer, Question, Topic } from '../report/questions';
import { costOf } from '../resample/cost';
import { trainingOn } from '../resample/dataset';
import { finalRows } from '../resample/setup';
import type { ThresholdedFit } from '../resample/thresholded-fit';
import type { Checkpoint } from '../task-context';
import { effectsOf } from './effects';
import { cellRows, drawnRows, histogramOf, pointsOf, predictor } from './held-out-rows';
import { importance } from './importance';
import { extent } from './number-scale';
import { regionsOf } from './regions';
import { rowReasons } from './row-reasons';
import { startingRow, whatIf } from './what-if';

type Answerer<T extends Topic> = (
  analysis: Analysis,
  thresholded: ThresholdedFit,
  question: Question<T>,
  checkpoint: Checkpoint,
) => Answer<T> | Promise<Answer<T>>;

/** Scores are centred on the priors' mean of the class means, as in `predict.lda`. */
const projection: Answerer<'projection'> = ({ plan }, thresholded, _question, checkpoint) => {
  const { setup, description } = thresholded.resampled;
  const axes = diagnosticsOf(description.summary).projection;
  const terms = fitterOf(setup.spec).terms?.(setup.finalFit);
  if (!axes || !terms) throw new Fault('This model has no projection.');
  const centre = origins(terms).map((origin, j) => sum(axes.means.map((mean, k) => axes.priors[k] * mean[j])) - origin);
  const { features } = trainingOn(setup.dataset, finalRows(setup));
  const scores = (count: number, rows: Int32Array) => {
    const functions = range(count)
      .map((d) => axes.scaling.map((term) => term[d] ?? 0))
      .map((slopes) => Float64Array.of(-dot(slopes, centre), ...slopes));
    return linearValues(terms, functions, { features, rows }, checkpoint);
  };
  if (axes.trace.length < 2) {
    const values = scores(1, thresholded.heldOut.rows);
    const { min, max } = extent(values);
    return { histogram: histogramOf(plan, thresholded, values, min, max) };
  }
  const rows = drawnRows(plan, thresholded);
  const values = scores(2, rows);
  return { points: pointsOf(plan, thresholded, rows, (_, i) => [values[2 * i], values[2 * i + 1]]) };
};

const tuningCurve: Answerer<'tuningCurve'> = async (
  { resampling },
  { resampled: { setup } },
  _question,
  checkpoint,
) => {
  const [curve] = await resampling.pool.run(
    { task: 'tuningCurve', input: setup, count: 1, ...costOf(setup.dataset, setup.spec).load },
    checkpoint,
  );
  if (!curve) throw new Fault('This model has no tuning to draw.');
  return curve;
};

const ANSWERERS: { [T in Topic]: Answerer<T> } = {
  regions: regionsOf,
  counts: ({ plan }, thresholded, { threshold }) => ({
    confusion: confusionOn(plan, thresholded.heldOut.rows, predictor(plan, thresholded, threshold)),
    trainingError: errorRate(plan, thresholded.resampled.trained, threshold),
  }),
  cellRows: ({ plan }, thresholded, question) => cellRows(plan, thresholded, question),
  rowReasons,
  importance: (analysis, thresholded, _question, checkpoint) => importance(analysis, thresholded, checkpoint),
  effects: (analysis, { resampled }, { feature }, checkpoint) => effectsOf(analysis, resampled, feature, checkpoint),
  startingRow,
  whatIf,
  groups: ({ plan, resampling }, thresholded, { threshold }) =>
    groupReports(plan, resampling, thresholded.resampled, predictor(plan, thresholded, threshold)),
  projection,
  tuningCurve,
};

export async function answer<T extends Topic>(
  analysis: Analysis,
  question: Question<T>,
  checkpoint: Checkpoint,
): Promise<Answer<T>> {
  return ANSWERERS[question.topic as T](analysis, analysis.thresholded(question.model), question, checkpoint);
}
