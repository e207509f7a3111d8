import type { Dialect } from './outline';

export type Decimal = Dialect['decimal'];

export const otherMark = (decimal: Decimal): Decimal => (decimal === '.' ? ',' : '.');

/** A double holds this many digits exactly, so that one division by a power of ten rounds correctly. */
export const EXACT_DIGITS = 15;
/** The powers of ten that a double holds exactly. */
export const POWERS = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
export const SPACE = 32;
export const MINUS = 45;
export const ZERO = 48;

/** The value of a cell such as -12.5, whose decimal mark has the character code `mark`; else NaN. Runs on every cell. */
export function plainNumber(cell: string, mark: number): number {
  const end = cell.length;
  let at = 0;
  while (at < end && cell.charCodeAt(at) === SPACE) at++;
  const negative = at < end && cell.charCodeAt(at) === MINUS;
  if (negative) at++;
  const start = at;
  let mantissa = 0;
  let point = -1;
  for (; at < end; at++) {
    const digit = cell.charCodeAt(at) - ZERO;
    if (digit >= 0 && digit <= 9) mantissa = mantissa * 10 + digit;
    else if (digit + ZERO === mark && point < 0) point = at;
    else return NaN;
  }
  const digits = end - start - (point < 0 ? 0 : 1);
  if (digits === 0) return NaN;
  if (point < 0 && digits > 1 && (digits > EXACT_DIGITS || cell.charCodeAt(start) === ZERO)) return NaN;
  if (digits > EXACT_DIGITS) return finite(Number(cell.replace(',', '.')));
  const size = point < 0 ? mantissa : mantissa / POWERS[end - point - 1];
  return negative ? 0 - size : size;
}

const finite = (value: number) => (Number.isFinite(value) ? value + 0 : NaN);

/** Digits that may be a code, whose spelling matters as a label: 007, 12E3, or more digits than a double holds. */
export const mayBeCode = (text: string) => /^(?:0\d+|-?\d{16,}|\d+e\d+)$/i.test(text);

/** A spreadsheet's accounting format writes zero as a dash beside the currency: $-, - €. */
export const isDashForZero = (text: string) =>
  text.length <= 16 && /^(?:[A-Z]{0,2}\p{Sc}\s*[-–—]|[-–—]\s*\p{Sc})$/u.test(text);

function grammar(decimal: Decimal): RegExp {
  const other = otherMark(decimal);
  // A leading group never starts with 0, so that 0,435 is not 435. The second form is India's 12,34,567.
  const grouped = `[1-9]\\d{0,2}(?:[${other}\\s'’]\\d{3})+|[1-9]\\d?(?:[${other}]\\d\\d)+[${other}]\\d{3}`;
  const digits = `(?<whole>${grouped}|\\d*)(?:[${decimal}](?<fraction>\\d*))?(?<exponent>[eE][-+]?\\d+)?`;
  return new RegExp(
    `^(?<sign>[-+]?)(?:(?<before>[A-Z]{0,2}\\p{Sc})\\s*(?<inner>-?))?${digits}(?:\\s*(?<after>[%\\p{Sc}]))?$`,
    'u',
  );
}

const GRAMMARS = { '.': grammar('.'), ',': grammar(',') };
export const LONGEST_NUMBER = 64;

export interface WrittenNumber {
  value: number;
  /** Its currency or percent sign, if any. */
  sign?: string;
  /** True when it has neither a sign of that kind nor a thousands separator. */
  bare: boolean;
}

/** A trimmed text as a finite number, with any thousands separators, currency sign, % or accountant's brackets. */
export function writtenNumber(text: string, decimal: Decimal): WrittenNumber | undefined {
  if (text.length > LONGEST_NUMBER || !/[\d０-９]/.test(text)) return undefined;
  const ascii = text.replace(/[−–！-～]/g, (char) => (/[−–]/.test(char) ? '-' : char.normalize('NFKC')));
  // Ledgers write 12.50- for a debit. A whole number such as 2- or 65- is more often a grade or a band.
  const negated = /^(\p{Sc}?)\s*\((.+)\)$/u.exec(ascii) ?? /^()(.*\d[.,]\d+)-$/.exec(ascii);
  const parts = GRAMMARS[decimal].exec(negated ? `-${negated[1]}${negated[2]}` : ascii)?.groups;
  if (!parts || (parts.sign && parts.inner)) return undefined;
  const whole = parts.whole.replace(/\D/g, '');
  const value = finite(
    Number(`${parts.sign || parts.inner || ''}${whole}.${parts.fraction ?? ''}${parts.exponent ?? ''}`),
  );
  const sign = parts.before ?? parts.after;
  return Number.isNaN(value) ? undefined : { value, sign, bare: !sign && !negated && whole === parts.whole };
}

export const withoutUnit = (text: string, unit?: string) =>
  unit && text.endsWith(unit) ? text.slice(0, -unit.length).trimEnd() : text;

/** The value of a trimmed text, which may end in `unit`; NaN when it is not a number. */
export function readNumber(text: string, decimal: Decimal, unit?: string): number {
  if (isDashForZero(text)) return 0;
  return writtenNumber(withoutUnit(text, unit), decimal)?.value ?? NaN;
}
