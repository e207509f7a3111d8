import { costOf } from '../evaluate/cross-validate';
import { dot, range, sum } from '../math/vector';
import type { GaussianFit } from '../models/gaussian/gaussian';
import type { KnnFit } from '../models/knn/knn';
import { Fault } from '../problem';
import type { Answer, Question, Topic } from '../report/questions';
import { linearValues } from '../terms/design';
import { origins } from '../terms/terms';
import type { Pulse } from '../watch';
import type { Analysis } from './analysis';
import { cellRows, drawnRows, histogramOf, pointsOf, predictor } from './held-out-rows';
import { importance } from './importance';
import { confusionOn, errorRate } from './model-report';
import { extent } from './number-scale';
import { regionsOf } from './regions';
import type { Run } from './run';

type Answerer<T extends Topic> = (
  analysis: Analysis,
  run: Run,
  question: Question<T>,
  pulse: Pulse,
) => Answer<T> | Promise<Answer<T>>;

/** Scores are centred on the priors' mean of the class means, as in `predict.lda`. */
const projection: Answerer<'projection'> = ({ plan }, run, _question, pulse) => {
  const { summary } = run.outcome.description;
  if (summary.kind !== 'lda') throw new Fault('Only LDA has a projection.');
  const { terms } = (run.outcome.setup.shown as GaussianFit).selection;
  const centre = origins(terms).map(
    (origin, j) => sum(summary.means.map((mean, k) => summary.priors[k] * mean[j])) - origin,
  );
  const scores = (count: number, rows: Int32Array) => {
    const functions = range(count)
      .map((d) => summary.scaling.map((term) => term[d] ?? 0))
      .map((slopes) => Float64Array.of(-dot(slopes, centre), ...slopes));
    return linearValues(terms, functions, { features: plan.features, rows }, pulse);
  };
  if (summary.trace.length < 2) {
    const values = scores(1, run.heldOut.rows);
    const { min, max } = extent(values);
    return { histogram: histogramOf(plan, run, values, min, max) };
  }
  const rows = drawnRows(plan, run);
  const values = scores(2, rows);
  return { points: pointsOf(plan, run, rows, (_, i) => [values[2 * i], values[2 * i + 1]]) };
};

const neighbourCurve: Answerer<'neighbourCurve'> = async ({ trial }, { outcome: { setup } }, _question, pulse) => {
  if (setup.recipe.name !== 'knn') throw new Fault('Only KNN has a k.');
  const input = { ...setup, shown: setup.shown as KnnFit };
  const [curve] = await trial.crew.run(
    { task: 'neighbourCurve', input, count: 1, ...costOf(setup.study, setup.recipe).load },
    pulse,
  );
  return curve;
};

const ANSWERERS: { [T in Topic]: Answerer<T> } = {
  regions: regionsOf,
  counts: ({ plan }, run, { threshold }) => ({
    confusion: confusionOn(plan, run.heldOut.rows, predictor(plan, run, threshold)),
    trainingError: errorRate(plan, run.outcome.trained, threshold),
  }),
  cellRows: ({ plan }, run, question) => cellRows(plan, run, question),
  importance: (analysis, run, _question, pulse) => importance(analysis, run, pulse),
  projection,
  neighbourCurve,
};

export async function answer<T extends Topic>(
  analysis: Analysis,
  question: Question<T>,
  pulse: Pulse,
): Promise<Answer<T>> {
  return ANSWERERS[question.topic as T](analysis, analysis.run(question.model), question, pulse);
}
