// Rows of the benchmark that set one model's cross-validation against one rival's, on the same folds.
//   work    the row's name
//   table   gives the path of a CSV whose response is `y`
//   model   ours, with `config` laid over the defaults
//   rival   a key of RIVALS in rival.py
//   runs    how many to take the median of; one unless given
import { CENSUS, mixedTableOf, tableOf } from './tables.mjs';

const numbers = (count) => Array(count).fill(0);

const multinomial = (shape, table) => ({
  work: `Multinomial, ${shape}`,
  table: () => mixedTableOf(table),
  model: 'logistic',
  config: { validation: { method: 'cv', folds: 5 } },
  rival: 'LogisticRegressionCV',
});

/** CLASSIFY_BENCH_ADULT names the census table itself, with its response renamed `y`. */
const census = () => process.env.CLASSIFY_BENCH_ADULT ?? mixedTableOf(CENSUS);

const boosting = (rows, features, table, trees, runs) => ({
  work: `Boosting, ${trees} trees of 31 leaves, ${rows} × ${features}`,
  table,
  model: 'boost',
  config: { validation: { method: 'cv', folds: 5 }, boost: { trees, leaves: 31, learningRate: 0.1 } },
  rival: `LightGBM, ${trees} trees, ${features} features`,
  runs,
});

export const CONTESTS = [
  boosting('32,561', 14, census, 300, 3),
  boosting('1,000,000', 20, () => tableOf(1_000_000, 20), 100, 1),
  {
    work: 'Forest, 100 trees, 32,561 × 14',
    table: census,
    model: 'forest',
    config: { validation: { method: 'cv', folds: 5 }, forest: { trees: 100 } },
    rival: 'RandomForestClassifier',
    runs: 3,
  },
  multinomial('6,000 × 26 with many levels, 6 classes', {
    rows: 6000,
    classes: 6,
    levels: [...numbers(18), 4, 4, 6, 9, 10, 48, 48, 48],
    apart: 0.4,
    skew: 2.5,
  }),
  multinomial('680 × 35 categories, 18 classes', {
    rows: 680,
    classes: 18,
    levels: Array.from({ length: 35 }, (_, j) => 3 + (j % 3)),
    apart: 1,
    skew: 0.7,
  }),
  multinomial('5,000 × 20, 100 classes', { rows: 5000, classes: 100, levels: numbers(20), apart: 1 }),
];
