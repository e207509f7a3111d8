// Number axes: plain ones, and those that spread out a skewed column or a value that many rows share.
import { scattered } from '../math/random';
import { evenValues } from '../math/ticks';
import { quantile, range } from '../math/vector';
import type { Axis } from '../report/regions';
import type { NumericColumn } from '../table/column';
import { brief } from '../text/format';
import { countText } from '../text/wording';

/** An axis, and where a row lies on it, or NaN where it has no place. */
export interface Scale {
  axis: Axis;
  place(row: number): number;
  /** Where its point is drawn, if that is a little aside so that the rows of one value do not hide each other. */
  jittered?(row: number): number;
  /** The nodes of a band that one value has to itself, and the node that parts it from the other values. */
  band?: { first: number; last: number; gap: number };
}

export const isInBand = ({ band }: Scale, node: number) =>
  band !== undefined && node >= band.first && node <= band.last;

/** A column's least or greatest value gets a band when this share of the rows have it, as with zeros among amounts. */
const CROWDED = 0.25;
/** That band's share of the axis. */
const BAND_WIDTH = 0.22;

/** The values' range with a margin, less any far tail, which would squeeze the rest into a corner. */
export function extent(values: Float64Array): { min: number; max: number } {
  const sorted = values.length ? values.toSorted() : Float64Array.of(0);
  const [low, high] = [quantile(sorted, 0.02), quantile(sorted, 0.98)];
  const reach = high - low || Infinity;
  const [min, max] = [Math.max(sorted[0], low - reach), Math.min(sorted.at(-1)!, high + reach)];
  const margin = 0.04 * (max - min) || Math.abs(min) / 10 || 1;
  return { min: min - margin, max: max + margin };
}

export function plainScale({ name, values }: NumericColumn, cells: Float64Array, steps: number): Scale {
  const { min, max } = extent(cells);
  return {
    axis: { feature: name, type: 'numeric', min, max, steps },
    place: (row) => (values[row] >= min && values[row] <= max ? values[row] : NaN),
  };
}

/**
 * The c of a scale log(value + c), if the ascending cells need one: none is negative, they span a factor of ten, and
 * three quarters of them would share the first third of a plain axis.
 */
export function logOffset(sorted: Float64Array): number | undefined {
  const reach = (share: number) => quantile(sorted, share) - sorted[0];
  if (sorted[0] < 0 || !(reach(0.75) < reach(0.99) / 3)) return undefined;
  const offset = quantile(
    sorted.filter((value) => value > 0),
    0.1,
  );
  return quantile(sorted, 0.99) > 10 * offset ? offset : undefined;
}

/** Round values to label a log scale with. */
function logValues(low: number, high: number, offset: number): number[] {
  const least = Math.floor(Math.log10(offset));
  const powers = range(Math.ceil(Math.log10(high)) - least + 1).map((i) => least + i);
  const sets = [[1, 2, 5], [1, 3], [1]].map((leads) =>
    powers
      .flatMap((power) => leads.map((lead) => Number(`${lead}e${power}`)))
      .filter((value) => value >= Math.max(low, offset / 2) && value <= high),
  );
  return [...(low <= 0 ? [0] : []), ...(sets.find(({ length }) => length <= 6) ?? sets[2])];
}

const label = (value: number) =>
  Math.abs(value) >= 1e6 && value % 1e5 === 0
    ? `${value / 1e6}M`
    : Number.isInteger(value)
      ? countText(value)
      : brief(value, 9);

/** The axis that spreads these ascending cells best. Where that is not a plain one, rows are placed by node. */
export function spreadScale(column: NumericColumn, sorted: Float64Array, steps: number): Scale {
  const { name, values } = column;
  const sharing = (value: number) => sorted.lastIndexOf(value) - sorted.indexOf(value) + 1;
  const end = sharing(sorted[0]) >= sharing(sorted.at(-1)!) ? sorted[0] : sorted.at(-1)!;
  const crowded = sharing(end) >= CROWDED * sorted.length && sharing(end) < sorted.length ? end : undefined;
  const others = sorted.filter((value) => value !== crowded);
  const offset = logOffset(others);
  // Each column scatters its rows in its own way, or they would lie along diagonals.
  const aside = (row: number) => scattered(row, name) - 0.5;
  const isCount = offset === undefined && others.at(-1)! - others[0] < 100 && others.every(Number.isInteger);
  if (crowded === undefined && offset === undefined) {
    const plain = plainScale(column, sorted, steps);
    return isCount ? { ...plain, jittered: (row) => plain.place(row) + 0.7 * aside(row) } : plain;
  }

  const width = Math.round(BAND_WIDTH * steps);
  const isLow = crowded === sorted[0];
  const band =
    crowded === undefined
      ? undefined
      : isLow
        ? { first: 0, last: width - 1, gap: width }
        : { first: steps - width, last: steps - 1, gap: steps - width - 1 };
  const [from, to] = !band ? [0, steps - 1] : isLow ? [band.gap + 1, steps - 1] : [0, band.gap - 1];
  const drawn = (value: number) => (offset === undefined ? value : Math.log(value + offset));
  const { min, max } = extent(others.map(drawn));
  const nodeOf = (value: number) =>
    drawn(value) >= min && drawn(value) <= max ? from + ((to - from) * (drawn(value) - min)) / (max - min) : NaN;

  const shown = others.filter((value) => !Number.isNaN(nodeOf(value)));
  const [low, high] = [shown[0], shown.at(-1)!];
  const round = offset === undefined ? evenValues(low, high) : logValues(low, high, offset);
  const ticks = (round.length ? round : [low]).map((value) => ({ at: nodeOf(value), label: label(value) }));
  const middle = band ? (band.first + band.last) / 2 : NaN;
  if (band) ticks[isLow ? 'unshift' : 'push']({ at: middle, label: label(crowded!) });
  const unit = isCount ? Math.min(2, (to - from) / (max - min)) : 0;
  const place = (row: number) => (values[row] === crowded ? middle : nodeOf(values[row]));
  return {
    axis: { feature: name, type: 'numeric', min: 0, max: steps - 1, steps, ticks, log: offset !== undefined },
    place,
    jittered: (row) =>
      values[row] === crowded ? middle + (width - 2) * aside(row) : place(row) + unit * 0.7 * aside(row),
    band,
  };
}
