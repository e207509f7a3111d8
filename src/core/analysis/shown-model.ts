import { fitShown, thresholdsFor } from '../evaluate/cross-validate';
import { shownScorer } from '../evaluate/tasks';
import { median } from '../math/quantiles';
import type { Scores } from '../models/scores';
import { MODEL_TITLES, type ModelName, type Plan } from '../plan/plan';
import type { Column } from '../table/column';
import { categoryCoding, codesOf, isUnseen, valuesOf } from '../terms/coding';
import { paced, type Pulse, type Watch } from '../watch';
import { predictionsOf, type Predictions } from './run';
import type { Trial } from './trial';

/** The results go by place among the rows scored. */
export interface NewPredictions extends Predictions {
  scores: Scores;
  /** The features whose level the training rows lack. */
  unseen(i: number): number[];
}

export interface ShownModel {
  /** Null with more than two classes. */
  threshold: number | null;
  predict(features: Column[], rows: Int32Array, pulse: Pulse): NewPredictions;
}

/** The model that scores new rows. That needs no fold's fit. */
export async function shownModel(plan: Plan, trial: Trial, name: ModelName, watch: Watch): Promise<ShownModel> {
  const { study, folds, crew, trained } = trial;
  const recipe = { name, options: plan.options[name] };
  const setup =
    trial.known(recipe)?.setup ??
    (await fitShown(study, folds, recipe, crew, paced(watch, `Fitting ${MODEL_TITLES[name]}`)));
  const fits = [{ fold: null, setting: setup.shown.setting }];
  const threshold =
    typeof plan.threshold === 'number'
      ? plan.threshold
      : (await thresholdsFor(setup, plan.threshold, fits, crew, paced(watch, 'Choosing the threshold')))[0].threshold;

  return {
    threshold: plan.positive === null ? null : threshold,
    predict(features, rows, pulse) {
      // A coding holds the median only where the training table has missing cells, so new ones are filled here.
      const filled = features.map((column, j) => {
        if (column.type === 'categorical' || !column.values.some(Number.isNaN)) return column;
        const fill = median(valuesOf(study.features[j]), trained);
        return { ...column, values: column.values.map((value) => (Number.isNaN(value) ? fill : value)) };
      });
      const categories = study.features.flatMap((column, j) =>
        column.type === 'categorical'
          ? [{ j, coding: categoryCoding(column, trained), codes: codesOf(features[j]) }]
          : [],
      );
      const scores = shownScorer(setup)({ features: filled, rows }, pulse);
      return {
        ...predictionsOf(study, scores, () => threshold),
        scores,
        unseen: (i) => categories.filter(({ coding, codes }) => isUnseen(coding, codes[rows[i]])).map(({ j }) => j),
      };
    },
  };
}
