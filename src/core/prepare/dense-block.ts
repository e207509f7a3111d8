import { chunk } from 'es-toolkit';
import { forward, inverseTransposed } from '../math/cholesky';
import { workspace } from '../math/kernels';
import type { Column } from '../table/column';
import type { Checkpoint } from '../task-context';
import { BLOCK_ROWS, type Block, type Ellipsoid } from './block';
import { codesOf, levelFor, valuesOf } from './coding';
import { placesByFeature, type Terms } from './terms';

const STRIDE = BLOCK_ROWS * 8;

/** A number column, and where its cells start in the block. */
interface NumberPart {
  values: Float64Array;
  fill: number;
  origin: number;
  at: number;
}

/** Most of a pass goes here, so it only copies, from four columns side by side. The last repeats if there are fewer. */
function gather([a, b = a, c = b, d = c]: NumberPart[], rows: Int32Array, out: Float64Array) {
  const [aValues, bValues, cValues, dValues] = [a.values, b.values, c.values, d.values];
  const [aAt, bAt, cAt, dAt] = [a.at, b.at, c.at, d.at];
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const aCell = aValues[row];
    const bCell = bValues[row];
    const cCell = cValues[row];
    const dCell = dValues[row];
    out[aAt + i] = aCell;
    out[bAt + i] = bCell;
    out[cAt + i] = cCell;
    out[dAt + i] = dCell;
  }
}

/** Stores every term of every row, and multiplies them with the SIMD kernels. */
export class DenseBlock implements Block {
  private readonly width;
  /** The width, rounded up to whole tiles of the Gram kernel. */
  private readonly tiled;
  private readonly numbers: NumberPart[];
  private readonly fours;
  private readonly categories;
  private readonly space;
  private readonly x;
  private readonly column;
  private readonly small;
  private count = 0;
  /** The loaded rows and the zeros that round them up to a multiple of 16, in bytes. */
  private bytes = 0;

  constructor(terms: Terms, features: Column[]) {
    this.width = terms.list.length + 1;
    this.tiled = Math.ceil(this.width / 3) * 3;
    const parts = placesByFeature(terms);
    this.numbers = parts.flatMap(({ feature, coding, places }) =>
      coding.type === 'numeric'
        ? { values: valuesOf(features[feature]), fill: coding.fill, origin: coding.origin, at: places[0] * BLOCK_ROWS }
        : [],
    );
    this.fours = chunk(this.numbers, 4);
    this.categories = parts.flatMap(({ feature, coding, places }) =>
      coding.type === 'categorical' ? { codes: codesOf(features[feature]), coding, places } : [],
    );
    const size = this.tiled * STRIDE;
    this.space = workspace({ x: size, weighed: size, column: STRIDE, small: this.tiled ** 2 * 8 });
    const { buffer, at } = this.space;
    this.x = new Float64Array(buffer, at.x, size / 8).fill(0, this.width * BLOCK_ROWS);
    new Float64Array(buffer, at.weighed, size / 8).fill(0, this.width * BLOCK_ROWS);
    this.column = new Float64Array(buffer, at.column, BLOCK_ROWS);
    this.small = new Float64Array(buffer, at.small, this.tiled ** 2);
  }

  load(rows: Int32Array): void {
    const { x } = this;
    if (rows.length !== this.count) this.resize(rows.length);
    for (const four of this.fours) gather(four, rows, x);
    const { kernels } = this.space;
    for (const { at, fill, origin } of this.numbers)
      kernels.centre(x.byteOffset + 8 * at, 8 * rows.length, fill, origin);
    for (const { codes, coding, places } of this.categories) {
      for (const place of places) if (place > 0) x.fill(0, place * BLOCK_ROWS, place * BLOCK_ROWS + rows.length);
      for (let i = 0; i < rows.length; i++) {
        const place = places[levelFor(coding, codes[rows[i]])];
        if (place > 0) x[place * BLOCK_ROWS + i] = 1;
      }
    }
  }

  private resize(count: number): void {
    const { x, width } = this;
    const padded = Math.ceil(count / 16) * 16;
    this.count = count;
    this.bytes = padded * 8;
    x.fill(1, 0, count);
    for (let j = 0; j < width; j++) for (let i = count; i < padded; i++) x[j * BLOCK_ROWS + i] = 0;
  }

  times(b: Float64Array, out: Float64Array): void {
    const { kernels, at } = this.space;
    this.small.set(b);
    kernels.times(at.x, this.width, STRIDE, this.bytes, at.small, at.column);
    out.set(this.column);
  }

  addDots(r: Float64Array, out: Float64Array): void {
    const { kernels, at } = this.space;
    this.column.set(r);
    kernels.dots(at.x, this.width, STRIDE, this.bytes, at.column, at.small);
    for (let j = 0; j < this.width; j++) out[j] += this.small[j];
  }

  addGram(w: Float64Array | null, out: Float64Array): void {
    const { width, tiled, small } = this;
    const { kernels, at } = this.space;
    if (w) {
      this.column.set(w);
      kernels.weigh(at.x, width, STRIDE, this.bytes, at.column, at.weighed);
    }
    kernels.gram(at.x, tiled, STRIDE, this.bytes, w ? at.weighed : at.x, at.small);
    for (let i = 0; i < width; i++) for (let j = 0; j <= i; j++) out[i * width + j] += small[i * tiled + j];
  }

  distancesFrom({ centre, covariance }: Ellipsoid, checkpoint: Checkpoint) {
    // ‖L⁻¹ (x − centre)‖², with −L⁻¹ centre against the column of ones.
    const { width } = this;
    const { size } = covariance;
    const upper = inverseTransposed(covariance, checkpoint);
    const shift = forward(covariance, centre);
    const whitening = new Float64Array(width * width);
    for (let i = 0; i < size; i++) {
      whitening[(i + 1) * width] = -shift[i];
      for (let j = 0; j <= i; j++) whitening[(i + 1) * width + j + 1] = upper[j * size + i];
    }
    return (out: Float64Array) => {
      const { kernels, at } = this.space;
      this.small.set(whitening);
      this.column.fill(0);
      kernels.addDistances(at.x, width, STRIDE, this.bytes, at.small, at.weighed, at.column);
      out.set(this.column);
    };
  }
}
