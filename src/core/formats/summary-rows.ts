// A row of totals, means or extremes. Its label may mislead, since Max is a name, and Average a grade.
import { filledCells, quantiles } from '../math/quantiles';
import { mean, sum, variance } from '../math/vector';
import { numbersOf } from '../table/census';
import { wordsOf } from '../table/column-names';
import { readNumber, type Decimal } from '../table/number';
import type { Cells, Table } from '../table/table';
import { unitOf } from '../table/unit';

/** Enough columns to tell by, however wide the table. */
const MOST_COLUMNS = 20;

const startingWith = (words: string) => new RegExp(`^(${words})(?!\\p{L})`, 'iu');
const TOTAL = startingWith('(grand |sub-?)?totals?|sum|gesamt(ergebnis)?|summe|ergebnis|totale|totaal|合计|合計|итого');

const STATISTICS: [label: RegExp, of: (values: Float64Array) => number][] = [
  [TOTAL, sum],
  [startingWith('average|avg|mean|mittelwert|moyenne|promedio'), mean],
  [startingWith('median'), (values) => quantiles(values, [0.5])[0]],
  [startingWith('min(imum)?'), (values) => values.reduce((a, b) => Math.min(a, b))],
  [startingWith('max(imum)?'), (values) => values.reduce((a, b) => Math.max(a, b))],
  [startingWith('count'), (values) => values.length],
  [startingWith('sd|std|st\\.? ?dev|stddev|standard deviation'), (values) => Math.sqrt(variance(values))],
  [startingWith('var(iance)?'), variance],
];

export const namesStatistic = (label: string) => STATISTICS.some(([pattern]) => pattern.test(label));

/** `Total:`, `Total (20 people)`, and `Total mass` under a column `Body Mass`, but not `Total Wine`. */
export function isStatisticAlone(label: string, { columns }: Pick<Table, 'columns'>): boolean {
  return STATISTICS.some(([pattern]) => {
    if (!pattern.test(label)) return false;
    const rest = wordsOf(label.replace(pattern, '').replace(/\(.*\)$/, ''));
    return !rest || columns.some(({ name }) => ` ${wordsOf(name)} `.includes(` ${rest} `));
  });
}

/** These are not checked against the numbers, so they can only follow a summary. */
export const namesOtherStatistic = (label: string) =>
  /^(n|range|mode|iqr|q[13]|(1st|3rd) qu(\.|artile)|\d\d?%|sem?|skew(ness)?|kurtosis):?$/i.test(label);

/** Whether `shown` is `exact` to its own last digit, or as a percentage. */
function agrees(shown: number, exact: number): boolean {
  const decimals = String(shown).split('.')[1]?.length ?? 0;
  const slack = 0.5 * 10 ** -decimals + 1e-9 * Math.abs(shown);
  return Math.abs(shown - exact) <= slack || (exact !== Math.round(exact) && Math.abs(shown - 100 * exact) <= slack);
}

/** A column's numbers, if it has one in this row. Those with a unit are stored as texts. */
function numbersWith(cells: Cells, row: number, decimal: Decimal): Float64Array | undefined {
  const { numbers, codes, texts } = cells;
  if (!codes?.[row]) return numbers;
  const unit = unitOf(texts[codes[row] - 1]);
  if (!unit) return undefined;
  const values = Float64Array.from(texts, (text) => readNumber(text, decimal, unit));
  return numbersOf({ cells, values }, codes.length);
}

/** The chance that a case holds a row's numbers, if they are what its label says of the rows `above` it. Otherwise 1. */
export function summaryChance(
  label: string,
  { columns, dialect }: Pick<Table, 'columns' | 'dialect'>,
  row: number,
  above: Int32Array,
): number {
  const [pattern, statistic] = STATISTICS.find(([one]) => one.test(label)) ?? [];
  if (!statistic) return 1;
  const isTotal = pattern === TOTAL;
  const isPlainTotal = isTotal && isStatisticAlone(label, { columns });
  const judged = columns.flatMap((cells) => numbersWith(cells, row, dialect.decimal) ?? []).slice(0, MOST_COLUMNS);
  let [agreeing, means, chance] = [0, 0, 1];
  for (const numbers of judged) {
    const [shown, values] = [numbers[row], filledCells(numbers, above)];
    if (values.length === 0) continue;
    // A total may be out of date, or count subtotals' rows once. It is still far beyond any one row.
    const isBeyond = isPlainTotal && values.every((one) => Math.abs(shown) > 2 * Math.abs(one));
    if (isBeyond || agrees(shown, statistic(values))) {
      agreeing++;
      // The share of the rows that hold this very number. One that none holds counts as a tenth of a row.
      chance *= (values.filter((one) => one === shown).length + 0.1) / (values.length + 1);
    } else if (isTotal && agrees(shown, mean(values))) means++;
  }
  // Among totals, some cells may be means or ratios.
  return agreeing + means >= (isTotal ? judged.length / 2 : judged.length) ? chance : 1;
}
