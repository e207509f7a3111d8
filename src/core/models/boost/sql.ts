import type { SqlModelColumns, SqlScores } from '../../export/source/sql';
import { range, sum } from '../../math/vector';
import { leafCounts, leafValuesSql, treesWithin } from '../ensemble/sql';
import type { ModelShape } from '../json-form';
import type { BoostParameters } from './parameters';

export function boostSql(model: BoostParameters, _: ModelShape, columns: SqlModelColumns): SqlScores {
  const { start, width } = model;
  const sizes = leafCounts(model).map((leaves) => leaves * width);
  columns.reserve(
    sum(sizes),
    (most) => `Set boost.trees to ${Math.max(1, treesWithin(sizes, most))} or fewer, or lower boost.leaves.`,
  );
  const logs = leafValuesSql(model, range(width), false, columns).map((values, k) =>
    columns.runningTotal([...values, columns.number(start[k])]),
  );
  return { logs: width === 1 ? [columns.number(0), ...logs] : logs };
}
