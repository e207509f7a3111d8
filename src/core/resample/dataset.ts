import { fitterOf } from '../models/fitters';
import type { Fit, Training } from '../models/model';
import type { ModelSpec } from '../models/registry';
import type { Plan } from '../plan/plan';
import type { ProbabilityModel } from '../predict/fitted-model';
import { learnCodings } from '../prepare/coding';
import { learnExpansion, type Expansion } from '../prepare/expansion';
import { classMoments, marginalMoments, type Moments } from '../prepare/moments';
import { classesAmong } from '../prepare/row-sets';
import { isWide, selectionOf, withoutConstant } from '../prepare/selection';
import { termsOf, type Terms } from '../prepare/terms';
import { Fault } from '../problem';
import { Cache, once } from '../remembered';
import type { Column } from '../table/column';
import type { Checkpoint } from '../task-context';
import { quote } from '../text/wording';
import { innerFolds } from './folds';

/** What a thread needs of the plan to fit a model. */
export type Dataset = Pick<Plan, 'features' | 'design' | 'y' | 'classes' | 'positive' | 'rows' | 'validation' | 'seed'>;

/** A column without what is known of its reading, which every task would otherwise copy to its threads. */
function bare(column: Column): Column {
  const { name, missing } = column;
  return column.type === 'numeric' ? { type: 'numeric', name, values: column.values, missing } : column;
}

export function datasetOf({ features, design, y, classes, positive, rows, validation, seed }: Plan): Dataset {
  return { features: features.map(bare), design, y, classes, positive, rows, validation, seed };
}

export type MomentSource = (terms: Terms, checkpoint: Checkpoint) => Moments[];

/** Its features are the model columns that its own expansion makes, if it has one. */
type ExpandedTraining = Training & { expansion?: Expansion };

/** These rows as a model sees them, without the classes that they lack. `moments` may save a pass over them. */
export function trainingOn(dataset: Dataset, rows: Int32Array, moments?: MomentSource): ExpandedTraining {
  const present = classesAmong(dataset, rows);
  const classes = present.map((k) => dataset.classes[k]);
  if (present.length < 2) {
    const message = `The validation leaves training rows that are all ${quote(classes[0])}. Hold out rows in a way that leaves two classes to train on.`;
    throw new Fault(message, { place: { file: 'config', path: ['validation'] } });
  }
  const y = present.length === dataset.classes.length ? dataset.y : dataset.y.map((k) => present.indexOf(k));
  const sources = { features: dataset.features, rows, expansion: undefined };
  const { features, expansion } = dataset.design ? learnExpansion(dataset.design, sources) : sources;
  const codings = once(() => learnCodings(features, rows));
  return {
    features,
    expansion,
    rows,
    y,
    classes,
    present,
    positive: dataset.positive,
    seed: dataset.seed,
    codings,
    moments(checkpoint) {
      const sample = { ...dataset, features, rows };
      const varying = (terms: Terms, byClass: Moments[]) =>
        withoutConstant(
          selectionOf(
            terms,
            present.map((k) => byClass[k]),
          ),
        );
      let terms = termsOf(codings());
      if (terms.list.length >= rows.length) {
        const alone = varying(terms, classMoments(terms, sample, checkpoint, marginalMoments));
        if (isWide(alone)) return alone;
        terms = alone.terms;
      }
      return varying(terms, moments ? moments(terms, checkpoint) : classMoments(terms, sample, checkpoint));
    },
    innerFolds: () => innerFolds({ ...dataset, y, classes }, rows),
    cache: new Cache(),
  };
}

/** The model that a fit on these training rows makes. */
export function modelFrom(
  { classes }: Dataset,
  { name }: ModelSpec,
  fit: Fit,
  training: ExpandedTraining,
  checkpoint: Checkpoint,
): ProbabilityModel {
  const parameters = fitterOf({ name }).parameters(fit, training, () => checkpoint(0));
  const { present, expansion } = training;
  return { name, classes, present, ...(expansion && { expansion }), codings: fit.codings, parameters };
}
