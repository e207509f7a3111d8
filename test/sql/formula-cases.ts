// Formulas as queries of their own, with the evaluator's values, which test/export holds to R's.
import { sqlDialect } from '../../src/core/export/sql/dialect';
import { sqlFormulaColumn } from '../../src/core/export/sql/formulas';
import { sqlStatement } from '../../src/core/export/sql/statement';
import { SqlSteps } from '../../src/core/export/sql/steps';
import { CELLS, randomFormulas, worked } from '../unit/formula/expressions';

const EXTREMES = [0, 1, -1, 0.1, 2.5, 0.15, 1000, 8, -7, 750, -750, 1e17, 1e-200, 1e200, -1e300, null];
const OF_EXTREMES = [
  ...['+', '-', '*', '/', '^', '%%'].map((sign) => `a ${sign} b`),
  ...['exp', 'log', 'log1p', 'sqrt', 'floor', 'ceiling', 'round'].map((name) => `${name}(a)`),
  ...['round(a, 1)', 'round(a, -2)', 'floor(log10(a))', 'floor(log2(a))', 'a / 0', 'a * 0', 'a %% 0', '(-2)^a', '0^a'],
];

const rowsOf = (cells) => cells.a.map((_, i) => ({ id: i + 1, a: cells.a[i], b: cells.b[i], g: cells.g?.[i] }));

function queryOf(name, formulas) {
  const dialect = sqlDialect(name);
  const steps = new SqlSteps(dialect);
  const { number, text } = dialect.types;
  // SQLite loads an empty cell as an empty text.
  const cell = (column, type) => steps.first(column, `CAST(NULLIF(classify_source.${column}, '') AS ${type})`);
  const scope = { steps, labels: [], column: ({ name, type }) => cell(name, type === 'number' ? number : text) };
  const asNumber = (formula) =>
    formula.type === 'number' ? formula : { op: 'count', type: 'number', operands: [formula] };
  const values = formulas.map((formula) => sqlFormulaColumn(scope, asNumber(formula)));
  const results = ["''", ...values].map((expression, i) => ({ name: `f${i}`, expression }));
  return sqlStatement(dialect, 'cells AS classify_source', steps.stepsFor(values), results);
}

function formulaCase(name, cells, texts, dialect) {
  const results = texts.map((text) => worked(text, cells));
  const query = queryOf(
    dialect,
    results.map(({ formula }) => formula),
  );
  return { name, texts, rows: rowsOf(cells), expected: results.map(({ values }) => values), query };
}

export function formulaCases(dialect) {
  const extremes = { a: EXTREMES.flatMap((a) => EXTREMES.map(() => a)), b: EXTREMES.flatMap(() => EXTREMES) };
  const seeds = dialect === 'spark' ? [1] : [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  return [
    formulaCase('extreme numbers', extremes, OF_EXTREMES, dialect),
    ...seeds.map((seed) => formulaCase(`seed ${seed}`, CELLS, randomFormulas(30, seed), dialect)),
  ];
}
