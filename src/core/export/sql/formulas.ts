// A formula in SQL. A logical is SQL's own, whose NULL follows R's rules, and a category is its label.
import { MONTH_LABELS, numberLabel, TRUTHS, WEEKDAY_LABELS } from '../../formula/formula';
import type { Bands, ColumnReference, Formula, ValueType } from '../../formula/formula';
import { DAY_SECONDS } from '../../table/dates';
import { sqlCase, sqlIn, type SqlBranch } from '../source/sql';
import { sqlArithmetic } from './arithmetic';
import { sqlDatePart } from './dates';
import type { SqlSteps } from './steps';

export interface SqlScope {
  steps: SqlSteps;
  column(reference: ColumnReference): string;
  /** The labels that a number may be compared with once it is a category. */
  labels: string[];
}

/** The farthest double from a label's value, in one direction, that still has that label. */
function lastLabelled(label: string, direction: 1 | -1): number {
  let inside = Number(label);
  let outside = inside + direction * Math.abs(inside) * 2e-14;
  for (let middle; (middle = inside + (outside - inside) / 2) !== inside && middle !== outside;) {
    if (numberLabel(middle) === label) inside = middle;
    else outside = middle;
  }
  return inside;
}

/** A logical or a number as a category. No database writes 15 digits as C does, so known labels are found by their bounds. */
function sqlCategory({ steps, labels }: SqlScope, type: ValueType, x: string): string {
  const { number, text, floor, types } = steps.dialect;
  if (type === 'category') return x;
  if (type === 'logical')
    return steps.named('label', `CASE WHEN ${x} THEN '${TRUTHS[1]}' WHEN NOT ${x} THEN '${TRUTHS[0]}' END`);
  const known = labels
    .filter((label) => Math.abs(Number(label)) < 1e308 && numberLabel(Number(label)) === label)
    .map((label): SqlBranch => [
      `${x} BETWEEN ${number(lastLabelled(label, -1))} AND ${number(lastLabelled(label, 1))}`,
      text(label),
    ]);
  const whole: SqlBranch = [`abs(${x}) < 1e15 AND ${x} = ${floor(x)}`, `CAST(CAST(${x} AS BIGINT) AS ${types.text})`];
  return steps.named('label', sqlCase([...known, whole], `CAST(${x} AS ${types.text})`));
}

function bandOf({ dialect: { number, text } }: SqlSteps, { breaks, labels, right, closed }: Bands, x: string): string {
  return sqlCase(
    labels.map((label, band) => {
      const [low, high] = [breaks[band], breaks[band + 1]];
      const tests = [
        Number.isFinite(low) && `${x} ${!right || (closed && band === 0) ? '>=' : '>'} ${number(low)}`,
        Number.isFinite(high) && `${x} ${right || (closed && band === labels.length - 1) ? '<=' : '<'} ${number(high)}`,
      ];
      return [tests.filter(Boolean).join(' AND ') || `${x} IS NOT NULL`, text(label)];
    }),
  );
}

/** The result is a name or a literal, so it can be written many times. */
function sqlFormula(scope: SqlScope, whole: Formula): string {
  const { steps } = scope;
  const { number, text, types } = steps.dialect;
  const math = sqlArithmetic(steps);
  const named = (expression: string) => steps.named('x', expression);
  const literal = (value: number | string) => (typeof value === 'number' ? number(value) : text(value));

  /** A run of sums and differences takes one step, not one for each. */
  function total(formula: Formula): string {
    const [operands, signs]: string[][] = [[], []];
    for (; formula.op === '+' || formula.op === '-'; formula = formula.operands[0]) {
      operands.unshift(written(formula.operands[1]));
      signs.unshift(formula.op);
    }
    return math.total([written(formula), ...operands], signs);
  }

  function written(formula: Formula): string {
    const { op, type } = formula;
    if (op === '+' || op === '-') return total(formula);
    const [a, b, c] = formula.operands.map(written);
    switch (op) {
      case 'constant':
        // SQLite would take TRUE for a column of that name.
        if (type === 'logical') return `(1 = ${formula.value ?? 'NULL'})`;
        if (formula.value !== null) return literal(formula.value);
        return `CAST(NULL AS ${type === 'category' ? types.text : types.number})`;
      case 'column':
        return scope.column(formula);
      case 'row':
        throw new Error('No feature depends on row().');
      case '*':
        return math.times(a, b);
      case '/':
        return math.over(a, b);
      case '^':
        return math.power(a, b);
      case '%%':
        return math.modulo(a, b);
      case 'round':
        return math.round(a, Number((formula.operands[1] as Formula & { op: 'constant' }).value));
      case 'pmin':
      case 'pmax':
        return named(
          `CASE WHEN ${a} <= ${b} THEN ${op === 'pmin' ? a : b} WHEN ${a} > ${b} THEN ${op === 'pmin' ? b : a} END`,
        );
      case 'negative':
        return named(`0 - ${a}`);
      case 'abs':
        return named(`abs(${a})`);
      case 'log':
      case 'log2':
      case 'log10':
      case 'log1p':
      case 'sqrt':
      case 'exp':
      case 'floor':
      case 'ceiling':
        return math[op](a);
      case '==':
      case '!=':
      case '<':
      case '<=':
      case '>':
      case '>=':
        return named(`${a} ${op === '==' ? '=' : op === '!=' ? '<>' : op} ${b}`);
      case '&':
      case '|':
        return named(`${a} ${op === '&' ? 'AND' : 'OR'} ${b}`);
      case '!':
        return named(`NOT ${a}`);
      case 'is.na':
        return named(`${a} IS NULL`);
      case '%in%':
        return named(`${a} IS NOT NULL AND ${sqlIn(a, formula.values.map(literal))}`);
      case 'count':
        return named(`CASE WHEN ${a} THEN ${number(1)} WHEN NOT ${a} THEN ${number(0)} END`);
      case 'ifelse':
        return named(`CASE WHEN ${a} THEN ${b} WHEN NOT ${a} THEN ${c} END`);
      case 'factor':
        return sqlCategory(scope, formula.operands[0].type, a);
      case 'cut':
        return named(bandOf(steps, formula, a));
      case 'days':
        return named(`(${b} - ${a}) / ${DAY_SECONDS}`);
      case 'year':
      case 'hour':
        return sqlDatePart(steps, op, a);
      case 'month':
      case 'weekday': {
        const [place, labels] = [sqlDatePart(steps, op, a), op === 'month' ? MONTH_LABELS : WEEKDAY_LABELS];
        return named(sqlCase(labels.map((label, i) => [`${place} = ${i}`, text(label)])));
      }
    }
  }

  return written(whole);
}

/** As `asColumn`: a number, or else a label. */
export function sqlFormulaColumn(scope: SqlScope, formula: Formula): string {
  const value = sqlFormula(scope, formula);
  return formula.type === 'number' ? value : sqlCategory(scope, formula.type, value);
}
