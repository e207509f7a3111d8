import type { Scores } from '../metrics/scores';
import { modelOf } from '../models/fitters';
import type { Fit, Training } from '../models/model';
import type { ModelSpec } from '../models/registry';
import type { Plan } from '../plan/plan';
import { learnCodings } from '../prepare/coding';
import { classMoments, type Moments } from '../prepare/moments';
import { classesAmong } from '../prepare/row-sets';
import { selectionOf, withoutConstant } from '../prepare/selection';
import { termsOf, type Rows, type Terms } from '../prepare/terms';
import { Fault } from '../problem';
import type { Checkpoint } from '../task-context';
import { quote } from '../text/wording';
import { innerFolds } from './folds';

/** What a thread needs of the plan to fit a model. */
export type Dataset = Pick<Plan, 'features' | 'y' | 'classes' | 'positive' | 'rows' | 'validation' | 'seed'>;

export function datasetOf({ features, y, classes, positive, rows, validation, seed }: Plan): Dataset {
  return { features, y, classes, positive, rows, validation, seed };
}

export type MomentSource = (terms: Terms, checkpoint: Checkpoint) => Moments[];

/** These rows as a model sees them, without the classes that they lack. `moments` may save a pass over them. */
export function trainingOn(dataset: Dataset, rows: Int32Array, moments?: MomentSource): Training {
  const present = classesAmong(dataset, rows);
  const classes = present.map((k) => dataset.classes[k]);
  if (present.length < 2) {
    const message = `The validation leaves training rows that are all ${quote(classes[0])}. Hold out rows in a way that leaves two classes to train on.`;
    throw new Fault(message, { place: { file: 'config', path: ['validation'] } });
  }
  const y = present.length === dataset.classes.length ? dataset.y : dataset.y.map((k) => present.indexOf(k));
  return {
    features: dataset.features,
    rows,
    y,
    classes,
    present,
    positive: dataset.positive,
    selection(checkpoint) {
      const terms = termsOf(learnCodings(dataset.features, rows));
      const byClass = moments ? moments(terms, checkpoint) : classMoments(terms, { ...dataset, rows }, checkpoint);
      return withoutConstant(
        selectionOf(
          terms,
          present.map((k) => byClass[k]),
        ),
      );
    },
    innerFolds: () => innerFolds({ ...dataset, y, classes }, rows),
  };
}

/** Scores rows for all of the dataset's classes. One that the training rows lack has probability 0. */
export function scorerOf(dataset: Dataset, spec: ModelSpec, fit: Fit, training: Training) {
  const score = modelOf(spec).scorer(fit, training);
  const { present } = training;
  const classes = dataset.classes.length;
  if (present.length === classes) return score;
  return (sample: Rows, checkpoint: Checkpoint): Scores => {
    const own = score(sample, checkpoint);
    const widened = (values: Float64Array, absent: number) => {
      const all = new Float64Array(sample.rows.length * classes).fill(absent);
      values.forEach(
        (value, at) => (all[Math.floor(at / present.length) * classes + present[at % present.length]] = value),
      );
      return all;
    };
    return { probabilities: widened(own.probabilities, 0), ranks: widened(own.ranks, -Infinity) };
  };
}
