// The columns that poly() and ns() make of a number: the same as R's, so that the coefficients are too.
import type { BasisSpec } from '../formula/variable';
import { quantiles } from '../math/quantiles';
import { dot, range } from '../math/vector';

/** What the training rows settled. */
export type Basis =
  | { kind: 'powers'; size: number }
  /** Orthonormal on the training rows: norms[k+1] p[k+1] = (x − centres[k]) p[k] − norms[k] p[k−1], and p[0] = 1 / norms[0]. */
  | { kind: 'poly'; centres: number[]; norms: number[] }
  /** Ascending. The first and the last are the boundary. */
  | { kind: 'ns'; knots: number[] };

export function basisSize(basis: Basis): number {
  return basis.kind === 'powers' ? basis.size : basis.kind === 'poly' ? basis.centres.length : basis.knots.length - 1;
}

/** By Stieltjes's procedure. */
function learnPolynomials(x: Float64Array, degree: number): Basis | undefined {
  const distinct = new Set<number>();
  for (let i = 0; i < x.length && distinct.size <= degree; i++) distinct.add(x[i]);
  if (distinct.size <= degree) return undefined;
  const [centres, norms]: number[][] = [[], [Math.sqrt(x.length)]];
  let [before, last] = [new Float64Array(x.length), new Float64Array(x.length).fill(1 / norms[0])];
  for (let k = 0; k < degree; k++) {
    let shift = 0;
    for (let i = 0; i < x.length; i++) shift += (x[i] - x[0]) * last[i] ** 2;
    centres.push(x[0] + shift);
    for (let i = 0; i < x.length; i++) before[i] = (x[i] - centres[k]) * last[i] - norms[k] * before[i];
    norms.push(Math.sqrt(dot(before, before)));
    for (let i = 0; i < x.length; i++) before[i] /= norms[k + 1];
    [before, last] = [last, before];
  }
  return norms.every((norm) => norm > 0 && norm < Infinity) ? { kind: 'poly', centres, norms } : undefined;
}

function learnKnots(x: Float64Array, size: number, given?: number[]): Basis | undefined {
  if (x.length === 0) return undefined;
  const [low, high, ...inner] = quantiles(x, [0, 1, ...(given ? [] : range(size - 1).map((k) => (k + 1) / size))]);
  if (low === high || given?.some((knot) => knot <= low || knot >= high)) return undefined;
  // As in R, a knot on the boundary moves an eighth of the way to the next.
  const above = inner.find((knot) => knot > low) ?? NaN;
  const raised = inner.map((knot) => (knot === low ? low + (above - low) / 8 : knot));
  const below = raised.findLast((knot) => knot < high) ?? NaN;
  const knots = [low, ...(given ?? raised.map((knot) => (knot === high ? high - (high - below) / 8 : knot))), high];
  return knots.every(Number.isFinite) ? { kind: 'ns', knots } : undefined;
}

/** Undefined where these values, none of them missing, are too few or too alike for it. */
export function learnBasis(spec: BasisSpec, x: Float64Array): Basis | undefined {
  if (spec.kind === 'ns') return learnKnots(x, spec.size, spec.knots);
  return spec.kind === 'poly' ? learnPolynomials(x, spec.size) : { kind: 'powers', size: spec.size };
}

/** Writes every cubic B-spline on the knots `t` at x, or a derivative of each, by Cox and de Boor's recursion. */
function bSplines(t: number[], x: number, derivative: number, out: Float64Array): Float64Array {
  let span = 3;
  while (span < t.length - 5 && t[span + 1] <= x) span++;
  out.fill(0)[span] = 1;
  for (let degree = 1; degree <= 3; degree++) {
    const isSlope = degree > 3 - derivative;
    for (let j = span - degree; j <= span; j++) {
      const rising = out[j] && (out[j] * (isSlope ? degree : x - t[j])) / (t[j + degree] - t[j]);
      const end = t[j + degree + 1];
      const falling = j < span ? (out[j + 1] * (isSlope ? -degree : end - x)) / (end - t[j + 1]) : 0;
      out[j] = rising + falling;
    }
  }
  return out;
}

/** Reflects `vector` in the plane that is normal to `mirror`. */
function reflect(vector: Float64Array, mirror: Float64Array): Float64Array {
  const factor = (2 * dot(mirror, vector)) / dot(mirror, mirror);
  for (let j = 0; j < vector.length; j++) vector[j] -= factor * mirror[j];
  return vector;
}

/** The normal of Householder's reflection that clears a vector past place `at`, with LINPACK's sign. */
function mirrorOf(vector: Float64Array, at: number): Float64Array {
  const mirror = vector.slice().fill(0, 0, at);
  const length = Math.sqrt(dot(mirror, mirror));
  mirror[at] += mirror[at] < 0 ? -length : length;
  return mirror;
}

/**
 * The B-splines but the first, turned so that two of them carry all the curvature at the boundary. The others are the
 * basis, and go on as straight lines beyond it.
 */
function naturalSpline(knots: number[]): (x: number) => Float64Array {
  const ends = [knots[0], knots.at(-1)!];
  const t = [ends[0], ends[0], ends[0], ...knots, ends[1], ends[1], ends[1]];
  const room = () => new Float64Array(t.length - 4);
  const curvatures = ends.map((end) => bSplines(t, end, 2, room()).subarray(1));
  const first = mirrorOf(curvatures[0], 0);
  const second = mirrorOf(reflect(curvatures[1], first), 1);
  const slopes = ends.map((end) => bSplines(t, end, 1, room()));
  const row = room();
  const [kept, result] = [row.subarray(1), row.subarray(3)];
  return (x) => {
    const inside = Math.min(Math.max(x, ends[0]), ends[1]);
    bSplines(t, inside, 0, row);
    if (x !== inside) slopes[+(x > inside)].forEach((slope, j) => (row[j] += slope * (x - inside)));
    reflect(reflect(kept, first), second);
    return result;
  };
}

function rowMaker(basis: Basis): (x: number) => Float64Array {
  if (basis.kind === 'ns') return naturalSpline(basis.knots);
  const row = new Float64Array(basisSize(basis));
  return (x) => {
    for (let k = 0; k < row.length; k++) {
      if (basis.kind === 'powers') row[k] = x ** (k + 1);
      else {
        const { centres, norms } = basis;
        const before = k === 0 ? 0 : k === 1 ? 1 / norms[0] : row[k - 2];
        row[k] = ((x - centres[k]) * (k === 0 ? 1 / norms[0] : row[k - 1]) - norms[k] * before) / norms[k + 1];
      }
    }
    return row;
  };
}

export function basisColumns(basis: Basis, x: Float64Array): Float64Array[] {
  const columns = range(basisSize(basis)).map(() => new Float64Array(x.length));
  const rowAt = rowMaker(basis);
  for (let i = 0; i < x.length; i++) {
    const row = rowAt(x[i]);
    for (let k = 0; k < row.length; k++) columns[k][i] = row[k];
  }
  return columns;
}
