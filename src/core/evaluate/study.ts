import type { Fit, Training } from '../models/model';
import { modelOf, type Recipe } from '../models/registry';
import type { Scores } from '../models/scores';
import type { Plan } from '../plan/plan';
import { Fault } from '../problem';
import { learnCodings } from '../terms/coding';
import { classMoments, type Moments } from '../terms/moments';
import { selectionOf, withoutConstant } from '../terms/selection';
import { termsOf, type Rows, type Terms } from '../terms/terms';
import type { Pulse } from '../watch';
import { quote } from '../wording';
import { classesAmong, innerFolds } from './folds';

/** What a thread needs of the plan to fit a model. */
export type Study = Pick<Plan, 'features' | 'y' | 'classes' | 'positive' | 'rows' | 'validation' | 'seed'>;

export function studyOf({ features, y, classes, positive, rows, validation, seed }: Plan): Study {
  return { features, y, classes, positive, rows, validation, seed };
}

export type MomentSource = (terms: Terms, pulse: Pulse) => Moments[];

/** These rows as a model sees them, without the classes that they lack. `moments` may save a pass over them. */
export function trainingOn(study: Study, rows: Int32Array, moments?: MomentSource): Training {
  const present = classesAmong(study, rows);
  const classes = present.map((k) => study.classes[k]);
  if (present.length < 2) {
    const message = `The validation leaves training rows that are all ${quote(classes[0])}. Hold out rows in a way that leaves two classes to train on.`;
    throw new Fault(message, { place: { file: 'config', path: ['validation'] } });
  }
  const y = present.length === study.classes.length ? study.y : study.y.map((k) => present.indexOf(k));
  return {
    features: study.features,
    rows,
    y,
    classes,
    present,
    positive: study.positive,
    selection(pulse) {
      const terms = termsOf(learnCodings(study.features, rows));
      const byClass = moments ? moments(terms, pulse) : classMoments(terms, { ...study, rows }, pulse);
      return withoutConstant(
        selectionOf(
          terms,
          present.map((k) => byClass[k]),
        ),
      );
    },
    innerFolds: () => innerFolds({ ...study, y, classes }, rows),
  };
}

/** Scores rows for all of the study's classes. One that the training rows lack has probability 0. */
export function scorerOf(study: Study, recipe: Recipe, fit: Fit, training: Training) {
  const score = modelOf(recipe).scorer(fit, training);
  const { present } = training;
  const classes = study.classes.length;
  if (present.length === classes) return score;
  return (sample: Rows, pulse: Pulse): Scores => {
    const own = score(sample, pulse);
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
