// The steps as one SELECT that gives the table's columns, the results, and none of the values between.
import { chunk } from 'es-toolkit';
import { lines } from '../source/lines';
import { hanging } from '../source/sql';
import type { SqlDialect } from './dialect';
import type { SqlStep } from './steps';
import { SOURCE_ALIAS } from './table';

interface SqlResult {
  /** In quotes. */
  name: string;
  expression: string;
}

const NAMES_A_LINE = 4;

const listOf = (indent: string, items: string[]) => items.map((item) => indent + item).join(',\n');

const LONGEST_COMPILED = 40_000;

/** Spark would run out of memory in compiling a long expression to Java. It interprets one that is in a lambda. */
function runnable({ name }: SqlDialect, expression: string): string {
  const isLong = name === 'spark' && expression.length > LONGEST_COMPILED;
  return isLong ? `transform(array(0), unused -> ${expression})[0]` : expression;
}

/** With a `source`, each step passes on the table's whole row as one value. */
function withClause(dialect: SqlDialect, steps: SqlStep[], source?: { table: string; row: string }): string {
  const clauses = steps.map(({ passed, made }, i) => {
    const kept = [...(source ? [i === 0 ? `${source.row} AS source_row` : 'source_row'] : []), ...passed];
    // The first step holds the table's own names, which may have line ends in them.
    const own = made.map(
      ({ name, expression }) => `${i > 0 ? hanging(runnable(dialect, expression), '    ') : expression} AS ${name}`,
    );
    const items = [...chunk(kept, NAMES_A_LINE).map((names) => names.join(', ')), ...own];
    const from = i > 0 ? `step_${i}` : source?.table;
    const end = [from && `FROM ${from}`, dialect.barrier].filter(Boolean).join(' ');
    return lines(`step_${i + 1} AS (`, '  SELECT', listOf('    ', items), end && `  ${end}`, ')');
  });
  return `WITH ${clauses.join(', ')}`;
}

/** `table` is what follows FROM, and has `SOURCE_ALIAS` in it. */
export function sqlStatement(dialect: SqlDialect, table: string, steps: SqlStep[], results: SqlResult[]): string {
  const last = `step_${steps.length}`;
  const named = results.map(({ name, expression }) => `${hanging(expression)} AS ${name}`);
  const expressions = listOf(
    '  ',
    results.map(({ expression }) => hanging(expression)),
  );
  switch (dialect.name) {
    case 'duckdb':
      // The OFFSET keeps an outer WHERE from being pushed through the steps, which would copy them many times over.
      return lines(
        withClause(dialect, steps, { table, row: SOURCE_ALIAS }),
        'SELECT',
        listOf('  ', ['source_row.*', ...named]),
        `FROM ${last} OFFSET 0`,
      );
    case 'postgres':
      return lines(
        withClause(dialect, steps, { table, row: `COALESCE(${SOURCE_ALIAS}.*)` }),
        'SELECT',
        listOf('  ', ['(source_row).*', ...named]),
        `FROM ${last}`,
      );
    case 'spark':
      // `inline` keeps an outer WHERE from being pushed through the steps, as OFFSET does in DuckDB.
      return lines(
        withClause(dialect, steps, { table, row: `struct(${SOURCE_ALIAS}.*)` }),
        'SELECT source_row.*, inline(array(struct(',
        expressions,
        `))) AS (${results.map(({ name }) => name).join(', ')})`,
        `FROM ${last}`,
      );
    case 'sqlite': {
      // It cannot hold a row in one value, and a view has no rowid to join on. But json_each may refer to the row. Text of
      // 17 digits keeps all of a double.
      const [label, ...numbers] = results.map(({ expression }) => expression);
      const exact = numbers.map((p) => `CASE WHEN ${p} IS NOT NULL THEN json(printf('%!.17e', ${p})) END`);
      const picked = results.map(({ name }, i) => `json_extract(classify_scores.value, '$[${i}]') AS ${name}`);
      return lines(
        'SELECT',
        listOf('  ', [`${SOURCE_ALIAS}.*`, ...picked]),
        `FROM ${table}, json_each((`,
        withClause(dialect, steps),
        'SELECT json_array(json_array(',
        listOf('  ', [label, ...exact]),
        `)) FROM ${last}`,
        ')) AS classify_scores',
      );
    }
  }
}
