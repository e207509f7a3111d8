import { sqlCase, sqlFork, sqlLeaf, sqlLookup, subtreeSql } from '../../export/source/sql';
import type { SqlBranch, SqlModelColumns, SqlScores, SqlSubtree } from '../../export/source/sql';
import { range, sum } from '../../math/vector';
import type { ModelShape } from '../json-form';
import {
  largerSide,
  LEFT,
  NEITHER,
  nodeProbabilities,
  numberedNodes,
  opposite,
  RIGHT,
  type Split,
  type TreeNode,
} from './nodes';
import type { TreeParameters } from './parameters';

/** No branch holds for a missing number, or for a level that the node's rows lacked. */
function sidesBy(split: Split, columns: SqlModelColumns): SqlBranch[] {
  if ('cut' in split) {
    const [x, cut] = [columns.value(split.feature), columns.number(split.cut)];
    return [
      [`${x} < ${cut}`, `${split.below}`],
      [`${x} >= ${cut}`, `${opposite(split.below)}`],
    ];
  }
  return [LEFT, RIGHT].flatMap((side): SqlBranch[] => {
    const levels = range(split.sides.length).filter((k) => split.sides[k] === side);
    return levels.length > 0 ? [[columns.isLevel(split.feature, levels, null), `${side}`]] : [];
  });
}

/** Finds the node where a row ends, as `lastNodeFor` does, and looks up its probabilities. */
export function treeSql(
  { root, smoothing }: TreeParameters,
  { classes }: ModelShape,
  columns: SqlModelColumns,
): SqlScores {
  const forks = [...numberedNodes(root).values()].flatMap(({ fork }) => fork ?? []);
  columns.reserve(
    sum(forks.map(({ splits }) => 2 * splits.length + classes.length)),
    () => 'Raise tree.cp, or lower tree.maxDepth.',
  );
  const ends: TreeNode[] = [];
  const endAt = (node: TreeNode) => sqlLeaf(`${ends.push(node) - 1}`);
  const subtreeOf = (node: TreeNode): SqlSubtree => {
    if (!node.fork) return endAt(node);
    const { splits, left, right } = node.fork;
    const larger = largerSide(sum(left.counts), sum(right.counts));
    const side = sqlCase(
      splits.flatMap((split) => sidesBy(split, columns)),
      `${larger}`,
    );
    const below = sqlFork([left, right].map(subtreeOf), (child) => `${side} = ${[LEFT, RIGHT][child]}`);
    return larger === NEITHER ? sqlFork([endAt(node), below], () => `${side} = ${NEITHER}`) : below;
  };
  const end = columns.named('node', subtreeSql(subtreeOf(root)));
  const byNode = nodeProbabilities(root, smoothing);
  return {
    probabilities: classes.map((_, k) =>
      sqlLookup(
        (place) => `${end} = ${place}`,
        ends.map((node) => columns.number(byNode.get(node)![k])),
      ),
    ),
  };
}
