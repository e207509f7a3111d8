// Notes on numbers that were not taken as they stand, or that perhaps should not be.
import type { Config } from '../../config/schema';
import { MOST_FIXES, setTo, type Fix, type Note } from '../../problem';
import { numbersOf } from '../../table/census';
import type { NumericColumn } from '../../table/column';
import { cellsAt } from '../../table/file-kind';
import type { Profile } from '../../table/profile';
import { settingFor } from '../../table/settings';
import type { Table } from '../../table/table';
import { listed, shortened } from '../../text/wording';

/** Without the noise of a change of scale. */
const inFull = (value: number) => String(Math.abs(value) < 1e15 ? Number(value.toPrecision(12)) : value.toPrecision(3));

function missingNumbers(title: string, { csv }: Config, name: string, values: number[]): Fix {
  return setTo(title, ['csv', 'missingNumbers'], { ...csv.missingNumbers, [name]: values });
}

/** Codes such as -999 that were read as missing. A test file's note has no fixes of its own. */
export function missingCodeNotes(columns: NumericColumn[], table: Table, config?: Config): Note[] {
  const coded = columns.flatMap(({ name, missingCodes = [] }) => (missingCodes.length ? { name, missingCodes } : []));
  if (coded.length === 0) return [];
  const phrases = coded.flatMap(({ name, missingCodes }) =>
    missingCodes.map(
      ({ value, count, row }) =>
        `${inFull(value)} in ${shortened(name)} (${cellsAt(table.file, count, table.lines[row])})`,
    ),
  );
  const keep = ({ name, missingCodes }: (typeof coded)[number]) => {
    const title = `Keep ${listed(missingCodes.map(({ value }) => inFull(value)))} in ${shortened(name)}`;
    return config ? missingNumbers(title, config, name, []) : [];
  };
  return [
    {
      code: 'missing-code',
      columns: coded.map(({ name }) => name),
      severity: 'info',
      message: `${config ? 'Read' : `${table.file}: read`} as missing, being codes far from the other values: ${listed(phrases, 4)}.`,
      place: { file: config ? 'data' : 'other', line: table.lines[coded[0].missingCodes[0].row] },
      fixes: coded.slice(0, MOST_FIXES).flatMap(keep),
    },
  ];
}

export function outlierNotes(config: Config, table: Table, profiles: Profile[], rows: Int32Array): Note[] {
  const found = profiles.flatMap(({ name, census, numeric }) => {
    const { values, reading, missingCodes = [] } = numeric();
    if (!reading?.range || reading.outliers.length === 0) return [];
    const at = rows.filter((row) => reading.outliers.includes(values[row]));
    // The config lists numbers as the file has them, before any change of scale.
    const written = numbersOf(census, table.rows);
    const cells = [...new Set(Array.from(at, (row) => written[row]))];
    const [shown, line] = [listed(cells.map(inFull), 3), table.lines[at[0]]];
    const others = `the rest run from ${reading.range.map(inFull).join(' to ')}`;
    const codes = missingCodes.map(({ value }) => value);
    const fixes = [
      missingNumbers(`Read ${shown} in ${shortened(name)} as missing`, config, name, [...codes, ...cells]),
      missingNumbers(`Keep ${shown} in ${shortened(name)}`, config, name, codes),
    ];
    return {
      name,
      line,
      fixes,
      phrase: `${shown} in ${shortened(name)} (${cellsAt(table.file, at.length, line)}; ${others})`,
    };
  });
  if (found.length === 0) return [];
  const phrases = found.map(({ phrase }) => phrase);
  return [
    {
      code: 'outlier',
      columns: found.map(({ name }) => name),
      severity: 'warning',
      message: `Far from the other values: ${listed(phrases, 3)}. Such a cell can sway the fit, so check that it is meant.`,
      place: { file: 'data', line: found[0].line },
      fixes: found.slice(0, MOST_FIXES).flatMap(({ fixes }) => fixes),
    },
  ];
}

/** Columns that hold both percentages and bare numbers, unless the config has said how to read them. */
export function percentNotes({ csv }: Config, columns: NumericColumn[]): Note[] {
  const mixed = columns.flatMap(({ name, reading }) =>
    reading?.fractions === undefined || settingFor(csv.fractions, name) !== undefined
      ? []
      : { name, fractions: reading.fractions },
  );
  if (mixed.length === 0) return [];
  const example = (fractions: boolean) => `0.5 as ${fractions ? 50 : 0.5}%`;
  const phrases = mixed.map(({ name, fractions }) => `${example(fractions)} in ${shortened(name)}`);
  const path = ['csv', 'fractions'];
  return [
    {
      code: 'mixed-percent',
      severity: 'info',
      message: `Some percentages lack their sign, and were read like this: ${listed(phrases, 4)}.`,
      place: { file: 'config', path },
      fixes: mixed
        .slice(0, MOST_FIXES)
        .map(({ name, fractions }) =>
          setTo(`Read ${example(!fractions)} in ${shortened(name)}`, path, { ...csv.fractions, [name]: !fractions }),
        ),
    },
  ];
}
