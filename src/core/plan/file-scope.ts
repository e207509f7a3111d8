// The file's columns as `derive`, `filter` and `where` read them: on every row, since these decide which rows are used.
import type { Config } from '../config/schema';
import { GrowingFrame, type FormulaSource } from '../formula/derivation';
import { formulaValues } from '../formula/evaluate';
import type { Formula } from '../formula/formula';
import type { Scope } from '../formula/scope';
import { configFault, type ConfigPath } from '../problem';
import type { Column } from '../table/column';
import { dateColumn, type DateColumn } from '../table/date-column';
import { findColumn } from '../table/find-column';
import { profileOf } from '../table/profile';
import type { Cells, Table } from '../table/table';
import { askingOrder, dateOrderOf } from './row-times';

/** A column with fewer of its filled cells readable than this is not one of dates. */
const LEAST_DATES = 0.9;

export class FileScope implements Scope {
  /** Those that have been read so far. */
  readonly sources: FormulaSource[] = [];
  readonly derived: Cells[] = [];
  /** The place of the formula in hand. */
  path: ConfigPath = [];
  private readonly frame: GrowingFrame;

  constructor(
    private readonly config: Config,
    readonly table: Table,
  ) {
    this.frame = new GrowingFrame(table.rows);
  }

  cellsOf(name: string): Cells | undefined {
    return findColumn(this.table, name) ?? findColumn({ columns: this.derived }, name);
  }

  /** The type that the config gives a column, if any. */
  givenType(name: string): Column['type'] | undefined {
    const own = { columns: [{ name }] };
    const isListed = (item: string) => findColumn(own, item) && (findColumn(this.table, item)?.name ?? name) === name;
    return (['numeric', 'categorical'] as const).find((type) => this.config[type].some(isListed));
  }

  names = () => [...this.table.columns, ...this.derived].map(({ name }) => name);

  find(name: string) {
    const cells = this.cellsOf(name);
    if (!cells) return undefined;
    if (cells.overflowed)
      throw configFault(`${cells.name} has more distinct texts than memory allows. Use another column.`, this.path);
    const type = cells.derived?.column.type ?? this.givenType(cells.name) ?? profileOf(this.table, cells).type;
    const levels = () => (cells.derived?.asLabels() ?? profileOf(this.table, cells).labels()).levels;
    return type === 'numeric'
      ? { name: cells.name, type: 'number' as const }
      : { name: cells.name, type: 'category' as const, levels };
  }

  timesIn(name: string) {
    const cells = this.cellsOf(name)!;
    if (cells.derived) return undefined;
    const { census } = profileOf(this.table, cells);
    const rules = { given: dateOrderOf(this.config), refuse: askingOrder(['dateOrder'], this.path) };
    const known = this.frame.find({ type: 'date', name }) as DateColumn | undefined;
    const column = known ?? dateColumn(census, this.table.rows, rules);
    if (census.filled === 0 || column.unread.count > (1 - LEAST_DATES) * census.filled) return undefined;
    if (!known) this.read(column);
    return column.hasDays ? ('dates' as const) : ('times of day' as const);
  }

  everyRow = (formula: Formula) => this.evaluate(formula) as Float64Array;

  evaluate(formula: Formula, undefinedAt?: Uint8Array) {
    return formulaValues(formula, {
      length: this.table.rows,
      undefinedAt,
      valuesOf: (reference) => {
        if (!this.frame.find(reference)) {
          const profile = profileOf(this.table, this.cellsOf(reference.name)!);
          this.read(reference.type === 'number' ? profile.numeric() : profile.categorical());
        }
        return this.frame.valuesOf(reference);
      },
    });
  }

  add(cells: Cells): void {
    this.derived.push(cells);
    this.frame.add(cells.derived!.column);
  }

  private read(source: FormulaSource): void {
    this.sources.push(source);
    this.frame.add(source);
  }
}
