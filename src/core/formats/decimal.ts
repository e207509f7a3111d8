import { range } from '../math/vector';
import { otherMark, plainNumber, readNumber, type Decimal } from '../table/number';
import type { Cells } from '../table/table';
import { missingTest, trimmed } from '../table/text';

const isMissing = missingTest();
const reads = (text: string, decimal: Decimal) =>
  !Number.isNaN(plainNumber(text, decimal.charCodeAt(0))) || !Number.isNaN(readNumber(text, decimal));

/** The mark that more cells of the first rows need. Only columns of numbers count, so that a list such as 1,2,3 does not. */
export function likelyDecimal(sample: string[][], width: number, onTie: Decimal): Decimal {
  if (onTie === '.' && !sample.some((cells) => cells.some((cell) => cell.includes(',')))) return '.';
  const votes = { '.': 0, ',': 0 };
  for (const j of range(width)) {
    const cells = sample.map((row) => trimmed(row[j] ?? '')).filter((cell) => !isMissing(cell));
    for (const mark of ['.', ','] as const) {
      const numbers = cells.filter((cell) => reads(cell, mark));
      if (numbers.length < 0.9 * cells.length) continue;
      votes[mark] += numbers.filter((cell) => !reads(cell, otherMark(mark))).length;
    }
  }
  return votes['.'] === votes[','] ? onTie : votes['.'] > votes[','] ? '.' : ',';
}

/** Whether a column read under `decimal` holds texts that the other mark would read, and would then be numbers. */
export function needsOtherMark({ texts, codes }: Cells, decimal: Decimal): boolean {
  const other = otherMark(decimal);
  const mended = texts.map((text) => text.includes(other) && reads(text, other));
  if (!codes || !mended.includes(true)) return false;
  const missing = texts.map(isMissing);
  let [numbers, filled] = [0, 0];
  for (const code of codes) {
    if (code === 0 || mended[code - 1]) numbers++;
    if (code === 0 || !missing[code - 1]) filled++;
  }
  return numbers >= 0.9 * filled;
}
