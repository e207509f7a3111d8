// From a formula's syntax to its typed tree.
import { nearest } from '../text/nearest';
import { listed, quote, shortened } from '../text/wording';
import { bindCall, fixedNumber, listIn } from './bind-call';
import { alike, asDate, asLogical, asNumber, isMissingValue, labelIn, folded, operation, type Operand } from './coerce';
import { columnReference, constant, type Comparator, type Formula, type Operation } from './formula';
import { Mistake } from './mistake';
import type { Scope } from './scope';
import { isComparison, ungrouped, type Syntax, type SyntaxOf } from './syntax';
import { writtenLabel, writtenName } from './tokens';

/** Binds a part of the formula in hand. */
export type Binder = (syntax: Syntax) => Operand;

function unknownColumn(syntax: SyntaxOf<'name'>, scope: Scope): Mistake {
  const { text } = syntax;
  const word = /^(t|true)$/i.test(text) ? 'TRUE' : /^(f|false)$/i.test(text) ? 'FALSE' : undefined;
  const near = nearest(text, scope.names());
  const meant = word ?? (near && writtenName(near));
  const wayOut = meant
    ? `Did you mean ${shortened(meant)}?`
    : `The columns are ${listed(scope.names().map(quote), 12)}.`;
  return new Mistake(`There is no column ${quote(text)}. ${wayOut}`, syntax, meant);
}

const isLabelled = ({ formula }: Operand) => formula.type === 'category' && formula.op !== 'constant';
const isLabelLike = ({ formula }: Operand) => formula.op === 'constant' && formula.type !== 'logical';

function comparison({ sign, operands }: SyntaxOf<'operator'>, bind: Binder): Formula {
  const op = sign.text as Comparator;
  const a = bind(operands[0]);
  const bare = operands[1];
  if (isLabelled(a) && bare.kind === 'name' && !a.scope.find(bare.text) && !/^(true|false)$/i.test(bare.text)) {
    const label = writtenLabel(bare.text);
    throw new Mistake(
      `There is no column ${quote(bare.text)}. A label needs quotes: ${shortened(label)}.`,
      bare,
      label,
    );
  }
  const b = bind(operands[1]);
  const absent = [a, b].find(({ formula }) => isMissingValue(formula));
  if (absent) throw new Mistake('A comparison with NA is always missing. Use is.na(x).', absent);
  if (op !== '==' && op !== '!=') {
    const holdsTimes = ({ formula, scope }: Operand) =>
      formula.op === 'column' && formula.type === 'category' && scope.timesIn(formula.name);
    const sides = holdsTimes(a) || holdsTimes(b) ? [asDate(a), asDate(b)] : [asNumber(a), asNumber(b)];
    return operation(op, 'logical', ...sides);
  }
  const [category, other] = isLabelled(a) ? [a, b] : [b, a];
  if (!isLabelled(category) || !isLabelLike(other)) return operation(op, 'logical', ...alike(a, b));
  return operation(op, 'logical', category.formula, constant('category', labelIn(category, other)));
}

function membership([sought, list]: Syntax[], bind: Binder): Formula {
  const x = bind(sought);
  const items = listIn(list, bind);
  const isCategory = x.formula.type === 'category' && !items.every(({ formula }) => formula.type === 'logical');
  const values = items.map((item) => (isCategory ? labelIn(x, item) : fixedNumber(item)));
  return folded({ op: '%in%', type: 'logical', values, operands: [isCategory ? x.formula : asNumber(x)] });
}

function operator(syntax: SyntaxOf<'operator'>, bind: Binder): Formula {
  const { sign, operands } = syntax;
  const op = sign.text;
  if (isComparison(op)) return comparison(syntax, bind);
  if (op === '%in%') return membership(operands, bind);
  if (op === ':')
    throw new Mistake(': crosses terms in features, outside any function. For a product, write *.', sign, '*');
  if (op === '&' || op === '|' || op === '!') return operation(op, 'logical', ...operands.map(bind).map(asLogical));
  const numbers = operands.map(bind).map(asNumber);
  if (numbers.length === 2) return operation(op as Operation, 'number', ...numbers);
  return op === '-' ? operation('negative', 'number', numbers[0]) : numbers[0];
}

function formulaOf(syntax: Syntax, scope: Scope, bind: Binder): Formula {
  switch (syntax.kind) {
    case 'number':
    case 'constant':
      if (syntax.value === Infinity) throw new Mistake("An infinite number can only end cut's breaks.", syntax);
      return constant(
        syntax.kind === 'number' ? 'number' : 'logical',
        Number.isNaN(syntax.value) ? null : syntax.value,
      );
    case 'label':
      return constant('category', syntax.text.normalize());
    case 'name': {
      const column = scope.find(syntax.text);
      if (!column) throw unknownColumn(syntax as SyntaxOf<'name'>, scope);
      return columnReference(column.type, column.name);
    }
    case 'dot':
      throw new Mistake('"." stands for the default features, so it has no value here. Name a column.', syntax);
    case 'group':
      return bind(ungrouped(syntax)).formula;
    case 'operator':
      return operator(syntax, bind);
    case 'call':
      return bindCall(syntax, bind);
  }
}

/** Binds parts of the formula whose text this is. Each throws a `Mistake`. */
export function binderOf(formula: string, scope: Scope): Binder {
  const bind: Binder = (syntax) => {
    const { start, end } = syntax;
    return { formula: formulaOf(syntax, scope, bind), text: formula.slice(start, end), scope, start, end };
  };
  return bind;
}

/** Refuses a formula that is the same in every row. */
export function varying(operand: Operand): Operand {
  if (operand.formula.op !== 'constant') return operand;
  const cause = `${shortened(operand.text)} is the same in every row`;
  throw new Mistake(`${cause}. Use a column; its name takes \`backticks\`, not quotes.`, operand);
}
