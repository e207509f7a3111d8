import { listed, quote, shortened } from '../text/wording';
import { strayTexts } from './census';
import { cellsAt } from './file-kind';
import { otherMark, readNumber } from './number';
import type { Profile } from './profile';
import type { Table } from './table';

/** The cells that are not numbers: a phrase that names some, and the first one's line. */
export function straysOf(
  { name, census }: Pick<Profile, 'name' | 'census'>,
  table: Table,
): { phrase: string; line: number } {
  const strays = strayTexts(census);
  const { texts, codes } = census.cells;
  const line = table.lines[codes?.indexOf(strays[0] + 1) ?? 0];
  const examples = listed(
    strays.slice(0, 4).map((t) => quote(texts[t])),
    3,
    strays.length,
  );
  const count = census.filled - census.numbers;
  const other = otherMark(table.dialect.decimal);
  const cause = Number.isNaN(readNumber(texts[strays[0]], other, census.unit))
    ? ''
    : `; the decimal mark is "${table.dialect.decimal}"`;
  return { phrase: `${examples} in ${shortened(name)} (${cellsAt(table.file, count, line)}${cause})`, line };
}
