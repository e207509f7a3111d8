import { getLocation } from 'jsonc-parser';
import type { Span } from '../../core/formula/mistake';
import { placeInString, placeInText } from '../../core/config/locate';
import { looksLikeFormula, tokenAt, type Token } from '../../core/formula/tokens';
import { nameKey } from '../../core/table/find-column';
import type { ColumnOutline, Outline } from '../../core/table/outline';
import { dottedKey } from './names';
import { configValueAt } from './value-at';

/** The formula under a cursor. */
export interface FormulaAt {
  formula: string;
  /** The cursor's place in it. */
  cursor: number;
  isFeature: boolean;
  /** The column that it makes, under `derive`. */
  makes?: string;
  /** Where some of its characters stand in the config. */
  inConfig(span: Span): Span;
}

/** An entry of `features` that is a column's name, or the start of one, is no formula. */
export function formulaAt(text: string, offset: number, columns: { name: string }[] = []): FormulaAt | undefined {
  const { path, isAtPropertyKey, previousNode: node } = getLocation(text, offset);
  if (isAtPropertyKey || node?.type !== 'string') return undefined;
  const formula = String(node.value);
  const cursor = placeInString(text, node.offset, offset);
  if (offset <= node.offset || cursor > formula.length) return undefined;
  const isFeature = dottedKey(path) === 'features';
  const makes = path[0] === 'derive' && path.length === 2 ? String(path[1]) : undefined;
  const isFormula = isFeature
    ? looksLikeFormula(formula) && !columns.some(({ name }) => nameKey(name).startsWith(nameKey(formula)))
    : makes !== undefined || ['filter', 'validation.where'].includes(dottedKey(path));
  const place = (character: number) => placeInText(text, node.offset, character);
  const inConfig = ({ start, end }: Span) => ({ start: place(start), end: place(end) });
  return isFormula ? { formula, cursor, isFeature, makes, inConfig } : undefined;
}

/** The name or the function at an offset, with its place in the config. */
export function formulaWordAt(text: string, offset: number, columns: { name: string }[]): Token | undefined {
  const at = formulaAt(text, offset, columns);
  const token = at && tokenAt(at.formula, at.cursor);
  return token?.kind === 'name' || token?.kind === 'function' ? { ...token, ...at!.inConfig(token) } : undefined;
}

/** The table with the config's derived columns. Of one that is not among those `made`, only the formula is known. */
export function withDerived(text: string, outline: Outline, made: ColumnOutline[] = []): Outline {
  const derive = configValueAt(text, ['derive']);
  const own = new Set(outline.columns.map(({ name }) => nameKey(name)));
  const derived = Object.entries(typeof derive === 'object' && !Array.isArray(derive) ? (derive ?? {}) : {})
    .filter(([name]) => name.trim() && !own.has(nameKey(name)))
    .map(([name, written]): ColumnOutline => {
      const formula = typeof written === 'string' ? written : '';
      const known = made.find((one) => nameKey(one.name) === nameKey(name) && one.formula === formula.trim());
      return known ?? { name, formula, type: 'categorical', missing: 0, distinct: 0, values: [] };
    });
  return { ...outline, columns: [...outline.columns, ...derived] };
}
