import type { Config } from '../../config/schema';
import { MOST_LEVELS } from '../../prepare/coding';
import { MOST_FIXES, setTo, type Fix, type Note } from '../../problem';
import { isNumeric, strayTexts } from '../../table/census';
import { namesQuantity } from '../../table/column-names';
import { otherMark, readNumber } from '../../table/number';
import { straysOf } from '../../table/strays';
import type { Table } from '../../table/table';
import { REASONS } from '../../table/usable';
import { listed, quote, shortened } from '../../text/wording';
import { treatAs } from '../column-types';
import { leaveOut, type ColumnUse, type FeatureSelection } from '../features';
import { timePartsOffers } from '../offers';
import { missingCodeNotes, outlierNotes, percentNotes } from './number-notes';
import { mixedSignsNote, unitNote } from './unit-notes';

const nameOf = ({ profile }: ColumnUse) => profile.name;
const shownName = (choice: ColumnUse) => shortened(nameOf(choice));

/** What was done with the columns, one note for each kind of thing. */
export function columnNotes(config: Config, table: Table, selection: FeatureSelection): Note[] {
  const isRead = ({ profile }: ColumnUse) => !profile.census.cells.derived;
  const numbers = [...selection.features, ...selection.behind].filter(isRead).filter(({ type }) => type === 'numeric');
  const texts = selection.choices
    .filter(isRead)
    .filter(
      ({ type, role, isLeftOut, isTypeGiven }) =>
        type !== 'numeric' && !isTypeGiven && (role === 'feature' || isLeftOut),
    );
  const profiles = numbers.map(({ profile }) => profile);
  const amounts = profiles.map((profile) => profile.numeric());
  const codes = texts.filter(({ profile }) => isNumeric(profile.census));
  const words = texts.filter((choice) => !codes.includes(choice));
  return [
    leftOutNote(config, table, selection),
    codesNote(config, codes),
    strayNote(config, table, numbers),
    ...missingCodeNotes(amounts, table, config),
    ...outlierNotes(config, table, profiles, selection.rows),
    ...percentNotes(config, amounts),
    serialsNote(config, numbers),
    otherMarkNote(table, words),
    mostlyNumbersNote(config, table, words),
    unitNote(config, numbers),
    mixedSignsNote(config, numbers),
  ].filter((note) => note !== undefined);
}

/** A spreadsheet's numbers for the first days of 2000 and of 2035. Few quantities keep between them. */
const SERIALS = [36_526, 49_310];

/** Features that may be dates which lost their format, though no name says so. */
function serialsNote(config: Config, numbers: ColumnUse[]): Note | undefined {
  const found = numbers.filter(({ role, isTypeGiven, profile }) => {
    const { reading, unit } = profile.numeric();
    const isBare = role === 'feature' && !isTypeGiven && !unit && reading?.signs.length === 0;
    if (profile.census.distinct <= 10 || namesQuantity(profile.name)) return false;
    return isBare && reading.range?.every((end) => end >= SERIALS[0] && end < SERIALS[1]);
  });
  if (found.length === 0) return undefined;
  const names = found.map(nameOf);
  return {
    code: 'date-serials',
    columns: names,
    severity: 'info',
    message: `Read as numbers: ${listed(found.map(shownName), 4)}. Every cell could be a spreadsheet's date that lost its format, as 43831 is 2020-01-01.`,
    place: { file: 'config', path: ['numeric'] },
    fixes: [leaveOut(config, names), ...names.slice(0, MOST_FIXES).map((name) => treatAs('numeric', config, name))],
  };
}

function leftOutNote(config: Config, table: Table, { choices, features }: FeatureSelection): Note | undefined {
  const unused = choices.filter(({ isLeftOut }) => isLeftOut);
  if (unused.length === 0) return undefined;
  const phrases = [...new Set(unused.map(({ reason }) => reason))].map(
    (reason) => `${listed(unused.filter((choice) => choice.reason === reason).map(shownName))} (${reason})`,
  );
  const fixes = unused.flatMap((choice): Fix | [] => {
    const { name, census, type } = choice.profile;
    // A column of 1s and empty cells is constant as a number, since an empty cell gets the median.
    if (choice.reason === REASONS.constant && choice.profile.numeric().missing > 0 && type === 'numeric') {
      return treatAs('categorical', config, name);
    }
    const isUsable =
      (type === 'numeric' && census.distinct > 1 && choice.reason === choice.profile.leftOut()) ||
      choice.reason === REASONS.subject;
    return isUsable
      ? setTo(`Use ${shortened(name)} anyway`, ['features'], [...(config.features ?? features.map(nameOf)), name])
      : [];
  });
  const times = unused
    .filter(({ reason }) => reason === REASONS.dates || reason === REASONS.times)
    .map(({ profile }) => profile);
  return {
    code: 'left-out',
    severity: 'info',
    message: `Left out ${phrases.join('; ')}.`,
    place: { file: 'config', path: ['features'] },
    fixes: [...timePartsOffers(config, times, table), ...fixes.slice(0, MOST_FIXES)],
  };
}

/** With two values, a category and a number give the same fit. */
function codesNote(config: Config, codes: ColumnUse[]): Note | undefined {
  const used = codes.filter(({ role, profile }) => role === 'feature' && profile.census.distinct > 2).map(nameOf);
  if (used.length === 0) return undefined;
  return {
    code: 'codes',
    severity: 'info',
    message: `Read as codes, not amounts, so each value is a level: ${listed(used.map(shortened))}.`,
    place: { file: 'config', path: ['numeric'] },
    fixes: used.slice(0, MOST_FIXES).map((name) => treatAs('numeric', config, name)),
  };
}

function strayNote(config: Config, table: Table, numbers: ColumnUse[]): Note | undefined {
  const dirty = numbers.filter(({ profile: { census } }) => census.numbers < census.filled);
  if (dirty.length === 0) return undefined;
  const strays = dirty.map(({ profile }) => straysOf(profile, table));
  return {
    code: 'not-a-number',
    columns: dirty.map(nameOf),
    severity: 'warning',
    message: `Not numbers, so read as missing: ${listed(
      strays.map(({ phrase }) => phrase),
      4,
    )}.`,
    place: { file: 'data', line: strays[0].line },
    fixes: dirty
      .slice(0, MOST_FIXES)
      .flatMap(({ profile: { name, census } }) => [
        ...(census.distinct > MOST_LEVELS ? [] : [treatAs('categorical', config, name)]),
        leaveOut(config, [name]),
      ]),
  };
}

/** Columns of numbers that have the other decimal mark, and so were read as text. */
function otherMarkNote(table: Table, texts: ColumnUse[]): Note | undefined {
  const { decimal } = table.dialect;
  const foreign = texts.filter((choice) => hasOtherMark(choice, table));
  if (foreign.length === 0) return undefined;
  const { census } = foreign[0].profile;
  const example = quote(census.cells.texts[strayTexts(census)[0]]);
  return {
    code: 'decimal-mark',
    columns: foreign.map(nameOf),
    severity: 'warning',
    message: `The decimal mark is "${decimal}", so ${listed(foreign.map(shownName))} (such as ${example}) could not be read as numbers. Use one mark throughout the file.`,
    place: { file: 'data', line: straysOf(foreign[0].profile, table).line },
    fixes: [setTo(`Make "${otherMark(decimal)}" the decimal mark`, ['csv', 'decimal'], otherMark(decimal))],
  };
}

function hasOtherMark({ profile: { census } }: ColumnUse, { dialect }: Table): boolean {
  const strays = strayTexts(census).slice(0, 20);
  const mended = strays.filter(
    (t) => !Number.isNaN(readNumber(census.cells.texts[t], otherMark(dialect.decimal), census.unit)),
  );
  return mended.length > 0 && mended.length >= 0.9 * strays.length;
}

/** Columns that look like numbers, but that too many words, or a lone word among few values, made into text. */
function mostlyNumbersNote(config: Config, table: Table, texts: ColumnUse[]): Note | undefined {
  const doubtful = texts.filter((choice) => {
    const { census } = choice.profile;
    if (census.numbers === 0 || hasOtherMark(choice, table)) return false;
    const words = census.filled - census.numbers;
    if (census.distinct <= 10) return words > 0 && (50 * words <= census.filled || (words === 1 && census.numbers > 5));
    const strays = strayTexts(census).length;
    return census.distinct - strays > Math.max(10, 4 * strays);
  });
  if (doubtful.length === 0) return undefined;
  const strays = doubtful.map(({ profile }) => straysOf(profile, table));
  return {
    code: 'mostly-numbers',
    columns: doubtful.map(nameOf),
    severity: 'warning',
    message: `Read as text, not numbers, because of ${listed(
      strays.map(({ phrase }) => phrase),
      4,
    )}. Correct those cells, or list the column under numeric to make them missing.`,
    place: { file: 'data', line: strays[0].line },
    fixes: doubtful.slice(0, MOST_FIXES).map((choice) => treatAs('numeric', config, nameOf(choice))),
  };
}
