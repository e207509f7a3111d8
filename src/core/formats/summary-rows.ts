// A row of totals, means or extremes. Its label alone proves nothing, since Max is a name, and Average a grade.
import { filledCells, quantiles } from '../math/quantiles';
import { mean, sum, variance } from '../math/vector';
import type { Cells } from '../table/table';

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

/** Whether `shown` is `exact` to its own last digit, or as a percentage. */
function agrees(shown: number, exact: number): boolean {
  const decimals = String(shown).split('.')[1]?.length ?? 0;
  const slack = 0.5 * 10 ** -decimals + 1e-9 * Math.abs(shown);
  return Math.abs(shown - exact) <= slack || (exact !== Math.round(exact) && Math.abs(shown - 100 * exact) <= slack);
}

/** Whether a row's numbers are what its label says, of the rows `above` it. */
export function summarises(label: string, columns: Cells[], row: number, above: Int32Array): boolean {
  const [pattern, statistic] = STATISTICS.find(([one]) => one.test(label)) ?? [];
  const verdicts = columns
    .flatMap(({ numbers }) => (numbers && !Number.isNaN(numbers[row]) ? [numbers] : []))
    .slice(0, MOST_COLUMNS)
    .map((numbers) => {
      const values = filledCells(numbers, above);
      if (!statistic || values.length === 0) return false;
      // A total may be out of date, or count subtotals' rows once. It is still far beyond any one row.
      const isBeyond = pattern === TOTAL && values.every((value) => Math.abs(numbers[row]) > 2 * Math.abs(value));
      return isBeyond || agrees(numbers[row], statistic(values));
    });
  // Among totals, some cells may be means. Any other row could agree in a few columns by chance.
  const agreeing = sum(verdicts.map(Number));
  return agreeing > 0 && agreeing >= (pattern === TOTAL ? verdicts.length / 2 : verdicts.length);
}
