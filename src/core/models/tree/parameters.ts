// A tree's parameters: how they score rows, and how they are saved.
import * as z from 'zod';
import { sum } from '../../math/vector';
import type { Scores } from '../../metrics/scores';
import type { CategoryCoding } from '../../prepare/coding';
import type { Rows } from '../../prepare/terms';
import { Fault, type Json } from '../../problem';
import type { Checkpoint } from '../../task-context';
import { quote } from '../../text/wording';
import { checkClassOrder, checkColumnType, termFinder, type JsonForm, type ModelShape } from '../json-form';
import { DEEPEST } from './definition';
import { lastNodeFor, LEFT, nodeProbabilities, numberedNodes, RIGHT, type Split, type TreeNode } from './nodes';

export interface TreeParameters {
  root: TreeNode;
  smoothing: number;
}

export function scoreTree(
  { root, smoothing }: TreeParameters,
  { codings }: ModelShape,
  { features, rows }: Rows,
  checkpoint: Checkpoint,
): Scores {
  const classes = root.counts.length;
  const columns = { features, codings };
  const byNode = nodeProbabilities(root, smoothing);
  const probabilities = new Float64Array(rows.length * classes);
  for (let i = 0; i < rows.length; i++) {
    if (i % 20_000 === 0) checkpoint(i / rows.length);
    const own = byNode.get(lastNodeFor(root, columns, rows[i]))!;
    for (let k = 0; k < classes; k++) probabilities[i * classes + k] = own[k];
  }
  return { probabilities, ranks: probabilities };
}

const savedSplit = z.union([
  z.strictObject({ column: z.string(), cut: z.number(), below: z.enum(['left', 'right']) }),
  z.strictObject({ column: z.string(), left: z.array(z.string()), right: z.array(z.string()) }),
]);

function savedSchema(classes: number) {
  const node = z.strictObject({
    node: z
      .int()
      .min(1)
      .lt(2 ** (DEEPEST + 1)),
    rows: z.array(z.int().min(0)).length(classes),
    splits: z.array(savedSplit).min(1).optional(),
  });
  return z.strictObject({ classes: z.array(z.string()), smoothing: z.number().min(0).max(1e9), nodes: z.array(node) });
}

function writeSplit(split: Split, { codings }: ModelShape): Json {
  const { name: column, levels } = codings[split.feature] as CategoryCoding;
  if ('cut' in split) return { column, cut: split.cut, below: split.below === LEFT ? 'left' : 'right' };
  const [left, right] = [LEFT, RIGHT].map((side) => levels.filter((_, level) => split.sides[level] === side));
  return { column, left, right };
}

function splitReader({ codings }: ModelShape): (saved: z.infer<typeof savedSplit>) => Split {
  const find = termFinder(codings);
  return (saved) => {
    const { feature } = find(saved.column);
    const coding = codings[feature];
    checkColumnType(coding, 'cut' in saved ? 'numeric' : 'categorical');
    if ('cut' in saved) return { feature, cut: saved.cut, below: saved.below === 'left' ? LEFT : RIGHT };
    const sides = new Uint8Array((coding as CategoryCoding).levels.length);
    [...saved.left, ...saved.right].forEach((name, i) => {
      const { level } = find(saved.column, name);
      if (sides[level]) throw new Fault(`a split lists the level ${quote(name)} twice`);
      sides[level] = i < saved.left.length ? LEFT : RIGHT;
    });
    return { feature, sides };
  };
}

/** A node's number says where it hangs, so no file can describe a cycle. */
export const treeJson: JsonForm<TreeParameters> = {
  write: ({ root, smoothing }, shape) => ({
    classes: shape.classes,
    smoothing,
    nodes: Array.from(numberedNodes(root), ([node, { counts, fork }]) => ({
      node,
      rows: counts,
      ...(fork && { splits: fork.splits.map((split) => writeSplit(split, shape)) }),
    })),
  }),

  read(json, shape) {
    const { classes, smoothing, nodes } = savedSchema(shape.classes.length).parse(json);
    checkClassOrder(classes, shape);
    const unread = new Map(nodes.map((saved) => [saved.node, saved]));
    if (unread.size < nodes.length) throw new Fault('a node is listed twice');
    const readSplit = splitReader(shape);
    const readNode = (id: number): TreeNode => {
      const saved = unread.get(id);
      if (!saved) throw new Fault(`node ${id} is missing`);
      unread.delete(id);
      const { rows: counts, splits } = saved;
      if (sum(counts) === 0) throw new Fault(`node ${id} has no rows`);
      if (!splits) return { counts };
      return { counts, fork: { splits: splits.map(readSplit), left: readNode(2 * id), right: readNode(2 * id + 1) } };
    };
    const root = readNode(1);
    const [stray] = unread.keys();
    if (stray) throw new Fault(`no split leads to node ${stray}`);
    return { root, smoothing };
  },
};
