import { readNumber } from '../../table/number';
import type { FileRecord } from '../../table/table';
import { commonest, trimmed } from '../../table/text';
import { unitOf } from '../../table/unit';

/** Commas come last, since they also occur within the cells of files that use the others. */
export const DELIMITERS = ['\t', ';', '|', ','];

/** The delimiter that cuts a file's first lines most evenly and leaves the fewest others inside the cells. */
export function detectDelimiter(head: string, recordsBy: (delimiter: string) => FileRecord[]): string {
  const present = DELIMITERS.filter((delimiter) => head.includes(delimiter));
  if (present.length < 2) return present[0] ?? ',';
  const scores = present.map((delimiter) => score(recordsBy(delimiter), delimiter));
  const best = Math.max(...scores);
  return best > 0 ? present[scores.indexOf(best)] : ',';
}

const isNumber = (cell: string) =>
  !Number.isNaN(readNumber(cell, ',')) || !Number.isNaN(readNumber(cell, '.')) || unitOf(cell) !== undefined;

function score(records: FileRecord[], delimiter: string): number {
  const width = commonest(records.map(({ cells }) => cells.length).filter((length) => length > 1));
  if (width === undefined) return 0;
  const even = records.filter(({ cells }) => cells.length === width);
  const others = DELIMITERS.filter((other) => other !== delimiter);
  const cells = even.slice(-20).flatMap((record) => record.cells.map(trimmed));
  const uncut = cells.filter((cell) => others.some((other) => cell.includes(other)) && !isNumber(cell));
  return (even.length / records.length) * (1 - uncut.length / cells.length / 2);
}
