// A formula whose names are found and whose types are checked. Each row's value depends on that row alone: a median has
// become a constant. Every change of type is a node, so an emitter needs no rules of its own.

/** A date is seconds since 1970, on the clock that it was written by. */
export type ValueType = 'number' | 'logical' | 'category' | 'date';

type Arithmetic = '+' | '-' | '*' | '/' | '^' | '%%' | 'pmin' | 'pmax' | 'round';
export type Comparator = '==' | '!=' | '<' | '<=' | '>' | '>=';
type MathFunction = 'negative' | 'log' | 'log2' | 'log10' | 'log1p' | 'sqrt' | 'exp' | 'abs' | 'floor' | 'ceiling';
export type DatePart = 'year' | 'month' | 'weekday' | 'hour';

/** `count` makes a logical 1 or 0. `factor` makes a number or a logical a category. */
export type Operation =
  | (Arithmetic | Comparator | MathFunction | DatePart)
  | ('&' | '|' | '!' | 'days' | 'ifelse' | 'is.na' | 'count' | 'factor' | 'row');

export interface Bands {
  /** Ascending. The ends may be infinite. */
  breaks: number[];
  labels: string[];
  /** Whether a band holds its upper end, and whether the outermost band holds both ends. */
  right: boolean;
  closed: boolean;
}

export type Formula = { type: ValueType; operands: Formula[] } & (
  | /** A logical is 1 or 0, and a missing value is null. */ { op: 'constant'; value: number | string | null }
  | /** A column is never logical. */ { op: 'column'; name: string }
  | { op: '%in%'; values: (number | string)[] }
  | ({ op: 'cut' } & Bands)
  | { op: Operation }
);

export type ColumnReference = Extract<Formula, { op: 'column' }>;

export const constant = (type: ValueType, value: number | string | null): Formula => ({
  op: 'constant',
  type,
  value,
  operands: [],
});

export const columnReference = (type: ValueType, name: string): Formula => ({ op: 'column', type, name, operands: [] });

export function partsOf(formula: Formula, found: Formula[] = []): Formula[] {
  found.push(formula);
  for (const operand of formula.operands) partsOf(operand, found);
  return found;
}

export const referencesIn = (formula: Formula) => partsOf(formula).filter((part) => part.op === 'column');

export const TRUTHS = ['FALSE', 'TRUE'];
export const MONTH_LABELS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
export const WEEKDAY_LABELS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

/** A number as a category's label: C's %.15g, which R and Python can repeat. */
export function numberLabel(value: number): string {
  const rounded = Number(value.toPrecision(15));
  const size = Math.abs(rounded);
  if (size === 0 || (size >= 1e-4 && size < 1e15)) return String(rounded);
  return rounded.toExponential().replace(/e([+-])(\d)$/, 'e$10$2');
}

/** The values that these formulas spell out. */
export const constantsIn = (formulas: Formula[]) =>
  formulas
    .flatMap((formula) => partsOf(formula))
    .flatMap((part) => (part.op === '%in%' ? part.values : part.op === 'constant' ? part.value : []));
