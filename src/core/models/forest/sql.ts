import type { SqlModelColumns, SqlScores } from '../../export/source/sql';
import { range, sum } from '../../math/vector';
import { leafCounts, leafValuesSql, treesWithin } from '../ensemble/sql';
import type { ModelShape } from '../json-form';
import type { ForestParameters } from './parameters';

/** A forest's shares tie often, so they are added in the trees' order, and round as they do in `scoreForest`. */
export function forestSql(
  forest: ForestParameters,
  { positive }: ModelShape & { positive: number | null },
  columns: SqlModelColumns,
): SqlScores {
  const { priors, trees, width } = forest;
  const outputs = positive === null ? range(width) : [positive];
  const sizes = leafCounts(forest).map((leaves) => leaves * outputs.length);
  columns.reserve(sum(sizes), (most) => {
    const fitting = treesWithin(sizes, most);
    return fitting > 0
      ? `Set forest.trees to ${fitting} or fewer, or use boosting.`
      : 'Use boosting, whose trees are small.';
  });
  const shares = leafValuesSql(forest, outputs, true, columns).map((values, i) => {
    const total = columns.runningTotal([...values, columns.number(priors[outputs[i]])]);
    return columns.named('share', `${total} / ${columns.number(trees.length + 1)}`);
  });
  return {
    probabilities: positive === null ? shares : range(2).map((k) => (k === positive ? shares[0] : `1 - ${shares[0]}`)),
  };
}
