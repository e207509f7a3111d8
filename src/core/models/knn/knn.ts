import { splitRows } from '../../prepare/row-sets';
import { Fault } from '../../problem';
import { remembered } from '../../remembered';
import type { NeighbourCurve } from '../../report/questions';
import { subProgress, type Checkpoint } from '../../task-context';
import { counted } from '../../text/wording';
import type { Fit, Model, Training } from '../model';
import type { ModelOptions } from '../registry';
import { addLosses, candidates, noLosses, tunedK, type Losses } from './choose-k';
import { eachNeighbourhood } from './search';
import { dimensionsOf, learnSpace, placed, type Space } from './space';
import { collapsed, treeOf, type Tree, type WeightedPoints } from './tree';

export interface KnnFit extends Fit {
  space: Space;
}

function pointsIn(space: Space, { features, y }: Training, rows: Int32Array, checkpoint: Checkpoint): WeightedPoints {
  const classes = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) classes[i] = y[rows[i]];
  const shape = { count: rows.length, numbers: space.numbers.length, dimensions: dimensionsOf(space) };
  return collapsed({ ...shape, coordinates: placed(space, { features, rows }), classes }, checkpoint);
}

/** The tree is made where it is needed, so that a fit holds no copy of the rows. */
const trees = new WeakMap<Space, Tree>();

function treeIn(space: Space, training: Training, checkpoint: Checkpoint): Tree {
  return remembered(trees, space, () => treeOf(pointsIn(space, training, training.rows, checkpoint), checkpoint));
}

/**
 * The losses at each k when each row is left out. Where rows come in groups, a row's nearest neighbours are its own
 * group, so whole groups are left out instead; and rows in time order are scored by earlier rows alone.
 * With `plain`, also adds the training losses to that.
 */
function heldOutLosses(space: Space, training: Training, ks: number[], checkpoint: Checkpoint, plain?: Losses) {
  const classes = training.classes.length;
  const folds = training.innerFolds();
  const losses = noLosses(ks);
  const byFolds = folds.group || folds.forward;
  if (plain || !byFolds) {
    const tree = treeIn(space, training, checkpoint);
    addLosses(tree, tree, classes, ks, { plain, leftOut: byFolds ? undefined : losses }, checkpoint);
  }
  for (let fold = 0; byFolds && fold < folds.count; fold++) {
    const subCheckpoint = subProgress(checkpoint, fold / folds.count, (fold + 1) / folds.count);
    const { train, test } = splitRows(folds, training.rows, fold);
    if (test.length === 0) continue;
    const tree = treeOf(pointsIn(space, training, train, subCheckpoint), subCheckpoint);
    addLosses(tree, pointsIn(space, training, test, subCheckpoint), classes, ks, { plain: losses }, subCheckpoint);
  }
  return { losses, grouped: folds.group !== undefined };
}

export function neighbourCurve({ space, setting }: KnnFit, training: Training, checkpoint: Checkpoint): NeighbourCurve {
  const k = [...new Set([...candidates(training.rows.length), setting])].sort((a, b) => a - b);
  const plain = noLosses(k);
  const { losses, grouped } = heldOutLosses(space, training, k, checkpoint, plain);
  const shares = (totals: Float64Array, { rows }: Losses) => Array.from(totals, (total) => total / (rows || 1));
  return {
    k,
    heldOutError: shares(losses.errors, losses),
    heldOutBrier: shares(losses.brier, losses),
    trainingError: shares(plain.errors, plain),
    grouped,
    chosen: setting,
  };
}

export const knn: Model<ModelOptions['knn'], KnnFit> = {
  fit(training, { k, scale, minSensitivity }, checkpoint) {
    const rows = training.rows.length;
    if (k !== 'auto' && k > rows) {
      throw new Fault(
        `knn.k is ${k}, but there are only ${counted(rows, 'training row')}. Lower it, or set it to "auto".`,
        {
          fixes: [{ title: 'Set knn.k to "auto"', edits: [{ path: ['knn', 'k'], value: 'auto' }] }],
        },
      );
    }
    const space = learnSpace(training, scale, checkpoint);
    const lossesAt = (ks: number[]) => heldOutLosses(space, training, ks, checkpoint).losses;
    return {
      space,
      setting: k === 'auto' ? tunedK(training, lossesAt, minSensitivity) : k,
      remarks: [],
    };
  },

  scorer:
    ({ space, setting }, training) =>
    (sample, checkpoint) => {
      const tree = treeIn(space, training, checkpoint);
      const classes = training.classes.length;
      const probabilities = new Float64Array(sample.rows.length * classes);
      const queries = { coordinates: placed(space, sample), count: sample.rows.length };
      eachNeighbourhood(tree, queries, setting, checkpoint, (query, { first, end, cells }) => {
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
