// Which of its own functions a script needs for its formulas.
import { partsOf, type Formula } from '../../formula/formula';

const PARTIAL_OPERATIONS: Formula['op'][] = ['/', '^', '%%', 'log', 'log2', 'log10', 'log1p', 'sqrt', 'exp'];

/** Whether its own operation is undefined for some numbers, as log is for 0. A script wraps it in `finite`. */
export const mayBeUndefined = ({ op }: Formula) => PARTIAL_OPERATIONS.includes(op);

/** The operations in these formulas, with `finite` for any that may be undefined and `label` for factor(). */
export function functionsCalled(formulas: Formula[]): Set<string> {
  const nameOf = (part: Formula) => (mayBeUndefined(part) ? 'finite' : part.op === 'factor' ? 'label' : part.op);
  return new Set(formulas.flatMap((formula) => partsOf(formula)).map(nameOf));
}
