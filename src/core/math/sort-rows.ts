/** Up to here, an insertion sort is quicker than counting digits. */
const FEW_ROWS = 128;

/** Sorts rows by one column after another, in time that is linear in the rows: a radix sort of the doubles' bits. */
export class RowSorter {
  private readonly digitBits: number;
  private readonly starts: Int32Array;
  private readonly cells: Float64Array;
  /** Each cell's low and high half, changed so that unsigned order is the numbers' order. */
  private readonly words: Int32Array;
  private readonly places: [Int32Array, Int32Array];

  constructor(private readonly rows: Int32Array) {
    this.digitBits = rows.length > 20_000 ? 16 : 8;
    this.starts = new Int32Array(2 ** this.digitBits);
    this.cells = new Float64Array(rows.length);
    this.words = new Int32Array(this.cells.buffer);
    this.places = [new Int32Array(rows.length), new Int32Array(rows.length)];
  }

  /** Writes the rows to `out` from `at` on: ascending, the missing last, and equal cells in their first order. */
  sort(values: Float64Array, out: Int32Array, at: number): void {
    const { rows, cells, words, digitBits } = this;
    if (rows.length <= FEW_ROWS) return this.sortFew(values, out, at);
    let [places, next] = this.places;
    for (let i = 0; i < rows.length; i++) {
      const cell = values[rows[i]];
      cells[i] = Number.isNaN(cell) ? Infinity : cell + 0;
      const sign = words[2 * i + 1] >> 31;
      words[2 * i] ^= sign;
      words[2 * i + 1] ^= sign | (1 << 31);
      places[i] = i;
    }
    for (let bit = 0; bit < 64; bit += digitBits) {
      if (this.byDigit(bit >> 5, bit & 31, places, next)) [places, next] = [next, places];
    }
    for (let i = 0; i < rows.length; i++) out[at + i] = rows[places[i]];
  }

  private sortFew(values: Float64Array, out: Int32Array, at: number): void {
    const { rows, cells } = this;
    for (let i = 0; i < rows.length; i++) {
      const cell = Number.isNaN(values[rows[i]]) ? Infinity : values[rows[i]];
      let place = i;
      for (; place > 0 && cells[place - 1] > cell; place--) {
        cells[place] = cells[place - 1];
        out[at + place] = out[at + place - 1];
      }
      cells[place] = cell;
      out[at + place] = rows[i];
    }
  }

  /** False, with nothing written, when all the cells share this digit. */
  private byDigit(half: number, shift: number, places: Int32Array, next: Int32Array): boolean {
    const { words, starts } = this;
    const mask = starts.length - 1;
    starts.fill(0);
    for (let i = half; i < words.length; i += 2) starts[(words[i] >>> shift) & mask]++;
    if (starts[(words[half] >>> shift) & mask] === places.length) return false;
    for (let digit = 0, before = 0; digit <= mask; digit++) {
      const count = starts[digit];
      starts[digit] = before;
      before += count;
    }
    for (let i = 0; i < places.length; i++) {
      const place = places[i];
      next[starts[(words[2 * place + half] >>> shift) & mask]++] = place;
    }
    return true;
  }
}
