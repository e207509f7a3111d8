// How large a query may be. docs/export.md has the times behind these.
import { Fault } from '../../problem';
import { countText } from '../../text/wording';
import type { SqlStep } from './steps';
import { SQL_TITLES, type SqlDialectName } from './target';

interface SqlLimits {
  /** Comparisons and products, in the model; and as many again in reading the columns. */
  operations: number;
  /** Values in one step. PostgreSQL allows 1,664, and SQLite 2,000. */
  columns: number;
  /** Spark resolves names in at most 100 passes, and a step takes one or more. */
  steps: number;
}

const SQL_LIMITS: Record<SqlDialectName, SqlLimits> = {
  duckdb: { operations: 50_000, columns: 20_000, steps: 100 },
  postgres: { operations: 200_000, columns: 1600, steps: 100 },
  sqlite: { operations: 200_000, columns: 1600, steps: 100 },
  spark: { operations: 25_000, columns: 1600, steps: 60 },
};

function refuseOver(dialect: SqlDialectName, size: number, most: number, what: string, wayOut: () => string): void {
  if (size <= most) return;
  const sizes = `${countText(size)} ${what}, and the most for ${SQL_TITLES[dialect]} is ${countText(most)}`;
  throw new Fault(`This model is too large for a query: it needs ${sizes}. ${wayOut()}`);
}

export function refuseOperations(dialect: SqlDialectName, operations: number, wayOut: (most: number) => string): void {
  const most = SQL_LIMITS[dialect].operations;
  refuseOver(dialect, operations, most, 'operations', () => wayOut(most));
}

export function refuseSteps(dialect: SqlDialectName, steps: SqlStep[]): void {
  const { columns, steps: most, operations } = SQL_LIMITS[dialect];
  const widest = steps.reduce((width, { passed, made }) => Math.max(width, passed.length + made.length), 0);
  refuseOver(dialect, widest, columns, 'columns at once', () => 'Use fewer features.');
  refuseOver(dialect, steps.length, most, 'steps', () => 'Use shorter formulas, a lower degree or fewer trees.');
  const tests = steps
    .flatMap(({ made }) => made)
    .reduce((count, { expression }) => count + expression.split('WHEN').length - 1, 0);
  refuseOver(
    dialect,
    tests,
    2 * operations,
    'comparisons',
    () => 'Use fewer features, or categories with fewer labels.',
  );
}
