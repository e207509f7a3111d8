// Formulas in Python. pandas's nullable types have R's rules for missing values.
import type { ColumnReference, Formula } from '../../formula/formula';
import { DATE_FUNCTIONS } from '../../formula/functions';
import { atom, called, infix, prefixed, printedNumber, within, type Printed } from '../../formula/print';
import { PRECEDENCE } from '../../formula/syntax';
import { comment, literal, type Lines } from '../source/lines';
import { functionsCalled, mayBeUndefined } from './formula-functions';
import { UNDEFINED } from './prose';

const NUMPY = new Map(Object.entries({ ceiling: 'ceil', pmin: 'minimum', pmax: 'maximum' }));
const SIGNS = new Map(Object.entries({ '^': '**', '%%': '%' }));
/** Where pyarrow is installed, plain "string" compares to Arrow's booleans, which & and | cannot join with "boolean". */
const TEXT = 'string[python]';
const DTYPES = { number: 'Float64', date: 'Float64', logical: 'boolean', category: TEXT };

const value = (one: number | string) => (typeof one === 'string' ? atom(literal(one)) : printedNumber(one, 'np.inf'));
const listOf = (values: (number | string)[]) => atom(`[${values.map((one) => value(one).text).join(', ')}]`);
const method = (of: Printed, call: string) => atom(`${within(Infinity, of)}.${call}`);
const flag = (holds: unknown) => atom(holds ? 'True' : 'False');

function unguarded(formula: Formula, operands: Printed[], column: (reference: ColumnReference) => string): Printed {
  const [x] = operands;
  switch (formula.op) {
    case 'column':
      return atom(column(formula));
    case 'constant':
      return formula.value === null
        ? atom('pd.NA')
        : formula.type === 'logical'
          ? flag(formula.value)
          : value(formula.value);
    case 'row':
      return atom('row_number');
    case '%in%':
      return method(x, `isin(${listOf(formula.values).text}).astype("boolean")`);
    case 'is.na':
      return method(x, 'isna().astype("boolean")');
    case 'count':
      return method(x, 'astype("Float64")');
    case 'round':
      return called('rounded', ...operands);
    case 'factor':
      return called('label', x);
    case 'cut':
      return called(
        'cut',
        x,
        listOf(formula.breaks),
        listOf(formula.labels),
        flag(formula.right),
        flag(formula.closed),
      );
    case 'ifelse':
      return called('ifelse', ...operands, value(DTYPES[formula.type]));
    case '!':
      return prefixed('not', '~', x);
    case 'negative':
      return prefixed('negative', '-', x);
    case '&':
    case '|':
      // These bind tighter than a comparison does in Python.
      return infix(
        formula.op,
        operands.map((one) =>
          one.precedence === PRECEDENCE.get(formula.op) && one === x ? one : atom(within(Infinity, one)),
        ),
      );
    default:
      if (PRECEDENCE.has(formula.op)) return infix(formula.op, operands, SIGNS.get(formula.op));
      return called(
        DATE_FUNCTIONS.includes(formula.op) ? formula.op : `np.${NUMPY.get(formula.op) ?? formula.op}`,
        ...operands,
      );
  }
}

export function pythonFormula(formula: Formula, column: (reference: ColumnReference) => string): Printed {
  const printed = unguarded(
    formula,
    formula.operands.map((operand) => pythonFormula(operand, column)),
    column,
  );
  return mayBeUndefined(formula) ? called('finite', printed) : printed;
}

/** A formula's value as text. */
export const pythonLabel = ({ type }: Pick<Formula, 'type'>, printed: Printed) =>
  type === 'category' ? printed : called('label', printed);

const CONVERSIONS = [
  `${comment("Formulas work on pandas's nullable types, which treat a missing value as R does.")}
def nullable(frame):
    return frame.astype({name: "Float64" if frame[name].dtype == float else "${TEXT}" for name in frame})`,
  `def plain(x):
    return x.to_numpy(object if x.dtype == "string" else float, na_value=np.nan)`,
];

const FUNCTIONS = {
  finite: `${UNDEFINED}
def finite(x):
    return x.where(np.isfinite(plain(x)))`,
  label: `def label(x):
    text = (lambda one: "TRUE" if one else "FALSE") if x.dtype == "boolean" else (lambda one: f"{one + 0:.15g}")
    return pd.Series([None if one is pd.NA else text(one) for one in x], x.index, "${TEXT}")`,
  ifelse: `def ifelse(test, yes, no, dtype):
    yes, no = (pd.Series(branch, test.index, dtype) for branch in (yes, no))
    return yes.where(test.fillna(False), no).mask(test.isna())`,
  cut: `def cut(x, breaks, labels, right, closed):
    band = np.searchsorted(breaks, plain(x), "left" if right else "right")
    if closed:
        band[plain(x) == breaks[0 if right else -1]] = 1 if right else len(labels)
    return pd.Series(np.array([None, *labels, None])[band], x.index, "${TEXT}")`,
  round: `def rounded(x, digits):
    size, scale = np.abs(plain(x)), 10.0**digits if digits >= 0 else 1 / 10.0**-digits
    whole = np.floor(size * scale)
    down, up = whole / scale, np.ceil(size * scale) / scale
    is_down = (size - down < up - size) | ((size - down == up - size) & (whole % 2 == 0))
    is_exact = (digits > 0) & (digits + (np.frexp(size)[1] - 0.5) * np.log10(2) > 15)
    size = np.where(is_exact, size, np.where(is_down, down, up))
    return pd.Series(np.sign(plain(x)) * size, x.index).astype("Float64")`,
  year: `def year(x):
    return pd.Series(pd.to_datetime(plain(x), unit="s").year, x.index).astype("Float64")`,
  month: `def month(x):
    return pd.Series(pd.to_datetime(plain(x), unit="s").month_name(), x.index).astype("${TEXT}").str[:3]`,
  weekday: `def weekday(x):
    return pd.Series(pd.to_datetime(plain(x), unit="s").day_name(), x.index).astype("${TEXT}").str[:3]`,
  hour: `def hour(x):
    return x // 3600 % 24`,
  days: `def days(start, end):
    return (end - start) / 86400`,
};

/** The blocks that these formulas need. `labels` is for a number or a logical that is used as a category. */
export function pythonFormulaFunctions(formulas: Formula[], labels: boolean): Lines[] {
  if (formulas.length === 0) return [];
  const needed = functionsCalled(formulas);
  return [
    ...CONVERSIONS,
    ...Object.entries(FUNCTIONS).map(([name, text]) => (needed.has(name) || (name === 'label' && labels)) && text),
    needed.has('finite') && 'np.seterr(all="ignore")',
  ];
}
