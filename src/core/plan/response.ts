import type { Config } from '../config/schema';
import { sharedInts } from '../math/shared-arrays';
import { sum } from '../math/vector';
import { classCounts } from '../prepare/row-sets';
import { configFault, setTo, type Fix, type Note } from '../problem';
import { Cache } from '../remembered';
import { MOST_COUNTED, strayTexts, withoutNumbers } from '../table/census';
import { isMeasurement } from '../table/describe';
import { lineName } from '../table/file-kind';
import { LIMITS } from '../table/limits';
import { profileOf, rowsWhere, type Profile } from '../table/profile';
import type { Cells, Table } from '../table/table';
import { isSpreadsheetError, MISSING_WORDS } from '../table/text';
import { counted, countText, listed, quote, shortened } from '../text/wording';
import { missingCodeNotes } from './checks/number-notes';
import { medianSplitOffer } from './offers';

/** The rows that have a class, and their classes. */
export interface LabelledRows {
  rows: Int32Array;
  classes: string[];
  /** Each class's rows. */
  counts: number[];
  y: Int32Array;
  notes: Note[];
  /** For what is worked out from these classes. */
  cache: Cache;
}

const refuse = (message: string, fixes?: Fix[]) => configFault(message, ['response'], fixes);

/** The response without codes such as -999, unless the config says that its numbers are labels. */
export function responseProfile(table: Table, cells: Cells, isCategory: boolean, rows: Int32Array): Profile {
  const profile = profileOf(table, cells, rows);
  const codes = isCategory || profile.type !== 'numeric' ? [] : (profile.numeric().missingCodes ?? []);
  if (codes.length === 0) return profile;
  const values = codes.map(({ value }) => value);
  return profileOf(
    table,
    profile.cache.of(withoutNumbers, () => withoutNumbers(cells, values)),
    rows,
  );
}

/** `rows` are those that pass the filter. */
export function resolveResponse(
  table: Table,
  cells: Cells,
  config: Config,
  isCategory: boolean,
  rows: Int32Array,
): LabelledRows {
  const profile = responseProfile(table, cells, isCategory, rows);
  const { name, census } = profile;
  const splits = () => (profile.type === 'numeric' ? [medianSplitOffer(config, profile, table)] : undefined);
  if (!isCategory && isMeasurement(profile, table)) {
    throw refuse(
      `${shortened(name)} is continuous: it has many fractional values. Choose a column of classes, or cut this one into bands.`,
      splits(),
    );
  }
  if (cells.overflowed || census.distinct > MOST_COUNTED)
    throw tooManyClasses(name, `over ${countText(MOST_COUNTED)}`, splits());

  // A word in one row, or in a repeated header, is dropped below, and so does not make the numbers codes.
  const keepsWords = strayTexts(census).some((t) => census.counts[t] > 1 && census.cells.texts[t] !== name);
  const { levels, codes } = keepsWords ? profile.categorical() : profile.byValue();
  const headerLevel = levels.indexOf(name);
  const mayBeHeader = (row: number) => (cells.derived ? codes[row] >= 0 : codes[row] === headerLevel);
  const headers = new Set(
    headerLevel < 0 && !cells.derived ? [] : rows.filter((row) => mayBeHeader(row) && repeatsHeader(table, row)),
  );
  const labelled = rowsWhere(rows, (row) => codes[row] >= 0 && !(mayBeHeader(row) && headers.has(row)));
  const unlabelled = missingResponseNotes(table, profile, config, rows);
  if (levels.length < 2 && unlabelled[0]?.fixes) {
    const message = `${shortened(name)} has fewer than two classes. ${unlabelled[0].message}`;
    throw configFault(message, ['response'], unlabelled[0].fixes);
  }
  const asRead = profileOf(table, cells, rows);
  const coded = profile === asRead ? [] : missingCodeNotes([asRead.numeric()], table, config);
  return withoutLoneClasses(
    {
      rows: labelled,
      classes: levels,
      y: codes,
      notes: [...coded, ...unlabelled, ...repeatedHeaderNotes(table, headers)],
    },
    name,
    table,
    rows.length < table.rows,
    splits,
  );
}

/** Files that were joined end to end hold their header more than once. */
function repeatsHeader({ columns }: Table, row: number): boolean {
  return columns.every(
    ({ name, unnamed, derived, texts, codes }) => unnamed || derived || (codes && texts[codes[row] - 1] === name),
  );
}

function repeatedHeaderNotes(table: Table, headers: Set<number>): Note[] {
  if (headers.size === 0) return [];
  const lines = [...headers].map((row) => table.lines[row]);
  const message = `Dropped the header where it comes again, on ${lineName(table.file, listed(lines.map(String), 3))}.`;
  return [{ code: 'dropped-rows', severity: 'info', message, place: { file: 'data', line: lines[0] } }];
}

function tooManyClasses(name: string, count: string, fixes?: Fix[]) {
  return refuse(
    `${shortened(name)} has ${count} classes, and the limit is ${LIMITS.classes}. Choose another response, or merge classes.`,
    fixes,
  );
}

/** Keeps the classes that have two or more of `rows`, and numbers them anew. `splits` are the fixes for too many. */
export function withoutLoneClasses(
  outcome: Omit<LabelledRows, 'counts' | 'cache'>,
  name: string,
  table: Table,
  isFiltered = false,
  splits?: () => Fix[] | undefined,
): LabelledRows {
  const all = classCounts(outcome, outcome.rows);
  const classes = outcome.classes.filter((_, k) => all[k] > 1);
  const counts = all.filter((count) => count > 1);
  const lone = outcome.classes.filter((_, k) => all[k] === 1).map(quote);

  if (classes.length > LIMITS.classes) throw tooManyClasses(name, countText(classes.length), splits?.());
  if (classes.length < 2) {
    const has = classes.length === 1 ? `only one class, ${quote(classes[0])}` : 'no class';
    const but = lone.length > 0 ? `, with two rows or more (one row: ${listed(lone, 3)})` : '';
    throw refuse(
      `${shortened(name)} has ${has}${but}. A classifier needs two: choose another response, or ${isFiltered ? 'loosen the filter' : 'add rows'}.`,
      lone.length > 10 ? splits?.() : undefined,
    );
  }
  if (lone.length > sum(counts)) {
    throw refuse(
      `Most values of ${shortened(name)} occur once, so they are not classes. Choose another response, or cut this one into bands.`,
      splits?.(),
    );
  }

  const renumbered = outcome.classes.map((label) => classes.indexOf(label));
  const rows = rowsWhere(outcome.rows, (row) => renumbered[outcome.y[row]] >= 0);
  const y = sharedInts(table.rows).fill(-1);
  for (let i = 0; i < rows.length; i++) y[rows[i]] = renumbered[outcome.y[rows[i]]];

  const notes = [...outcome.notes];
  if (lone.length > 0) {
    const line = table.lines[outcome.rows.find((row) => y[row] < 0) ?? 0];
    notes.push({
      code: 'rare-class',
      severity: 'warning',
      message: `Dropped ${counted(lone.length, 'row')} whose ${shortened(name)} occurs only once: ${listed(lone)}. Correct it if it is a slip (${lineName(table.file, line)}).`,
      place: { file: 'data', line },
    });
  }
  return { rows, classes, counts, y, notes, cache: new Cache() };
}

function missingResponseNotes(table: Table, profile: Profile, config: Config, rows: Int32Array): Note[] {
  const { cells, counts, absent, filled } = profile.census;
  if (filled === rows.length) return [];
  const { codes } = profile.categorical();
  const line = table.lines[rows.find((row) => codes[row] < 0)!];
  const dropped = `Dropped ${counted(rows.length - filled, 'row')} with no ${shortened(profile.name)}`;
  const place = { file: 'data', line } as const;

  const costly = cells.texts.findIndex((text, t) => text && absent[t] && 20 * counts[t] > rows.length);
  if (costly < 0 || config.csv.missingValues) {
    const where = `${rows.length - filled === 1 ? '' : 'the first on '}${lineName(table.file, line)}`;
    return [{ code: 'dropped-rows', severity: 'info', message: `${dropped} (${where}).`, place }];
  }
  const word = cells.texts[costly];
  const errors = table.columns.flatMap(({ texts }) => texts.filter(isSpreadsheetError));
  const others = [...new Set([...MISSING_WORDS, ...errors])].filter(
    (other) => other.toLowerCase() !== word.toLowerCase(),
  );
  const share = Math.round((100 * counts[costly]) / rows.length);
  return [
    {
      code: 'dropped-rows',
      severity: 'warning',
      message: `${dropped}: ${quote(word)}, in ${share}% of the rows, was read as missing. If it is a class, leave it out of csv.missingValues.`,
      place,
      fixes: [setTo(`Keep ${quote(word)} as a label`, ['csv', 'missingValues'], others)],
    },
  ];
}

const FEWEST_STEADY = 5;

export function smallClassNotes({ classes, counts }: LabelledRows): Note[] {
  const small = classes.flatMap((label, k) => (counts[k] < FEWEST_STEADY ? `${quote(label)} (${counts[k]})` : []));
  if (small.length === 0) return [];
  const message = `Under five rows in ${listed(small)}. So small a class can swing the metrics: check its spelling, or add rows.`;
  return [{ code: 'rare-class', severity: 'warning', message, place: { file: 'config', path: ['response'] } }];
}
