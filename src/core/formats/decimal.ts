import { range } from '../math/vector';
import { otherMark, plainNumber, readNumber, withoutUnit, type Decimal } from '../table/number';
import type { Findings } from '../table/store';
import type { Cells } from '../table/table';
import { missingTest, trimmed } from '../table/text';
import { sharedUnit } from '../table/unit';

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

/** Whether some of a column's texts are numbers only under `mark`, and the column would then be numbers. */
function needsMark({ texts, codes }: Cells, mark: Decimal, unit: string | undefined): boolean {
  const isNumber = (text: string, decimal: Decimal) => reads(withoutUnit(text, unit), decimal);
  const needsIt = (text: string) => text.includes(mark) && isNumber(text, mark) && !isNumber(text, otherMark(mark));
  if (!codes || !texts.some(needsIt)) return false;
  const mended = texts.map((text) => isNumber(text, mark));
  const missing = texts.map(isMissing);
  let [numbers, filled] = [0, 0];
  for (const code of codes) {
    if (code === 0 || mended[code - 1]) numbers++;
    if (code === 0 || !missing[code - 1]) filled++;
  }
  return numbers >= 0.9 * filled;
}

/** For a column that was read under `decimal`. */
export const needsOtherMark = (cells: Cells, decimal: Decimal) =>
  needsMark(cells, otherMark(decimal), sharedUnit(cells.texts));

/** What a column's numbers with a unit say of the mark. They are stored as texts, so its writer has not weighed them. */
export function weighUnitCells(cells: Cells, decimal: Decimal): Pick<Findings, 'provesMark' | 'ambiguous'> {
  const { texts, codes } = cells;
  const unit = sharedUnit(texts);
  if (!unit || !codes) return { provesMark: false };
  if (needsMark(cells, decimal, unit)) return { provesMark: true };
  const hasTwoReadings = (text: string) =>
    /[.,]/.test(text) && Math.abs(readNumber(text, '.', unit) - readNumber(text, ',', unit)) > 0;
  const t = texts.findIndex(hasTwoReadings);
  const ambiguous = t < 0 ? undefined : { text: withoutUnit(texts[t], unit), row: codes.indexOf(t + 1) };
  return { provesMark: false, ambiguous };
}
