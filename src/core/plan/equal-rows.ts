type Values = Float64Array | Int32Array;

/** For each of `rows`, the first that equals it in every column, found through an open-addressed table of hashes. */
export function firstEqualRows(columns: Values[], rows: Int32Array): Int32Array {
  const hashes = hashRows(columns, rows);
  const mask = 2 ** Math.ceil(Math.log2(2 * rows.length)) - 1;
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
