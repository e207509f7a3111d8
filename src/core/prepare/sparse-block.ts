import { inverse, solve } from '../math/cholesky';
import { dot } from '../math/vector';
import type { Column } from '../table/column';
import type { Checkpoint } from '../task-context';
import { BLOCK_ROWS, type Block, type Ellipsoid } from './block';
import { codesOf, levelFor, valuesOf } from './coding';
import { placesByFeature, type Terms } from './terms';

/** Stores only each row's terms that are not zero, at most one a feature: far fewer where categories have many levels. */
export class SparseBlock implements Block {
  private readonly width;
  private readonly parts;
  /** Row i's entries, in ascending place, run from i * most to ends[i]. */
  readonly most;
  readonly ends = new Int32Array(BLOCK_ROWS);
  readonly places;
  readonly values;
  private count = 0;

  constructor(
    terms: Terms,
    private readonly features: Column[],
  ) {
    this.width = terms.list.length + 1;
    this.parts = placesByFeature(terms);
    this.most = this.parts.length + 1;
    this.places = new Int32Array(BLOCK_ROWS * this.most);
    this.values = new Float64Array(BLOCK_ROWS * this.most).fill(1);
  }

  load(rows: Int32Array): void {
    const { ends, places, values } = this;
    this.count = rows.length;
    for (let i = 0; i < rows.length; i++) ends[i] = i * this.most + 1;
    for (const { feature, coding, places: own } of this.parts) {
      if (coding.type === 'numeric') {
        const cells = valuesOf(this.features[feature]);
        for (let i = 0; i < rows.length; i++) {
          const cell = cells[rows[i]];
          const value = (cell === cell ? cell : coding.fill) - coding.origin;
          places[ends[i]] = own[0];
          values[ends[i]] = value;
          ends[i] += +(value !== 0);
        }
        continue;
      }
      const codes = codesOf(this.features[feature]);
      for (let i = 0; i < rows.length; i++) {
        const place = own[levelFor(coding, codes[rows[i]])];
        if (place < 0) continue;
        places[ends[i]] = place;
        values[ends[i]++] = 1;
      }
    }
  }

  times(b: Float64Array, out: Float64Array): void {
    const { ends, places, values, most } = this;
    for (let i = 0; i < this.count; i++) {
      let total = 0;
      for (let a = i * most; a < ends[i]; a++) total += values[a] * b[places[a]];
      out[i] = total;
    }
  }

  addDots(r: Float64Array, out: Float64Array): void {
    const { ends, places, values, most } = this;
    for (let i = 0; i < this.count; i++) for (let a = i * most; a < ends[i]; a++) out[places[a]] += values[a] * r[i];
  }

  addGram(w: Float64Array | null, out: Float64Array): void {
    const { ends, places, values, most, width } = this;
    for (let i = 0; i < this.count; i++) {
      const weight = w ? w[i] : 1;
      for (let a = i * most, first = a, end = ends[i]; a < end; a++) {
        const row = places[a] * width;
        const value = weight * values[a];
        for (let b = first; b <= a; b++) out[row + places[b]] += value * values[b];
      }
    }
  }

  distancesFrom({ centre, covariance }: Ellipsoid, checkpoint: Checkpoint) {
    // With P the inverse covariance, xᵀ P x − 2 xᵀ P centre + centreᵀ P centre, folded into a lower triangle.
    const { ends, places, values, most, width } = this;
    const { size } = covariance;
    const precision = inverse(covariance, checkpoint);
    const pulled = solve(covariance, centre);
    const form = new Float64Array(width * width);
    form[0] = dot(centre, pulled);
    for (let i = 0; i < size; i++) {
      form[(i + 1) * width] = -2 * pulled[i];
      for (let j = 0; j <= i; j++) form[(i + 1) * width + j + 1] = (i === j ? 1 : 2) * precision[i * size + j];
    }
    return (out: Float64Array) => {
      for (let i = 0; i < this.count; i++) {
        let total = 0;
        for (let a = i * most, first = a, end = ends[i]; a < end; a++) {
          const row = places[a] * width;
          let inner = 0;
          for (let b = first; b <= a; b++) inner += form[row + places[b]] * values[b];
          total += inner * values[a];
        }
        out[i] = total;
      }
    };
  }
}
