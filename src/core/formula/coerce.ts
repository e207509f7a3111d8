// Operands in the type that an operation needs, or a mistake that says why they cannot be.
import { levelFinder } from '../table/labels';
import { byCodePoint } from '../table/text';
import { truthOf } from '../table/truth';
import { nearest } from '../text/nearest';
import { listed, quote, shortened } from '../text/wording';
import { formulaValues } from './evaluate';
import { columnReference, constant, MONTH_LABELS, numberLabel, WEEKDAY_LABELS } from './formula';
import type { Formula, Operation, ValueType } from './formula';
import { Mistake, type Span } from './mistake';
import type { Scope } from './scope';
import { writtenLabel } from './tokens';

/** A part of a formula, with where and how it is written. */
export interface Operand extends Span {
  formula: Formula;
  text: string;
  scope: Scope;
}

/** The formula itself, or its value if that is the same in every row. */
export function folded(formula: Formula): Formula {
  const { type, operands } = formula;
  if (operands.length === 0 || operands.some(({ op }) => op !== 'constant')) return formula;
  const values = formulaValues(formula, { length: 1, valuesOf: () => new Float64Array(1) });
  if (values instanceof Float64Array) return constant(type, Number.isNaN(values[0]) ? null : values[0]);
  return constant(type, values.levels[values.codes[0]] ?? null);
}

export const operation = (op: Operation, type: ValueType, ...operands: Formula[]) => folded({ op, type, operands });

export const isMissingValue = (formula: Formula) => formula.op === 'constant' && formula.value === null;

/** The labels that a category can have, where they are known. */
function levelsOf(formula: Formula, scope: Scope): string[] | undefined {
  if (formula.op === 'column') return scope.find(formula.name)?.levels?.();
  if (formula.op === 'constant') return formula.value === null ? [] : [String(formula.value)];
  if (formula.op === 'cut') return formula.labels;
  if (formula.op === 'month' || formula.op === 'weekday') return formula.op === 'month' ? MONTH_LABELS : WEEKDAY_LABELS;
  if (formula.op !== 'ifelse') return undefined;
  const [yes, no] = formula.operands.slice(1).map((branch) => levelsOf(branch, scope));
  return yes && no && [...new Set([...yes, ...no])].sort(byCodePoint);
}

const labelsText = (levels: string[]) => listed(levels.slice(0, 13).map(quote), 12, levels.length) || 'all missing';

/** The label of `category` that a constant means, in whatever case or spelling of a number. */
export function labelIn(category: Operand, value: Operand): string {
  const given = (value.formula as Formula & { op: 'constant' }).value;
  const label = typeof given === 'number' ? numberLabel(given) : String(given);
  const levels = category.formula.op === 'constant' ? undefined : levelsOf(category.formula, category.scope);
  if (!levels || levels.includes(label)) return label;
  const level = levelFinder(levels, '.')(label);
  if (level >= 0) return levels[level];
  const near = nearest(label, levels.slice(0, 1000)) ?? levels.find((one) => label.startsWith(one) && one.length > 2);
  const wayOut = near === undefined ? `Its labels are ${labelsText(levels)}.` : `Did you mean ${quote(near)}?`;
  const message = `${shortened(category.text)} has no label ${quote(label)}. ${wayOut}`;
  throw new Mistake(message, value, near && writtenLabel(near));
}

/** A category of TRUE and FALSE, or of Yes and No, as a logical. */
function truthIn({ formula, scope }: Operand): Formula | undefined {
  const levels = levelsOf(formula, scope) ?? [];
  const truths = levels.length <= 2 ? levels.map(truthOf) : [];
  if (formula.op === 'constant' || truths.length === 0 || truths.includes(undefined) || truths[0] === truths[1]) return;
  const level = Math.max(0, truths.indexOf(1));
  return operation(truths[level] ? '==' : '!=', 'logical', formula, constant('category', levels[level]));
}

function notA(wanted: string, operand: Operand, wayOut: string): Mistake {
  const kind = operand.formula.op === 'constant' ? 'a label' : 'a category';
  return new Mistake(`${shortened(operand.text)} is ${kind}, but ${wanted} is needed here. ${wayOut}`, operand);
}

export function asLogical(operand: Operand): Formula {
  const { formula, text, scope } = operand;
  if (formula.type === 'logical') return formula;
  if (formula.type === 'number') return operation('!=', 'logical', formula, constant('number', 0));
  const truth = truthIn(operand);
  if (truth) return truth;
  const example = writtenLabel(shortened(levelsOf(formula, scope)?.at(0) ?? 'a'));
  const comparison = formula.op === 'constant' ? `x %in% c(${example}, …)` : `${shortened(text)} == ${example}`;
  throw notA('TRUE or FALSE', operand, `Write a comparison, as in ${comparison}.`);
}

export function asNumber(operand: Operand): Formula {
  const { formula, scope } = operand;
  if (formula.type === 'number') return formula;
  const logical = formula.type === 'logical' ? formula : truthIn(operand);
  if (logical) return operation('count', 'number', logical);
  if (formula.op === 'constant')
    throw notA('a number', operand, "A number takes no quotes, and a column's name takes `backticks`.");
  if (formula.op !== 'column') throw notA('a number', operand, 'Compare it with a label, by == or %in%.');
  const wayOut = scope.timesIn(formula.name)
    ? 'For dates, use year(), hour() or days(from, to).'
    : 'If it holds numbers, list it under numeric, and not under categorical.';
  throw notA('a number', operand, wayOut);
}

const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?))?$/;

/** A column of the file, or a label such as '2024-03-31'. */
export function asDate(operand: Operand, orTimeOfDay = false): Formula {
  const { formula, text, scope } = operand;
  if (formula.op === 'constant') {
    const [, day, time = '00:00'] = ISO_DATE.exec(String(formula.value)) ?? [];
    const date = new Date(`${day}T${time}Z`);
    if (day && date.toJSON()?.startsWith(day)) return constant('date', date.getTime() / 1000);
    throw new Mistake(
      `${shortened(text)} is no date. Write one as '2024-03-31' or '2024-03-31 14:30', in quotes.`,
      operand,
    );
  }
  const held = formula.op === 'column' && scope.timesIn(formula.name);
  if (held === 'dates' || (held && orTimeOfDay)) return columnReference('date', (formula as { name: string }).name);
  if (formula.type === 'number') {
    const x = formula.op === 'column' ? shortened(text) : 'x';
    const parts = `the year is floor(${x} / 10000), and the month is floor(${x} / 100) %% 100`;
    throw new Mistake(
      `${shortened(text)} holds numbers, not dates such as 2024-03-31. Of one like 20240331, ${parts}.`,
      operand,
    );
  }
  const cause = held
    ? 'holds times of day with no date. Only hour() takes those'
    : 'is no column of dates such as 2024-03-31';
  throw new Mistake(`${shortened(text)} ${cause}.`, operand);
}

/** Two operands in one type, for == or for the branches of ifelse. */
export function alike(a: Operand, b: Operand): Formula[] {
  const [x, y] = [a.formula, b.formula];
  if (isMissingValue(x) || isMissingValue(y)) {
    const { type } = isMissingValue(x) ? y : x;
    return [x, y].map((one) => (isMissingValue(one) ? constant(type, null) : one));
  }
  if (x.type === y.type) return [x, y];
  return x.type === 'number' || y.type === 'number' ? [asNumber(a), asNumber(b)] : [asLogical(a), asLogical(b)];
}
