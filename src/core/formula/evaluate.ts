// A formula's value in every row, one operation at a time over whole columns, with R's rules for missing values.
import type { CategoricalColumn, Column } from '../table/column';
import { DAY_SECONDS } from '../table/dates';
import { byCodePoint } from '../table/text';
import { MONTH_LABELS, numberLabel, TRUTHS, WEEKDAY_LABELS } from './formula';
import type { Bands, ColumnReference, Formula, Operation, ValueType } from './formula';

type Categories = Pick<CategoricalColumn, 'levels' | 'codes'>;
/** Numbers, dates and logicals are NaN where they are missing. */
export type Values = Float64Array | Categories;

export interface Frame {
  length: number;
  valuesOf(column: ColumnReference): Values;
  /** Set to 1 in each row where an operation had no finite result, such as log(0). */
  undefinedAt?: Uint8Array;
}

const modulo = (a: number, b: number) => a - Math.floor(a / b) * b;

/** As in R 4: the nearer of the two candidates as doubles, or the even one. Past 15 significant digits, x stays. */
function rounded(x: number, digits: number): number {
  const size = Math.abs(x);
  if (digits > 0 && digits + (Math.floor(Math.log2(size)) + 0.5) * Math.log10(2) > 15) return x;
  const scale = digits < 0 ? 1 / 10 ** -digits : 10 ** digits;
  const whole = Math.floor(size * scale);
  const [down, up] = [whole / scale, Math.ceil(size * scale) / scale];
  const isDown = size - down < up - size || (size - down === up - size && whole % 2 === 0);
  return Math.sign(x) * (isDown ? down : up);
}

/** Each is missing where an operand is. */
const STRICT: Partial<Record<Operation, (a: number, b: number) => number>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%%': (a, b) => (a % b !== 0 && a < 0 !== b < 0 ? (a % b) + b : a % b),
  '==': (a, b) => +(a === b),
  '!=': (a, b) => +(a !== b),
  '<': (a, b) => +(a < b),
  '<=': (a, b) => +(a <= b),
  '>': (a, b) => +(a > b),
  '>=': (a, b) => +(a >= b),
  '!': (a) => 1 - a,
  negative: (a) => -a,
  count: (a) => a,
  round: rounded,
  pmin: Math.min,
  pmax: Math.max,
  log: Math.log,
  log2: Math.log2,
  log10: Math.log10,
  log1p: Math.log1p,
  sqrt: Math.sqrt,
  exp: Math.exp,
  abs: Math.abs,
  floor: Math.floor,
  ceiling: Math.ceil,
  days: (from, to) => (to - from) / DAY_SECONDS,
  year: (time) => new Date(1000 * time).getUTCFullYear(),
  month: (time) => new Date(1000 * time).getUTCMonth(),
  // 1 January 1970 was a Thursday.
  weekday: (time) => modulo(Math.floor(time / DAY_SECONDS) + 3, 7),
  hour: (time) => modulo(Math.floor(time / 3600), 24),
};

/** Each has a value if it would be the same whatever a missing operand was. */
const LENIENT: typeof STRICT = {
  '&': (a, b) => (a === 0 || b === 0 ? 0 : a * b),
  '|': (a, b) => (a === 1 || b === 1 ? 1 : a + b),
  '^': (a, b) => (a === 1 ? 1 : a ** b),
};

function applied(op: Operation, a: Float64Array, b: Float64Array, { undefinedAt }: Frame): Float64Array {
  const isLenient = op in LENIENT;
  const operation = (isLenient ? LENIENT : STRICT)[op]!;
  const result = new Float64Array(a.length);
  for (let i = 0; i < a.length; i++) {
    const isGiven = a[i] === a[i] && b[i] === b[i];
    const value = isGiven || isLenient ? operation(a[i], b[i]) : NaN;
    result[i] = Number.isFinite(value) ? value : NaN;
    if (undefinedAt && isGiven && !Number.isFinite(value)) undefinedAt[i] = 1;
  }
  return result;
}

/** From numbers that are each a level's index. */
function categories(levels: string[], indexes: Float64Array): Categories {
  const codes = new Int32Array(indexes.length);
  for (let i = 0; i < codes.length; i++) codes[i] = indexes[i] >= 0 ? indexes[i] : -1;
  return { levels, codes };
}

/** Each row's entry of `byLevel`, or `missing`. */
function lookedUp({ codes }: Categories, byLevel: number[], missing = NaN): Float64Array {
  const result = new Float64Array(codes.length);
  for (let i = 0; i < codes.length; i++) result[i] = codes[i] < 0 ? missing : byLevel[codes[i]];
  return result;
}

/** Two categories as indexes into the levels of both. */
function aligned(a: Categories, b: Categories) {
  const levels = [...new Set([...a.levels, ...b.levels])].sort(byCodePoint);
  const places = new Map(levels.map((label, level) => [label, level]));
  const indexesOf = (one: Categories) =>
    lookedUp(
      one,
      one.levels.map((label) => places.get(label)!),
    );
  return { levels, indexes: [indexesOf(a), indexesOf(b)] };
}

export function asCategories(type: ValueType, values: Values): Categories {
  if (!(values instanceof Float64Array)) return values;
  if (type === 'logical') return categories(TRUTHS, values);
  const distinct = Float64Array.from(new Set(values)).filter(Number.isFinite).sort();
  const levels: string[] = [];
  const places = new Map<number, number>();
  for (const value of distinct) {
    const label = numberLabel(value);
    if (label !== levels.at(-1)) levels.push(label);
    places.set(value, levels.length - 1);
  }
  return categories(
    levels,
    values.map((value) => places.get(value) ?? NaN),
  );
}

function bandOf({ breaks, right, closed }: Bands, value: number): number {
  if (closed && value === (right ? breaks[0] : breaks.at(-1))) return right ? 0 : breaks.length - 2;
  let [low, high] = [0, breaks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (right ? breaks[middle] < value : breaks[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low < breaks.length ? low - 1 : -1;
}

const chosen = (test: Float64Array, yes: Float64Array, no: Float64Array) =>
  test.map((holds, i) => (holds === 1 ? yes[i] : holds === 0 ? no[i] : NaN));

/** The result may be a column's own array, so it must not be changed. */
export function formulaValues(formula: Formula, frame: Frame): Values {
  const operands = formula.operands.map((operand) => formulaValues(operand, frame));
  const [a, b = a, c] = operands as Float64Array[];
  const [first, second, third] = operands as Categories[];
  const ofLabels = formula.operands.at(-1)?.type === 'category';
  switch (formula.op) {
    case 'constant': {
      const { type, value } = formula;
      if (type !== 'category') return new Float64Array(frame.length).fill(Number(value ?? NaN));
      return {
        levels: value === null ? [] : [String(value)],
        codes: new Int32Array(frame.length).fill(value === null ? -1 : 0),
      };
    }
    case 'column':
      return frame.valuesOf(formula);
    case 'row':
      return new Float64Array(frame.length).map((_, i) => i + 1);
    case 'is.na':
      return ofLabels
        ? lookedUp(
            first,
            first.levels.map(() => 0),
            1,
          )
        : a.map((value) => +Number.isNaN(value));
    case '%in%': {
      const values = new Set(formula.values);
      return ofLabels
        ? lookedUp(
            first,
            first.levels.map((label) => +values.has(label)),
            0,
          )
        : a.map((value) => +values.has(value));
    }
    case 'factor':
      return asCategories(formula.operands[0].type, a);
    case 'cut':
      return categories(
        formula.labels,
        a.map((value) => bandOf(formula, value)),
      );
    case 'month':
    case 'weekday':
      return categories(formula.op === 'month' ? MONTH_LABELS : WEEKDAY_LABELS, applied(formula.op, a, a, frame));
    case 'ifelse': {
      if (!ofLabels) return chosen(a, b, c);
      const { levels, indexes } = aligned(second, third);
      return categories(levels, chosen(a, indexes[0], indexes[1]));
    }
    default: {
      const [left, right] = ofLabels ? aligned(first, second).indexes : [a, b];
      return applied(formula.op, left, right, frame);
    }
  }
}

/** A logical becomes a category of FALSE and TRUE. */
export function asColumn(name: string, type: ValueType, values: Values): Column {
  let missing = 0;
  if (type === 'number' && values instanceof Float64Array) {
    for (let i = 0; i < values.length; i++) missing += +(values[i] !== values[i]);
    return { type: 'numeric', name, values, missing };
  }
  const { levels, codes } = asCategories(type, values);
  for (let i = 0; i < codes.length; i++) missing += +(codes[i] < 0);
  return { type: 'categorical', name, levels, codes, missing };
}

export const valuesOfColumn = (column: Column): Values => (column.type === 'numeric' ? column.values : column);

/** Columns of one length, by their names. */
export function frameOf(columns: Column[]): Frame {
  const byName = new Map(columns.map((column) => [column.name, valuesOfColumn(column)]));
  const [first] = columns;
  return {
    length: (first.type === 'numeric' ? first.values : first.codes).length,
    valuesOf: ({ name }) => byName.get(name)!,
  };
}
