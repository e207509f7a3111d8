// The trees of a forest or of boosting in SQL.
import { sqlFork, sqlLeaf, subtreeSql, type SqlModelColumns, type SqlSubtree } from '../../export/source/sql';
import { LEAF, type Ensemble, type EnsembleSplit, type EnsembleTree } from './ensemble';

/** The tests for going left and for going right. A test that is NULL does not hold. */
function testsOf(split: EnsembleSplit, columns: SqlModelColumns): string[] {
  if ('levels' in split) {
    const isLeft = columns.isLevel(split.feature, split.levels);
    return [isLeft, `NOT ${isLeft}`];
  }
  const x = columns.value(split.feature);
  if (split.atMost === -Infinity) return split.missingLeft ? [`${x} IS NULL`, `${x} IS NOT NULL`] : ['1 = 0', '1 = 1'];
  return ['<=', '>'].map((sign, side) => {
    const test = `${x} ${sign} ${columns.number(split.atMost)}`;
    return split.missingLeft === (side === 0) ? `${test} OR ${x} IS NULL` : test;
  });
}

/** How many of the first trees hold no more than this many operations. */
export function treesWithin(sizes: number[], most: number): number {
  let total = 0;
  const over = sizes.findIndex((size) => (total += size) > most);
  return over < 0 ? sizes.length : over;
}

export const leafCounts = ({ trees }: Ensemble) => trees.map(({ rows }) => rows.length);

/** For each of the `outputs`, each tree's value for a row. With `perRow`, a leaf's value is divided by its rows. */
export function leafValuesSql(
  { splits, trees, width }: Ensemble,
  outputs: number[],
  perRow: boolean,
  columns: SqlModelColumns,
): string[][] {
  const tests = splits.map((split) => testsOf(split, columns));
  const treeOf = ({ nodes, next, rows, values }: EnsembleTree, output: number) => {
    // A child comes after its parent, so going backwards needs no recursion.
    const subtrees = new Array<SqlSubtree>(nodes.length);
    for (let node = nodes.length - 1; node >= 0; node--) {
      const at = next[node];
      subtrees[node] =
        nodes[node] === LEAF
          ? sqlLeaf(columns.number(values[at * width + output] / (perRow ? rows[at] : 1)))
          : sqlFork(subtrees.slice(at, at + 2), (child) => tests[nodes[node]][child]);
    }
    return subtreeSql(subtrees[0]);
  };
  return outputs.map((output) => trees.map((tree) => treeOf(tree, output)));
}
