// The `time` validation.
import type { Config } from '../config/schema';
import { sharedBytes, sharedFloats } from '../math/shared-arrays';
import { configFault, type Note } from '../problem';
import { lineName } from '../table/file-kind';
import type { Profile } from '../table/profile';
import { counted, quote } from '../text/wording';
import type { TimeValidation } from './plan';
import { rowTimes } from './row-times';
import type { ValidationSource } from './validation';

type Settings = Pick<Extract<Config['validation'], { method: 'time' }>, 'testFraction' | 'dateOrder'>;

/** A column with fewer of its filled cells readable than this is not one of times. */
const LEAST_READABLE = 0.9;

/** The first time to hold out. Rows of one time stay on one side: whichever leaves the test nearer to its share. */
function firstTestTime(sorted: Float64Array, share: number): number | undefined {
  const { length } = sorted;
  const wanted = length - Math.min(length - 1, Math.max(1, Math.round(length * share)));
  const cuts = [sorted.indexOf(sorted[wanted]), sorted.lastIndexOf(sorted[wanted]) + 1].filter(
    (cut) => cut > 0 && cut < length,
  );
  return cuts.length > 0 ? sorted[cuts.sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted))[0]] : undefined;
}

/** Accounts for the rows that have no time. */
function undatedNotes({ name, census }: Profile, undated: Int32Array, { rows, table }: ValidationSource): Note[] {
  if (undated.length === 0) return [];
  const { codes, texts } = census.cells;
  const unread = undated.filter((row) => !codes?.[row] || !census.absent[codes[row] - 1]);
  const row = unread[0] ?? undated[0];
  const cell = codes?.[row] ? texts[codes[row] - 1] : String(census.cells.numbers?.[row]);
  const example = `${lineName(table.file, table.lines[row])}${unread.length > 0 ? ` has ${quote(cell)}` : ''}`;
  const dated = rows.length - undated.length;
  if (dated === 0 || dated < LEAST_READABLE * (dated + unread.length)) {
    const message = `${name} must hold dates or numbers to order the rows, but ${example}${unread.length > 0 ? '' : ' is empty'}. Name another column, or write dates like 2024-03-31.`;
    throw configFault(message, ['validation', 'column']);
  }
  const message = `${counted(undated.length, 'row has', 'rows have')} no time in ${name} (${example}). Such rows count as the earliest, and only train.`;
  return [
    { code: 'undated', columns: [name], severity: 'warning', message, place: { file: 'data', line: table.lines[row] } },
  ];
}

/** Orders the rows by the source's marker, or else as they are in the file. */
export function resolveTime({ testFraction, dateOrder }: Settings, source: ValidationSource) {
  const { rows, y, classes, marker } = source;
  const orderedBy = marker?.profile.name;
  const times = marker ? rowTimes(marker.profile, y.length, dateOrder ?? source.dateOrder) : sharedFloats(y.length);
  if (!marker) for (let row = 0; row < times.length; row++) times[row] = row;
  const undated = rows.filter((row) => times[row] === -Infinity);
  const notes = marker ? undatedNotes(marker.profile, undated, source) : [];

  const sorted = new Float64Array(rows.length).map((_, i) => times[rows[i]]).sort();
  const first = firstTestTime(sorted.subarray(undated.length), testFraction);
  if (first === undefined) {
    const message = `Every row has the same ${orderedBy}, so none is later than another. Name another column.`;
    throw configFault(message, ['validation', 'column']);
  }
  const isTest = sharedBytes(y.length);
  for (const row of rows) isTest[row] = Number(times[row] >= first);

  const earliest = y[rows.find((row) => !isTest[row])!];
  if (rows.every((row) => isTest[row] || y[row] === earliest)) {
    const advice = marker
      ? 'Lower validation.testFraction.'
      : 'If the file is not in time order, name a column of dates in validation.column.';
    throw configFault(
      `The earlier rows are all ${quote(classes[earliest])}, which leaves nothing to learn. ${advice}`,
      ['validation'],
    );
  }
  const validation: TimeValidation = { method: 'time', testFraction, orderedBy, times, isTest };
  return { validation, notes };
}
