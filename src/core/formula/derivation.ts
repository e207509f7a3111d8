// Derived columns, with the file's columns that they are made from.
import type { Column } from '../table/column';
import type { DateColumn } from '../table/date-column';
import { valuesOfColumn, type Frame } from './evaluate';
import { referencesIn, type Formula } from './formula';

export interface NamedFormula {
  name: string;
  formula: Formula;
  /** As the user wrote it. */
  text: string;
}

/** One of the file's columns as formulas read it. It may be read twice: as labels, and as dates. */
export type FormulaSource = Column | DateColumn;

export interface Derivation<Derived extends NamedFormula = NamedFormula> {
  sources: FormulaSource[];
  /** Each comes after those that it uses. */
  columns: Derived[];
}

export const sourceKey = ({ type, name }: { type: string; name: string }) =>
  `${type === 'date' ? 'date' : 'cell'} ${name}`;

/** As much of a derivation as makes the columns of these names, and the operands of these formulas. */
export function neededFor({ sources, columns }: Derivation, names: string[], formulas: Formula[] = []): Derivation {
  const keys = new Set(formulas.flatMap(referencesIn).map(sourceKey));
  const wanted = new Set(names);
  const needed = columns.toReversed().filter(({ name, formula }) => {
    if (!wanted.has(name) && !keys.has(sourceKey({ type: 'derived', name }))) return false;
    for (const reference of referencesIn(formula)) keys.add(sourceKey(reference));
    return true;
  });
  return { sources: sources.filter((source) => keys.has(sourceKey(source))), columns: needed.reverse() };
}

/** A table's rows, to which columns are added as they are read or derived. */
export class GrowingFrame implements Frame {
  private readonly columns = new Map<string, FormulaSource>();

  constructor(readonly length: number) {}

  add<T extends FormulaSource>(column: T): T {
    this.columns.set(sourceKey(column), column);
    return column;
  }

  find(key: { type: string; name: string }): FormulaSource | undefined {
    return this.columns.get(sourceKey(key));
  }

  readonly valuesOf: Frame['valuesOf'] = (reference) => {
    const column = this.find(reference)!;
    return column.type === 'date' ? column.values : valuesOfColumn(column);
  };
}
