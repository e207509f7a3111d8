/** Up to here, the built-in sort is as quick. */
const FEW_VALUES = 20_000;
/** A run of up to this many is put in order by insertion. */
const SHORT_RUN = 16;

/** 16 bits of a double's high half, changed so that unsigned order is the numbers' order. */
const digitOf = (high: number, shift: number) => ((high ^ ((high >> 31) | (1 << 31))) >>> shift) & 0xffff;

const halvesOf = ({ buffer, byteOffset, length }: Float64Array) => new Int32Array(buffer, byteOffset, 2 * length);

function byDigit(from: Float64Array, to: Float64Array, shift: number): void {
  const halves = halvesOf(from);
  const starts = new Int32Array(2 ** 16 + 1);
  for (let i = 0; i < from.length; i++) starts[digitOf(halves[2 * i + 1], shift) + 1]++;
  for (let digit = 1; digit < starts.length; digit++) starts[digit] += starts[digit - 1];
  for (let i = 0; i < from.length; i++) to[starts[digitOf(halves[2 * i + 1], shift)]++] = from[i];
}

function sortRun(values: Float64Array, start: number, end: number): void {
  if (end - start > SHORT_RUN) return void values.subarray(start, end).sort();
  for (let i = start + 1; i < end; i++) {
    const value = values[i];
    let place = i;
    for (; place > start && values[place - 1] > value; place--) values[place] = values[place - 1];
    values[place] = value;
  }
}

/**
 * Sorts numbers in place, none of them NaN, in about a third of the built-in sort's time. A radix sort orders them by
 * their high 32 bits, which is about six digits, and each run that shares those is then sorted by itself.
 */
export function sortValues(values: Float64Array): Float64Array {
  if (values.length <= FEW_VALUES) return values.sort();
  const spare = new Float64Array(values.length);
  byDigit(values, spare, 0);
  byDigit(spare, values, 16);
  const halves = halvesOf(values);
  for (let start = 0, end = 1; end <= values.length; end++) {
    if (end < values.length && halves[2 * end + 1] === halves[2 * start + 1]) continue;
    if (end - start > 1) sortRun(values, start, end);
    start = end;
  }
  return values;
}
