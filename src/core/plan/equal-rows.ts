type Values = Float64Array | Int32Array;

/** This many columns of numbers tell most rows from all the others. */
const TELLING_COLUMNS = 3;

/** For each of `rows`, the first that equals it in every column. */
export function firstEqualRows(columns: Values[], rows: Int32Array): Int32Array {
  const numbers = columns.filter((cells) => cells instanceof Float64Array);
  if (numbers.length <= 2 * TELLING_COLUMNS) return searched(columns, rows);
  const places = sharedHashes(hashRows(numbers.slice(0, TELLING_COLUMNS), rows));
  const firsts = rows.slice();
  const candidates = places.map((i) => rows[i]);
  searched(columns, candidates).forEach((first, c) => (firsts[places[c]] = first));
  return firsts;
}

/** The places of the hashes that occur more than once, and of a few others. */
function sharedHashes(hashes: Int32Array): Int32Array {
  // A slot is a bit in each of two neighbouring words: whether it has been met, and whether twice.
  const mask = 2 ** Math.ceil(Math.log2(hashes.length + 1)) - 1;
  const met = new Int32Array(2 * (mask + 1));
  for (let i = 0; i < hashes.length; i++) {
    const at = 2 * ((hashes[i] >>> 5) & mask);
    const bit = 1 << hashes[i];
    met[at + 1] |= met[at] & bit;
    met[at] |= bit;
  }
  const places = new Int32Array(hashes.length);
  let count = 0;
  for (let i = 0; i < hashes.length; i++) {
    if (met[2 * ((hashes[i] >>> 5) & mask) + 1] & (1 << hashes[i])) places[count++] = i;
  }
  return places.subarray(0, count);
}

/** Through an open-addressed table of hashes. */
function searched(columns: Values[], rows: Int32Array): Int32Array {
  const hashes = hashRows(columns, rows);
  const mask = 2 ** Math.ceil(Math.log2(2 * rows.length + 1)) - 1;
  const slots = new Int32Array(mask + 1).fill(-1);
  const same = (a: number, b: number) =>
    columns.every((cells) => cells[a] === cells[b] || Object.is(cells[a], cells[b]));
  return rows.map((row, i) => {
    let slot = hashes[i] & mask;
    for (; slots[slot] >= 0; slot = (slot + 1) & mask) {
      if (hashes[slots[slot]] === hashes[i] && same(rows[slots[slot]], row)) return rows[slots[slot]];
    }
    slots[slot] = i;
    return row;
  });
}

function hashRows(columns: Values[], rows: Int32Array): Int32Array {
  const hashes = new Int32Array(rows.length);
  for (const cells of columns) mixIn(hashes, cells, rows);
  return hashes;
}

const ALL_BUT_SIGN = 0x7fffffff;

function mixIn(hashes: Int32Array, cells: Values, rows: Int32Array): void {
  const words = new Int32Array(cells.buffer, cells.byteOffset, cells.byteLength / 4);
  const stride = words.length / cells.length;
  for (let i = 0; i < rows.length; i++) {
    const at = stride * rows[i];
    // The sign of a zero or a NaN makes no difference.
    const high = words[at + stride - 1] & (cells[rows[i]] ? -1 : ALL_BUT_SIGN);
    const mixed = Math.imul(hashes[i] ^ words[at], 0x9e3779b1);
    const hash = Math.imul(mixed ^ (mixed >>> 15) ^ high, 0x85ebca6b);
    hashes[i] = hash ^ (hash >>> 13);
  }
}
