// What can be written at a cursor within a formula.
import { MONTH_LABELS, TRUTHS, WEEKDAY_LABELS } from '../../core/formula/formula';
import { FUNCTIONS } from '../../core/formula/functions';
import { tokenFrom, tokensOf, writtenLabel, writtenName, type Token } from '../../core/formula/tokens';
import { findColumn } from '../../core/table/find-column';
import type { Outline } from '../../core/table/outline';
import { counted } from '../../core/text/wording';
import { columnKind } from './column-text';
import type { FormulaAt } from './formula-at';
import type { Slot, Suggestion } from './suggestions';

/** As it stands within a JSON string. */
const escaped = (text: string) => JSON.stringify(text).slice(1, -1);

/** `hasBracket` says that the call's brackets are written already. */
export function functionSuggestions(isFeature: boolean, hasBracket = false): Suggestion[] {
  return [...FUNCTIONS]
    .filter(([, { only }]) => only !== (isFeature ? 'not features' : 'features'))
    .map(([name, called]) => ({
      text: name,
      detail: '',
      called,
      written: hasBracket ? name : `${name}()`,
      typed: name,
      back: hasBracket || called.signature.endsWith('()') ? 0 : 1,
    }));
}

const isSign = (token: Token | undefined, ...signs: string[]) => token?.kind === 'sign' && signs.includes(token.text);

/** Where these tokens end in `x ==` or `x %in% c('a',`: the column x, or the function whose call it is. */
function comparedIn(tokens: Token[]): Token | undefined {
  let at = tokens.length - 1;
  if (isSign(tokens[at], '(', ',')) {
    while (isSign(tokens[at], ',') || ['label', 'number'].includes(tokens[at]?.kind)) at--;
    if (!isSign(tokens[at], '(') || tokens[at - 1]?.text !== 'c') return undefined;
    at -= 2;
  }
  if (!isSign(tokens[at], '==', '!=', '%in%')) return undefined;
  if (isSign(tokens[at - 1], ')')) return isSign(tokens[at - 3], '(') ? tokens[at - 4] : undefined;
  return tokens[at - 1]?.kind === 'name' ? tokens[at - 1] : undefined;
}

const CALENDAR = new Map(Object.entries({ month: MONTH_LABELS, weekday: WEEKDAY_LABELS }));

function labelsOf(compared: Token, outline: Outline): { label: string; detail: string }[] {
  if (compared.kind === 'function') return (CALENDAR.get(compared.text) ?? []).map((label) => ({ label, detail: '' }));
  const column = findColumn(outline, compared.text);
  const values = column?.type === 'categorical' ? column.values : [];
  return values.map(({ label, count }) => ({ label, detail: counted(count, 'row') }));
}

export function formulaSlot({ formula, cursor, isFeature, makes, inConfig }: FormulaAt): Slot {
  const before = tokensOf(formula.slice(0, cursor));
  const last = before.at(-1);
  const word = last?.end === cursor && last.kind !== 'sign' ? before.pop() : undefined;
  const start = word?.start ?? cursor;
  const whole = tokenFrom(formula, start);
  const mark = word && /[`'"]/.test(formula[start]) ? formula[start] : '';
  // A quote that has just been opened pairs up with a later label's, and what lies between is not the user's to lose.
  const isOpen = mark !== '' && tokensOf(formula).some(({ unclosed }) => unclosed);
  const span = inConfig({ start, end: word && !isOpen ? whole.end : cursor });
  const compared = comparedIn(before);

  const suggest = (outline: Outline): Suggestion[] => {
    if (word?.kind === 'number' || (mark && !word?.unclosed)) return [];
    const labels = (compared && mark !== '`' ? labelsOf(compared, outline) : []).map(({ label, detail }) => ({
      text: label,
      detail,
      written: escaped(!mark && TRUTHS.includes(label) ? label : writtenLabel(label)),
      typed: escaped(mark + label + mark),
    }));
    if (word?.kind === 'label' || (labels.length > 0 && !word)) return labels;
    const columns = outline.columns
      .filter(({ name, barredBy }) => name !== makes && !(isFeature && barredBy))
      .map((column) => ({
        text: column.name,
        detail: columnKind(column),
        column,
        written: escaped(writtenName(column.name)),
        typed: escaped(mark + column.name + mark),
      }));
    return [
      ...labels,
      ...columns,
      ...(mark ? [] : functionSuggestions(isFeature, !!word && whole.kind === 'function')),
    ];
  };
  return { ...span, suggest };
}
