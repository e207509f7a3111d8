import { range, sum } from '../math/vector';

/** A term is determined once less than this share of its variance is left. */
const TOLERANCE = 1e-9;

/** A least-squares regression of one column's terms on other columns' terms, which are added a column at a time. */
export class Regression {
  /** The columns of a partial Cholesky factor of the scatter, one for each term added. */
  private readonly factor: Float64Array[] = [];
  private readonly total: number;

  /** `scatter` is the centred scatter of all the terms, in full. */
  constructor(
    private readonly scatter: number[][],
    private readonly target: number[],
  ) {
    this.total = sum(target.map((t) => scatter[t][t]));
  }

  get terms(): number {
    return this.factor.length;
  }

  /** The scatter of two terms' residuals. */
  private residual(s: number, t: number): number {
    let left = this.scatter[s][t];
    for (const column of this.factor) left -= column[s] * column[t];
    return left;
  }

  /** The share of the target's variance that would be left if these terms were added: 1 − R². */
  leftWith(terms: number[]): number {
    if (terms.length === 1) return this.leftWithOne(terms[0]);
    const all = [...terms, ...this.target];
    const rows = terms.map((s) => all.map((t) => this.residual(s, t)));
    let left = sum(this.target.map((t) => this.residual(t, t)));
    rows.forEach((row, a) => {
      if (!(row[a] > TOLERANCE * this.scatter[terms[a]][terms[a]])) return;
      for (let t = terms.length; t < all.length; t++) left -= row[t] ** 2 / row[a];
      for (let b = a + 1; b < rows.length; b++) {
        for (let t = b; t < all.length; t++) rows[b][t] -= (row[b] / row[a]) * row[t];
      }
    });
    return left / this.total;
  }

  /** The same for one term, as most columns have, with nothing allocated. */
  private leftWithOne(s: number): number {
    const own = this.residual(s, s);
    const weight = own > TOLERANCE * this.scatter[s][s] ? 1 / own : 0;
    let left = 0;
    for (const t of this.target) left += this.residual(t, t) - weight * this.residual(s, t) ** 2;
    return left / this.total;
  }

  add(terms: number[]): void {
    for (const s of terms) {
      const own = this.residual(s, s);
      if (!(own > TOLERANCE * this.scatter[s][s])) continue;
      this.factor.push(Float64Array.from(range(this.scatter.length), (t) => this.residual(s, t) / Math.sqrt(own)));
    }
  }
}
