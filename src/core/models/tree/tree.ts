// A classification tree (CART), as rpart grows it.
import { categoryCoding, type Coding } from '../../prepare/coding';
import { INNER_FOLDS, splitRows } from '../../prepare/row-sets';
import type { Note } from '../../problem';
import { subProgress, type Checkpoint } from '../../task-context';
import { brief } from '../../text/format';
import { counted } from '../../text/wording';
import type { Description, Fit, Fitter, Size, Training } from '../model';
import { optionFix } from '../option-fix';
import { chosenCp, CP_GRID, lossGroups, type LossGroup } from './choose-cp';
import { treeContributions } from './contributions';
import { MOST_ENUMERATED, SMOOTHING, type TreeOptions } from './definition';
import { drawnNodes } from './drawing';
import { childFor, leafCount, numberedNodes, type TreeNode } from './nodes';
import { scoreTree, treeJson, type TreeParameters } from './parameters';
import { grownByBrier, prunedByBrier } from './prune-brier';
import { grownByErrors } from './prune-errors';
import { SortedRows } from './sorted-rows';
import { Splitter, type Growing } from './splitter';

interface TreeFit extends Fit<{ cp: number }>, TreeParameters {}

/** No more inner folds are fitted once this many rows have been held out. */
const ENOUGH_HELD_OUT = 20_000;

/** rpart lumps no levels. */
function unlumpedCodings({ codings, features, rows }: Training): Coding[] {
  return codings().map((coding, j) => {
    const column = features[j];
    return column.type === 'categorical' ? categoryCoding(column, rows, Infinity) : coding;
  });
}

/** As in rpart, a row with no cell at all is left out, unless they all are so. */
function rowsWithCells({ features, rows }: Training, skipsMissing: boolean): Int32Array {
  const kept = rows.filter((row) =>
    features.some((column) =>
      column.type === 'numeric' ? !Number.isNaN(column.values[row]) : !skipsMissing || column.codes[row] >= 0,
    ),
  );
  return kept.length > 0 ? kept : rows;
}

function innerLosses(training: Training, sorted: SortedRows, growing: Growing, checkpoint: Checkpoint): LossGroup[] {
  const { features, lists, size } = sorted;
  const folds = training.innerFolds();
  const mayLack = (j: number) => features[j].type !== 'numeric' || features[j].missing > 0;
  const groups: LossGroup[][] = [];
  for (let fold = 0, heldOut = 0; fold < folds.count && heldOut < ENOUGH_HELD_OUT; fold++) {
    const { train, test } = splitRows(folds, lists.subarray(0, size), fold);
    if (train.length === 0 || test.length === 0) continue;
    const enough = Math.min(size, ENOUGH_HELD_OUT);
    const share = subProgress(checkpoint, heldOut / enough, Math.min(1, (heldOut += test.length) / enough));
    const splitter = new Splitter(sorted.only(train, growing.y.length), { ...growing, mayLack }, share);
    groups.push(lossGroups(grownByBrier(splitter, CP_GRID[0]), sorted, growing.y, test));
  }
  return groups.flat();
}

function fitTree(training: Training, options: TreeOptions, checkpoint: Checkpoint): TreeFit {
  const skipsMissing = options.cp !== 'auto';
  const codings = skipsMissing ? unlumpedCodings(training) : training.codings();
  const rows = rowsWithCells(training, skipsMissing);
  const sorted = SortedRows.of({ features: training.features, codings }, rows, subProgress(checkpoint, 0, 0.15));
  const classes = training.classes.length;
  const growing = { ...options, y: new Uint8Array(training.y), classes, skipsMissing, mayLack: () => true };
  const splitter = (from: number) => new Splitter(sorted, growing, subProgress(checkpoint, from, 1));
  const fitOf = (root: TreeNode, cp: number, smoothing = SMOOTHING) => ({
    codings,
    root,
    smoothing,
    tuned: { cp },
    remarks: [],
  });

  if (options.cp !== 'auto') return fitOf(grownByErrors(splitter(0.15), options.cp), options.cp, 0);
  if (options.chosenCp) return fitOf(grownByBrier(splitter(0.15), options.chosenCp), options.chosenCp);
  const losses = innerLosses(training, sorted, growing, subProgress(checkpoint, 0.15, 0.65));
  const grown = grownByBrier(splitter(0.65), CP_GRID[0]);
  const cp = chosenCp(grown, losses);
  return fitOf(prunedByBrier(grown, cp), cp);
}

function noSplitNote({ rows }: Training, { cp, minSplit }: TreeOptions): Note {
  const note = (cause: string): Note => ({
    code: 'no-split',
    severity: 'info',
    message: `The tree has no split, so it gives every row the same probabilities: ${cause}.`,
  });
  if (rows.length < minSplit) return note(`tree.minSplit asks for ${counted(minSplit, 'row')}`);
  if (cp === 'auto') return note('no split did clearly better on rows that were held out');
  const fixes = [optionFix('tree', 'cp', 'auto')];
  return { ...note(`no split saves enough errors for a cp of ${brief(cp)}`), fixes };
}

function describe(fit: TreeFit, training: Training, options: TreeOptions, checkpoint: Checkpoint): Description {
  const { cp, minSplit, minLeaf, maxDepth } = options;
  const { features, classes } = training;
  const leaves = leafCount(fit.root);
  const nodes = drawnNodes(fit, { features, codings: fit.codings }, rowsWithCells(training, cp !== 'auto'), checkpoint);
  const pruning = { cp: fit.tuned.cp, tuned: cp === 'auto', smoothing: fit.smoothing };
  return {
    summary: { kind: 'tree', classes, ...pruning, minSplit, minLeaf, maxDepth, leaves, nodes },
    variant: counted(leaves, 'leaf', 'leaves'),
    notes: leaves === 1 ? [noSplitNote(training, options)] : [],
  };
}

/** Fitted to timings. A tree passes over each feature at each depth, and tries subsets of levels at each node. */
function treeEffort({ rows, features, terms, classes }: Size, { cp, chosenCp }: TreeOptions) {
  const levels = 1 + terms / features;
  const subsets = classes === 2 ? 10 * levels : levels > MOST_ENUMERATED ? (classes * levels) / 2 : 2 ** (levels - 1);
  const depth = Math.min(12, Math.log2(1 + rows / 5));
  const tree = features * (80 * rows * depth + 30 * Math.min(rows / 15, 500) * subsets * classes);
  const sorting = 300 * rows * features;
  const refit = sorting + (cp === 'auto' || cp < 0.005 ? 1 : 0.4) * tree;
  const innerTrees =
    cp === 'auto' && !chosenCp ? Math.min(INNER_FOLDS, Math.ceil((INNER_FOLDS * ENOUGH_HELD_OUT) / rows)) : 0;
  return { fit: refit + 0.6 * innerTrees * tree, refit, score: 600 * rows };
}

export const decisionTree: Fitter<TreeOptions, TreeFit, TreeParameters> = {
  fit: fitTree,
  parameters: ({ root, smoothing }) => ({ root, smoothing }),
  score: scoreTree,
  contributions: treeContributions,
  json: treeJson,
  describe,
  settled: (options, { cp }) => ({ ...options, chosenCp: cp }),
  reaches({ root, codings }, features, id) {
    const [wanted, columns] = [numberedNodes(root).get(id), { features, codings }];
    return (row) => {
      let node: TreeNode | undefined = root;
      while (node && node !== wanted) node = childFor(node, columns, row);
      return node !== undefined;
    };
  },
  usesMoments: false,
  memory: ({ rows, features }) => rows * (8 * features + 60),
  effort: treeEffort,
};
