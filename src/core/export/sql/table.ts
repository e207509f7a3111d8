// The table to score, and the names that its columns have in the database.
import { tidyName } from '../../formats/names';
import { groupedBy } from '../../grouped';
import { neededColumns, type ModelInputs } from '../../predict/inputs';
import { Fault } from '../../problem';
import { quote } from '../../text/wording';
import { lines } from '../source/lines';
import type { SqlDialect } from './dialect';
import { asciiLower, SQL_TITLES } from './target';

/** The name that the query gives the table. */
export const SOURCE_ALIAS = 'classify_source';
const EITHER_CASE = 'either_case';

export interface SqlTable {
  /** What follows FROM. */
  from: string;
  column(name: string): string;
}

/** Our names have tidy spaces. A loader keeps the header's own, and some keep those at its ends too. */
function storedName(dialect: SqlDialect, header: string[], name: string): string {
  const written = header.includes(name) ? name : (header.find((cell) => tidyName(cell) === name) ?? name);
  return dialect.name === 'sqlite' || dialect.name === 'spark' ? written : written.trim();
}

/**
 * PostgreSQL stores Age as age unless it was made in quotes. A bare name means the innermost column that has it, so this
 * finds Age, else age, else a cast that fails and names the column.
 */
function eitherCase({ identifier, text }: SqlDialect, names: string[]): string {
  const list = (item: (name: string, small: string) => string) =>
    names.map((name) => `      ${item(name, identifier(asciiLower(name)))}`).join(',\n');
  const row = `    FROM (SELECT ${SOURCE_ALIAS}.*) AS own`;
  return lines(
    'LATERAL (',
    '    -- Finds each column under its name as written, or else in small letters.',
    '    SELECT as_written.* FROM (SELECT',
    list((name, small) => `${text(`The table has no column ${name}`)}::text::integer AS ${small}`),
    '    ) AS absent, LATERAL (SELECT',
    list((name, small) => `${small} AS ${identifier(name)}`),
    `${row}) AS in_small_letters, LATERAL (SELECT`,
    list((name) => identifier(name)),
    `${row}) AS as_written`,
    `  ) AS ${EITHER_CASE}`,
  );
}

export function sqlTable(dialect: SqlDialect, nameParts: string[], inputs: ModelInputs): SqlTable {
  const { identifier, nameKey } = dialect;
  const { columns, layout } = inputs.form;
  const needed = neededColumns(inputs).map(({ name }) => name);
  const namesakesBy = (keyOf: (name: string) => string) => {
    const byKey = groupedBy(columns, ({ name }) => keyOf(name));
    return (name: string) => byKey.get(keyOf(name)) ?? [];
  };

  // The database would silently give the other column.
  const alike = needed.map(namesakesBy(nameKey)).find(({ length }) => length > 1);
  if (alike) {
    const [a, b] = alike.map(({ name }) => quote(name));
    throw new Fault(`${SQL_TITLES[dialect.name]} takes ${a} and ${b} for one name. Rename one of them, and fit again.`);
  }

  const stored = (name: string) => storedName(dialect, layout.header, name);
  const inAnyCase = namesakesBy((name) => nameKey(asciiLower(name)));
  const mayBeFolded = (name: string) =>
    dialect.name === 'postgres' && name !== asciiLower(name) && inAnyCase(name).length === 1;
  const folded = needed.filter(mayBeFolded).map(stored);
  const table = `${nameParts.map(identifier).join('.')} AS ${SOURCE_ALIAS}`;
  return {
    from: folded.length > 0 ? `${table}, ${eitherCase(dialect, folded)}` : table,
    column: (name) => `${mayBeFolded(name) ? EITHER_CASE : SOURCE_ALIAS}.${identifier(stored(name))}`,
  };
}
