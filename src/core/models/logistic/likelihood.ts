import { range } from '../../math/vector';
import { BLOCK_ROWS } from '../../prepare/block';
import { blockOf, eachBlock } from '../../prepare/design';
import type { Rows, Terms } from '../../prepare/terms';
import type { Checkpoint } from '../../task-context';

/** A logistic model's data. Each class but the reference has a vector of coefficients, its intercept first. */
export interface Likelihood extends Rows {
  terms: Terms;
  y: Int32Array;
  /** The classes that have a vector. */
  outcomes: number[];
}

/** The log likelihood and its derivatives at `beta`, which holds the vectors end to end. */
export interface Point {
  beta: Float64Array;
  deviance: number;
  gradient: Float64Array;
  /** The information matrix, Xᵀ W X. Empty unless asked for. */
  information: Float64Array;
  /** True when every row's own class is strictly its likeliest: then no maximum exists. */
  separated: boolean;
}

export function vectorsOf(beta: Float64Array, count: number): Float64Array[] {
  const width = beta.length / count;
  return range(count).map((c) => beta.subarray(c * width, (c + 1) * width));
}

/** One linear function for each class, the reference's being zero. */
export function classFunctions(beta: Float64Array, outcomes: number[]): Float64Array[] {
  const vectors = vectorsOf(beta, outcomes.length);
  return range(outcomes.length + 1).map((k) => vectors[outcomes.indexOf(k)] ?? new Float64Array(vectors[0].length));
}

const SIXTEENTHS = Float64Array.from({ length: 1024 }, (_, k) => Math.exp(-k / 16));

/** e⁻ˣ for x ≥ 0, to rounding: a table's value times a Taylor series. `Math.exp` would take a quarter of a pass. */
export function expOfMinus(x: number): number {
  if (!(x < 63)) return Math.exp(-x);
  const k = (16 * x + 0.5) | 0;
  const r = k / 16 - x;
  const r2 = r * r;
  const high = 1 / 24 + r * (1 / 120) + r2 * (1 / 720 + r * (1 / 5040));
  return SIXTEENTHS[k] * (1 + (r + r2 * (1 / 2 + r * (1 / 6) + r2 * high)));
}

function binomial(data: Likelihood, point: Point, checkpoint: Checkpoint): void {
  const { y, outcomes } = data;
  const [positive] = outcomes;
  const block = blockOf(data.terms, data.features);
  const [eta, residual, weight] = range(3).map(() => new Float64Array(BLOCK_ROWS));
  eachBlock(block, data.rows, checkpoint, (rows) => {
    block.times(point.beta, eta);
    // A row's loss is log(1 + e^−|η|), plus |η| if it is wrong. The logarithm is taken once, of the block's product.
    let product = 1;
    let excess = 0;
    let errors = 0;
    for (let i = 0; i < rows.length; i++) {
      const sign = 2 * +(y[rows[i]] === positive) - 1;
      const size = Math.abs(eta[i]);
      const wrong = +(sign * eta[i] <= 0);
      const lesser = expOfMinus(size);
      const likelier = 1 / (1 + lesser);
      product *= 1 + lesser;
      excess += wrong * size;
      errors += wrong;
      residual[i] = sign * likelier * (wrong + (1 - wrong) * lesser);
      weight[i] = lesser * likelier * likelier;
    }
    point.deviance += 2 * (excess + Math.log(product));
    point.separated &&= errors === 0;
    block.addDots(residual, point.gradient);
    if (point.information.length) block.addGram(weight, point.information);
  });
}

function multinomial(data: Likelihood, point: Point, checkpoint: Checkpoint): void {
  const { y, outcomes } = data;
  const count = outcomes.length;
  const width = point.beta.length / count;
  const block = blockOf(data.terms, data.features);
  const vectors = vectorsOf(point.beta, count);
  const gradients = vectorsOf(point.gradient, count);
  const shares = range(count).map(() => new Float64Array(BLOCK_ROWS));
  const perRow = new Float64Array(BLOCK_ROWS);
  const pairs = point.information.length ? range(count).flatMap((a) => range(a + 1).map((b) => [a, b])) : [];
  const grams = pairs.map(() => new Float64Array(width * width));

  eachBlock(block, data.rows, checkpoint, (rows) => {
    for (let c = 0; c < count; c++) block.times(vectors[c], shares[c]);
    for (let i = 0; i < rows.length; i++) {
      const own = y[rows[i]] - 1;
      const ownEta = own < 0 ? 0 : shares[own][i];
      let rival = own < 0 ? -Infinity : 0;
      for (let c = 0; c < count; c++) if (c !== own) rival = Math.max(rival, shares[c][i]);
      const top = Math.max(rival, ownEta);
      let total = Math.exp(-top);
      for (let c = 0; c < count; c++) total += shares[c][i] = Math.exp(shares[c][i] - top);
      for (let c = 0; c < count; c++) shares[c][i] /= total;
      point.deviance += 2 * (top - ownEta + Math.log(total));
      point.separated &&= ownEta > rival;
    }
    for (let c = 0; c < count; c++) {
      for (let i = 0; i < rows.length; i++) perRow[i] = +(y[rows[i]] === c + 1) - shares[c][i];
      block.addDots(perRow, gradients[c]);
    }
    pairs.forEach(([a, b], pair) => {
      if (b === 0) checkpoint(0);
      for (let i = 0; i < rows.length; i++) perRow[i] = shares[a][i] * (+(a === b) - shares[b][i]);
      block.addGram(perRow, grams[pair]);
    });
  });

  pairs.forEach(([a, b], pair) => {
    for (let i = 0; i < width; i++) {
      const row = (a * width + i) * point.beta.length + b * width;
      for (let j = 0; j < width; j++) point.information[row + j] = grams[pair][Math.max(i, j) * width + Math.min(i, j)];
    }
  });
}

/** One pass over the rows. With more than two classes, the reference is the first. */
export function evaluate(
  data: Likelihood,
  beta: Float64Array,
  withInformation: boolean,
  checkpoint: Checkpoint,
): Point {
  const gradient = new Float64Array(beta.length);
  const information = new Float64Array(withInformation ? beta.length ** 2 : 0);
  const point = { beta, deviance: 0, gradient, information, separated: true };
  (data.outcomes.length === 1 ? binomial : multinomial)(data, point, () => checkpoint(0));
  return point;
}

/** Moves along `step`, halving it until the objective is no worse. */
export function advance(
  data: Likelihood,
  from: Point,
  step: Float64Array,
  objective: (point: Point) => number,
  checkpoint: Checkpoint,
): Point {
  const ceiling = objective(from) + 1e-12 * (objective(from) + from.beta.length + data.rows.length);
  for (let share = 1; share > 1e-9; share /= 2) {
    const beta = from.beta.map((value, j) => value + share * step[j]);
    const next = evaluate(data, beta, true, checkpoint);
    if (objective(next) <= ceiling) return next;
  }
  return from;
}

/** The coefficients that give every row the class shares. */
export function interceptsOnly({ terms, outcomes }: Likelihood, counts: number[]): Float64Array {
  const width = terms.list.length + 1;
  const reference = counts.find((_, k) => !outcomes.includes(k))!;
  const beta = new Float64Array(outcomes.length * width);
  outcomes.forEach((k, c) => (beta[c * width] = Math.log(counts[k] / reference)));
  return beta;
}
