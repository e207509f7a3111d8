import type { ModelOptions } from '../../plan/plan';
import { Fault } from '../../problem';
import type { NeighbourCurve } from '../../report/questions';
import type { Pulse } from '../../watch';
import { counted } from '../../wording';
import type { Fit, Model, Training } from '../model';
import { bestK, candidates, errorsByK, type Errors } from './choose-k';
import { eachNeighbourhood } from './search';
import { dimensionsOf, learnSpace, placed, type Space } from './space';
import { collapsed, treeOf, type Tree } from './tree';

export interface KnnFit extends Fit {
  space: Space;
  /** Present when k was tuned. */
  errors?: Errors;
}

/** The tree is made where it is needed, so that a fit holds no copy of the rows. */
const trees = new WeakMap<Space, Tree>();

function treeIn(space: Space, training: Training, pulse: Pulse): Tree {
  if (!trees.has(space)) {
    const { rows, y } = training;
    const classes = new Int32Array(rows.length);
    for (let i = 0; i < rows.length; i++) classes[i] = y[rows[i]];
    const shape = { count: rows.length, numbers: space.numbers.length, dimensions: dimensionsOf(space) };
    trees.set(space, treeOf(collapsed({ ...shape, coordinates: placed(space, training), classes }, pulse), pulse));
  }
  return trees.get(space)!;
}

export function neighbourCurve({ space, errors, setting }: KnnFit, training: Training, pulse: Pulse): NeighbourCurve {
  const ks = [...new Set([...candidates(training.rows.length), setting])].sort((a, b) => a - b);
  return {
    ...(errors ?? errorsByK(treeIn(space, training, pulse), training.classes.length, ks, pulse)),
    chosen: setting,
  };
}

export const knn: Model<ModelOptions['knn'], KnnFit> = {
  fit(training, { k, scale }, pulse) {
    const rows = training.rows.length;
    if (k !== 'auto' && k > rows) {
      throw new Fault(
        `knn.k is ${k}, but there are only ${counted(rows, 'training row')}. Lower it, or set it to "auto".`,
        {
          fixes: [{ title: 'Set knn.k to "auto"', edits: [{ path: ['knn', 'k'], value: 'auto' }] }],
        },
      );
    }
    const space = learnSpace(training, scale, pulse);
    if (k !== 'auto') return { space, setting: k, remarks: [] };
    const errors = errorsByK(treeIn(space, training, pulse), training.classes.length, candidates(rows), pulse);
    return { space, errors, setting: bestK(errors), remarks: [] };
  },

  scorer:
    ({ space, setting }, training) =>
    (sample, pulse) => {
      const tree = treeIn(space, training, pulse);
      const classes = training.classes.length;
      const probabilities = new Float64Array(sample.rows.length * classes);
      const queries = { coordinates: placed(space, sample), count: sample.rows.length };
      eachNeighbourhood(tree, queries, setting, pulse, (query, { first, end, cells }) => {
        let total = 0;
        for (let entry = first; entry < end; entry++) {
          probabilities[query * classes + tree.classes[cells[4 * entry + 2]]] += cells[4 * entry + 3];
          total += cells[4 * entry + 3];
        }
        for (let k = 0; k < classes; k++) probabilities[query * classes + k] /= total;
      });
      return { probabilities, ranks: probabilities };
    },

  describe: ({ setting: k }, _training, options) => ({
    summary: { kind: 'knn', k, tuned: options.k === 'auto', scale: options.scale },
    variant: `k = ${k}`,
    notes: [],
  }),
  settled: (options, setting, rows) => ({ ...options, k: Math.min(setting, rows) }),
  memory: ({ rows, features }) => rows * (28 * features + 200),
  effort({ rows, features }, { k }) {
    // The tree visits about 60 × 2^features points for each query, until that is all of them.
    const search = (neighbours: number) =>
      rows * (Math.min(rows, 60 * 2 ** features) * features * 0.5 + 1000 * neighbours);
    return { fit: k === 'auto' ? search(101) : rows * features * 100, score: search(k === 'auto' ? 30 : k) };
  },
};
