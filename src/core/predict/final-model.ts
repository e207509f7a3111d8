import { median } from '../math/quantiles';
import type { Scores } from '../metrics/scores';
import { MODEL_TITLES, type ModelName } from '../models/registry';
import type { Plan } from '../plan/plan';
import { categoryCoding, codesOf, isUnseen, valuesOf } from '../prepare/coding';
import { fitShown, thresholdsFor } from '../resample/cross-validate';
import type { Resampling } from '../resample/resampling';
import { shownScorer } from '../resample/tasks';
import { predictionsOf, type Predictions } from '../resample/thresholded-fit';
import type { Column } from '../table/column';
import { paced, type Checkpoint, type TaskContext } from '../task-context';

/** The results go by place among the rows scored. */
export interface NewPredictions extends Predictions {
  scores: Scores;
  /** The features whose level the training rows lack. */
  unseen(i: number): number[];
}

export interface ShownModel {
  /** Null with more than two classes. */
  threshold: number | null;
  predict(features: Column[], rows: Int32Array, checkpoint: Checkpoint): NewPredictions;
}

/** The model that scores new rows. That needs no fold's fit. */
export async function shownModel(
  plan: Plan,
  resampling: Resampling,
  name: ModelName,
  context: TaskContext,
): Promise<ShownModel> {
  const { dataset, folds, pool, trained } = resampling;
  const spec = { name, options: plan.options[name] };
  const setup =
    resampling.known(spec)?.setup ??
    (await fitShown(dataset, folds, spec, pool, paced(context, `Fitting ${MODEL_TITLES[name]}`)));
  const fits = [{ fold: null, setting: setup.shown.setting }];
  const threshold =
    typeof plan.threshold === 'number'
      ? plan.threshold
      : (await thresholdsFor(setup, plan.threshold, fits, pool, paced(context, 'Choosing the threshold')))[0].threshold;

  return {
    threshold: plan.positive === null ? null : threshold,
    predict(features, rows, checkpoint) {
      // A coding holds the median only where the training table has missing cells, so new ones are filled here.
      const filled = features.map((column, j) => {
        if (column.type === 'categorical' || !column.values.some(Number.isNaN)) return column;
        const fill = median(valuesOf(dataset.features[j]), trained);
        return { ...column, values: column.values.map((value) => (Number.isNaN(value) ? fill : value)) };
      });
      const categories = dataset.features.flatMap((column, j) =>
        column.type === 'categorical'
          ? [{ j, coding: categoryCoding(column, trained), codes: codesOf(features[j]) }]
          : [],
      );
      const scores = shownScorer(setup)({ features: filled, rows }, checkpoint);
      return {
        ...predictionsOf(dataset, scores, () => threshold),
        scores,
        unseen: (i) => categories.filter(({ coding, codes }) => isUnseen(coding, codes[rows[i]])).map(({ j }) => j),
      };
    },
  };
}
