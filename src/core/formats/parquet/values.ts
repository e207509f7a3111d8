// From a stored value to a cell, by its column's type.
import type { SchemaElement } from 'hyparquet';
import { DEFAULT_PARSERS, parseFloat16 } from 'hyparquet/src/convert.js';
import { DAY_SECONDS } from '../../table/dates';
import { EXACT_DIGITS, POWERS } from '../../table/number';
import { dateCell, timeCell, truthCell, type Formatted, type TypedCell } from '../typed-cells';
import { zoneOffsets } from './time-zones';

/** Bytes that are no text. */
export const BINARY: Formatted = { text: '', bare: '' };

const TOO_LONG = 10 ** EXACT_DIGITS;

const floatCell = (value: number): TypedCell =>
  Number.isFinite(value) ? value : Number.isNaN(value) ? '' : value > 0 ? 'Inf' : '-Inf';

/** The shortest decimal that rounds to this 32-bit float: 5.1, where its bits say 5.099999904632568. */
function shortest(value: number): number {
  if (value === 0 || !Number.isFinite(value)) return value;
  const exponent = Math.floor(Math.log10(Math.abs(value)));
  for (let digits = 6; digits <= 9; digits++) {
    const scale = POWERS[digits - 1 - exponent];
    const rounded = scale ? Math.round(value * scale) / scale : Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return value;
}

/** One with more digits than a double holds stays as written, as in a CSV. */
function wholeCell(whole: bigint): TypedCell {
  const value = Number(whole);
  return Math.abs(value) < TOO_LONG ? value : String(whole);
}

/** Big-endian two's complement. */
function wholeOf(stored: Uint8Array | number | bigint): bigint {
  if (typeof stored !== 'object') return BigInt(stored);
  const unsigned = stored.reduce((whole, byte) => (whole << 8n) | BigInt(byte), 0n);
  return BigInt.asIntN(8 * stored.length, unsigned);
}

function decimalCell(whole: bigint, scale: number): TypedCell {
  if (scale === 0) return wholeCell(whole);
  const value = Number(whole);
  return Number.isSafeInteger(value) && POWERS[scale] ? value / POWERS[scale] : floatCell(Number(`${whole}e${-scale}`));
}

const DIGITS = { MILLIS: 3, MICROS: 6, NANOS: 9 };

/** Whole seconds, and the digits of the fraction after them. */
function secondsOf(ticks: bigint, digits: number): [number, string] {
  const unit = BigInt(POWERS[digits]);
  const fraction = ((ticks % unit) + unit) % unit;
  return [Number((ticks - fraction) / unit), String(fraction).padStart(digits, '0')];
}

function timestampCells(digits: number, zone: string | undefined) {
  const offsetAt = zone === undefined ? undefined : zoneOffsets(zone);
  return (ticks: bigint) => {
    const [seconds, fraction] = secondsOf(ticks, digits);
    return dateCell(seconds, fraction, offsetAt?.(seconds));
  };
}

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Older writers do not mark which bytes are text. */
function textCell(bytes: Uint8Array): TypedCell {
  try {
    return utf8.decode(bytes);
  } catch {
    return BINARY;
  }
}

/** Takes a value of the column's physical type, which is never null. An INT96 comes as nanoseconds. */
export function cellMaker(element: SchemaElement, timeZone: string | undefined): (stored: never) => TypedCell {
  const { type, logical_type: logical, converted_type: older = '' } = element;
  const olderDigits = older.endsWith('MILLIS') ? DIGITS.MILLIS : DIGITS.MICROS;
  if (logical?.type === 'DECIMAL' || older === 'DECIMAL') {
    const scale = logical?.type === 'DECIMAL' ? logical.scale : (element.scale ?? 0);
    return (stored: Uint8Array) => decimalCell(wholeOf(stored), scale);
  }
  if (logical?.type === 'TIMESTAMP')
    return timestampCells(DIGITS[logical.unit], logical.isAdjustedToUTC ? (timeZone ?? 'UTC') : undefined);
  if (older.startsWith('TIMESTAMP')) return timestampCells(olderDigits, timeZone);
  if (type === 'INT96') return timestampCells(DIGITS.NANOS, timeZone);
  if (logical?.type === 'TIME' || older.startsWith('TIME')) {
    const digits = logical?.type === 'TIME' ? DIGITS[logical.unit] : olderDigits;
    return (ticks: number | bigint) => timeCell(...secondsOf(BigInt(ticks), digits));
  }
  if (logical?.type === 'DATE' || older === 'DATE') return (days: number) => dateCell(DAY_SECONDS * days);
  if (logical?.type === 'UUID') return DEFAULT_PARSERS.uuidFromBytes;
  if (logical?.type === 'FLOAT16') return (bytes: Uint8Array) => floatCell(parseFloat16(bytes)!);

  const isUnsigned = logical?.type === 'INTEGER' ? !logical.isSigned : older.startsWith('UINT');
  if (type === 'INT32') return (value: number) => (isUnsigned ? value >>> 0 : value);
  if (type === 'INT64') return (value: bigint) => wholeCell(isUnsigned ? BigInt.asUintN(64, value) : value);
  if (type === 'BOOLEAN') return truthCell;
  if (type === 'FLOAT') return (value: number) => floatCell(shortest(value));
  if (type === 'FIXED_LEN_BYTE_ARRAY') return () => BINARY;
  return type === 'DOUBLE' ? floatCell : textCell;
}

export function holdsStrings({ type, logical_type, converted_type }: SchemaElement): boolean {
  return type === 'BYTE_ARRAY' && logical_type?.type !== 'DECIMAL' && converted_type !== 'DECIMAL';
}
