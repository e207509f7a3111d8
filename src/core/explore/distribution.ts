import { inCalendarOrder } from '../explain/scales';
import { filledCells, quantiles } from '../math/quantiles';
import { mean, range, spaced, sum, variance } from '../math/vector';
import { distinctNumbers } from '../table/census';
import { codeCounts, type CategoricalColumn, type Column, type NumericColumn } from '../table/column';
import { binScale } from './bin-edges';
import type { Distribution, NumberSummary } from './exploration';
import { edgeTexts, valueText } from './exploration-tables';
import type { TimeColumn } from './time-column';
import { timeScale } from './time-edges';

const MOST_BARS = 24;
/** A number with no more values than this gets a bar for each. */
const FEW_VALUES = 12;
const SAMPLED_ROWS = 20_000;

/** A bar for each of the commonest levels. */
function ofLevels(column: CategoricalColumn, byClass: Int32Array[]): Distribution {
  const { levels, codes } = column;
  const sizes = codeCounts(column, ...byClass);
  const held = range(levels.length).filter((level) => sizes[level + 1] > 0);
  const kept =
    held.length <= MOST_BARS
      ? inCalendarOrder(held, levels)
      : held.toSorted((a, b) => sizes[b + 1] - sizes[a + 1]).slice(0, MOST_BARS - 1);
  const barOf = new Int32Array(sizes.length).fill(kept.length);
  kept.forEach((level, bar) => (barOf[level + 1] = bar));
  barOf[0] = kept.length + 1;
  const counts = byClass.map((rows) => {
    const tally = new Int32Array(kept.length + 2);
    for (let i = 0; i < rows.length; i++) tally[barOf[codes[rows[i]] + 1]]++;
    return tally;
  });
  const others = held.length - kept.length;
  return {
    bins: kept.map((level, bar) => ({ label: levels[level], counts: counts.map((tally) => tally[bar]) })),
    others: others ? { levels: others, counts: counts.map((tally) => tally[kept.length]) } : undefined,
    missing: counts.map((tally) => tally[kept.length + 1]),
  };
}

function summaryOf(cells: Float64Array): NumberSummary | null {
  if (cells.length === 0) return null;
  const [q1, median, q3] = quantiles(cells, [0.25, 0.5, 0.75]);
  const reach = 1.5 * (q3 - q1);
  let [min, max, low, high, outliers] = [Infinity, -Infinity, q1, q3, 0];
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    if (cell < min) min = cell;
    if (cell > max) max = cell;
    if (cell < q1 - reach || cell > q3 + reach) outliers++;
    else if (cell < low) low = cell;
    else if (cell > high) high = cell;
  }
  const sd = Math.sqrt(variance(cells));
  return {
    min,
    q1,
    median,
    q3,
    max,
    mean: mean(cells),
    sd: Number.isFinite(sd) ? sd : null,
    whiskers: [low, high],
    outliers,
  };
}

/** The cells from each of the ascending `starts` up to the next. */
function tallied(cells: Float64Array, starts: number[]): Int32Array {
  const tally = new Int32Array(starts.length);
  for (let i = 0; i < cells.length; i++) {
    let bin = 0;
    for (let left = starts.length; left > 1; left -= left >> 1)
      bin += +(starts[bin + (left >> 1)] <= cells[i]) * (left >> 1);
    tally[bin]++;
  }
  return tally;
}

function ofNumbers(column: NumericColumn | TimeColumn, rows: Int32Array, byClass: Int32Array[]): Distribution {
  const times = 'times' in column ? column.times : undefined;
  const { values } = times ?? column;
  const cells = byClass.map((own) => filledCells(values, own));
  const summaries = cells.map(summaryOf);
  const missing = byClass.map((own, k) => own.length - cells[k].length);
  const binned = (starts: number[], label: (bin: number) => string) => {
    const counts = cells.map((own) => tallied(own, starts));
    return starts.map((_, bin) => ({ label: label(bin), counts: counts.map((tally) => tally[bin]) }));
  };
  const few = [...distinctNumbers(values, rows, FEW_VALUES + 1)].sort((a, b) => a - b);
  if (few.length <= (times ? 0 : FEW_VALUES))
    return { bins: binned(few, (bin) => valueText(few[bin])), missing, summaries };

  const isSparse = 2 * sum(missing) > rows.length;
  const filled = isSparse ? rows.filter((row) => !Number.isNaN(values[row])) : rows;
  const ends = summaries.flatMap((one) => (one ? [one.min, one.max] : []));
  const sample = filledCells(values, spaced(filled, SAMPLED_ROWS));
  const spread = [
    (sample.length ? sample : Float64Array.from(few)).sort(),
    Math.min(...ends),
    Math.max(...ends),
  ] as const;
  const scale = times ? timeScale(...spread, times.hasDays) : binScale(...spread);
  const { edges, tails } = scale;
  const texts = edgeTexts(scale);
  const label = (bin: number) => {
    const [from, to] = texts.slice(bin);
    if (!tails[1] || bin < edges.length - 2) return `${from} to ${times ? 'before' : 'under'} ${to}`;
    return from === to ? from : `${from} to ${to}`;
  };
  return { bins: binned(edges.slice(0, -1), label), missing, scale, summaries: times ? undefined : summaries };
}

/** `byClass` parts the `rows`. */
export function distributionOf(column: Column, rows: Int32Array, byClass: Int32Array[]): Distribution {
  return column.type === 'numeric' ? ofNumbers(column, rows, byClass) : ofLevels(column, byClass);
}
