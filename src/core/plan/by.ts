// The columns whose groups get metrics of their own. No fit depends on them.
import type { Config } from '../config/schema';
import { configFault, Fault, setTo } from '../problem';
import type { Column } from '../table/column';
import { findColumn } from '../table/find-column';
import type { Cells, Table } from '../table/table';
import { quote, shortened } from '../text/wording';
import { typedColumns } from './column-types';
import { columnOf } from './features';
import { namedColumns } from './names';
import { withTestCells, type Sample } from './test-file';

const MOST_COLUMNS = 10;

/** `rows` are those of `table` that have a class. */
export function byColumns(config: Config, table: Table, rows: Int32Array, sample: Sample, test?: Table): Column[] {
  const named = [...namedColumns(table, config.by, ['by'])];
  if (named.length > MOST_COLUMNS) {
    const first = named.slice(0, MOST_COLUMNS).map(({ name }) => name);
    const fix = setTo(`Keep the first ${MOST_COLUMNS}`, ['by'], first);
    throw configFault(`by names ${named.length} columns, and the limit is ${MOST_COLUMNS}. Keep fewer.`, ['by'], [fix]);
  }
  const refusal = (cells: Cells, cause: string) => {
    const isOwn = (name: string) => findColumn(table, name) === cells;
    const others = config.by.filter((name) => !isOwn(name));
    const fix = setTo(`Remove ${quote(cells.name)} from by`, ['by'], others.length > 0 ? others : undefined);
    return configFault(`by names ${quote(cells.name)}, ${cause}`, ['by', config.by.findIndex(isOwn)], [fix]);
  };
  const typed = typedColumns(config, table, rows);
  return named.map((cells) => {
    if (cells.name === sample.response)
      throw refusal(cells, 'which is the response, so each group would hold one class. Name another column.');
    if (cells.overflowed)
      throw refusal(cells, 'which has more distinct texts than memory allows. Name another column.');
    const column = columnOf({ ...typed(cells), role: 'unused' });
    if (!test) return column;
    if (!cells.derived && !findColumn(test, cells.name))
      throw refusal(cells, `but the test file ${shortened(test.file)} has no such column. Add it there.`);
    try {
      return withTestCells(column, { derivation: sample.derivation, rows }, test, table.dialect.decimal);
    } catch (error) {
      throw error instanceof Fault ? refusal(cells, `which the test file cannot give. ${error.message}`) : error;
    }
  });
}
