// The sum of many trees, from left to right. One long chain of additions is too deep for every database.
import { chunk } from 'es-toolkit';
import { hanging } from '../source/sql';
import type { SqlSteps } from './steps';

/** Each is a level of an expression, and SQLite and DuckDB allow 1,000. */
const ADDENDS_A_STEP = 100;

export function sqlRunningTotal(steps: SqlSteps, trees: string[]): string {
  const { name: dialect, number } = steps.dialect;
  // Spark's planner is slow on a deep expression, and an array is flat.
  if (dialect === 'spark') {
    const list = hanging(`array(\n${trees.join(',\n')}`);
    return steps.named('total', `aggregate(${list}\n), ${number(0)}, (total, tree) -> total + tree)`);
  }
  // DuckDB's planner goes through an addend again at each level above it, which costs nothing if it is a name.
  const [first, ...rest] = dialect === 'duckdb' ? trees.map((tree) => steps.named('tree', tree)) : trees;
  return chunk(rest, ADDENDS_A_STEP).reduce(
    (total, next) => steps.named('total', [total, ...next].join('\n+ ')),
    first,
  );
}
