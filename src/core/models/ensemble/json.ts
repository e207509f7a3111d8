// An ensemble as it is saved. A tree lists its nodes level by level, so the children of its i-th split are nodes 2i + 1
// and 2i + 2. No file can then describe a cycle.
import * as z from 'zod';
import { MOST_LEVELS } from '../../prepare/coding';
import { Fault, type Json } from '../../problem';
import { quote } from '../../text/wording';
import { checkClassOrder, checkColumnType, termFinder, type ModelShape } from '../json-form';
import { LEAF, type Ensemble, type EnsembleTree, type EnsembleSplit } from './ensemble';

const savedSplit = z.union([
  /** With a null `atMost`, no number goes left. */
  z.strictObject({ column: z.string(), atMost: z.number().nullable(), missing: z.enum(['left', 'right']) }),
  z.strictObject({ column: z.string(), levels: z.array(z.string()).min(1) }),
]);
type SavedSplit = z.infer<typeof savedSplit>;

/** Small enough that no sum over the trees overflows. */
export const leafValue = z.number().min(-1e15).max(1e15);

const savedTree = z.strictObject({
  nodes: z.array(z.int32().min(LEAF)),
  leafRows: z.array(z.int32().min(0)),
  leafValues: z.array(leafValue),
});
type SavedTree = z.infer<typeof savedTree>;

export const savedEnsemble = z.strictObject({
  classes: z.array(z.string()),
  splits: z.array(savedSplit),
  trees: z.array(savedTree).min(1),
});

function writeSplit(split: EnsembleSplit, { codings }: ModelShape): SavedSplit {
  const coding = codings[split.feature];
  const column = coding.name;
  if ('levels' in split) {
    return { column, levels: split.levels.flatMap((level) => (coding.type === 'numeric' ? [] : coding.levels[level])) };
  }
  return {
    column,
    atMost: split.atMost > -Infinity ? split.atMost : null,
    missing: split.missingLeft ? 'left' : 'right',
  };
}

function writeTree({ nodes, next, rows, values }: EnsembleTree, width: number): SavedTree {
  const tree: SavedTree = { nodes: [], leafRows: [], leafValues: [] };
  const queue = [0];
  for (const node of queue) {
    const at = next[node];
    tree.nodes.push(nodes[node]);
    if (nodes[node] !== LEAF) queue.push(at, at + 1);
    else {
      tree.leafRows.push(rows[at]);
      for (let k = 0; k < width; k++) tree.leafValues.push(values[at * width + k]);
    }
  }
  return tree;
}

export function writeEnsemble({ splits, trees, width }: Ensemble, shape: ModelShape): Record<string, Json> {
  return {
    classes: shape.classes,
    splits: splits.map((split) => writeSplit(split, shape)),
    trees: trees.map((tree) => writeTree(tree, width)),
  };
}

function readSplits(saved: SavedSplit[], { codings }: ModelShape): EnsembleSplit[] {
  const find = termFinder(codings);
  return saved.map((split) => {
    const { feature } = find(split.column);
    const coding = codings[feature];
    if (coding.type === 'categorical' && coding.levels.length > MOST_LEVELS)
      throw new Fault(`the column ${quote(coding.name)} has more levels than a fit can have`);
    if ('levels' in split) return { feature, levels: split.levels.map((level) => find(split.column, level).level) };
    checkColumnType(coding, 'numeric');
    return { feature, atMost: split.atMost ?? -Infinity, missingLeft: split.missing === 'left' };
  });
}

function readTree({ nodes, leafRows, leafValues }: SavedTree, splits: number, width: number): EnsembleTree | undefined {
  let [reached, leaves] = [1, 0];
  const next = new Int32Array(nodes.length);
  for (let node = 0; node < nodes.length; node++) {
    if (node >= reached || nodes[node] >= splits) return undefined;
    next[node] = nodes[node] === LEAF ? leaves++ : (reached += 2) - 2;
  }
  if (reached !== nodes.length || leafRows.length !== leaves || leafValues.length !== leaves * width) return undefined;
  return { nodes: new Int32Array(nodes), next, rows: new Int32Array(leafRows), values: new Float64Array(leafValues) };
}

export function readEnsemble(saved: z.infer<typeof savedEnsemble>, width: number, shape: ModelShape): Ensemble {
  checkClassOrder(saved.classes, shape);
  const trees = saved.trees.map((own, i) => {
    const tree = readTree(own, saved.splits.length, width);
    if (!tree) throw new Fault(`the nodes and leaves of tree ${i + 1} do not make a tree`);
    return tree;
  });
  return { splits: readSplits(saved.splits, shape), trees, width };
}
