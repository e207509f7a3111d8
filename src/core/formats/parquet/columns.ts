// Storing a Parquet file's columns. Each lies apart in the file, so threads can share them.
import { chunk, partition } from 'es-toolkit';
import { range } from '../../math/vector';
import { LIMITS } from '../../table/limits';
import type { Decimal } from '../../table/number';
import { ColumnWriter, keepTextsWithin, type Findings, type Store } from '../../table/store';
import type { Cells } from '../../table/table';
import type { Checkpoint } from '../../task-context';
import type { BinaryFile } from '../binary-file';
import { writeCell } from '../typed-cells';
import type { Field, Footer } from './footer';
import { PageReader, type Tally } from './pages';
import { BINARY, holdsStrings } from './values';

/** Some of a file's columns, for one thread to store. */
export interface ColumnsTask {
  footer: Footer;
  store: Store;
  decimal: Decimal;
  /** Positions among the footer's fields. */
  columns: number[];
  tally: Tally;
}

export interface StoredColumn {
  position: number;
  findings: Findings;
  stored: Cells['stored'];
}

/** Stores the parts side by side. */
export interface ColumnPool {
  leastBytes?: number;
  store(parts: ColumnsTask[], checkpoint: Checkpoint): Promise<StoredColumn[][]>;
}

/** A part's least size once stored. With fewer than two such, starting a thread costs more than it saves. */
const LEAST_BYTES = 16e6;
/** The texts' room is checked after about this many cells for each column. */
const CHECKED_CELLS = 100;

function storedAs(field: Field): Cells['stored'] {
  if ('step' in field) return undefined;
  if (field.isNested) return 'nested';
  if (field.isIndex) return 'index';
  if (field.isCategory || holdsStrings(field.node.element)) return 'labels';
  return field.node.element.type === 'FLOAT' ? 'float32' : undefined;
}

const holdsFloats = (field: Field) => 'node' in field && ['FLOAT', 'DOUBLE'].includes(field.node.element.type!);

/**
 * Cuts the columns into parts, of which a small file has one. Only floats leave the first, so that one thread sees all
 * the texts and keeps them within their room.
 */
export function columnParts({ fields, rows }: Footer, leastBytes = LEAST_BYTES): number[][] {
  const all = range(fields.length);
  const [floats, others] = partition(all, (j) => holdsFloats(fields[j]));
  const size = Math.ceil(leastBytes / (Float64Array.BYTES_PER_ELEMENT * rows));
  if (floats.length < 2 * size) return [all];
  return [others, ...chunk(floats, size)].filter((part) => part.length > 0);
}

export async function storeColumns(
  file: BinaryFile,
  { footer, store, decimal, columns, tally }: ColumnsTask,
  checkpoint: Checkpoint,
): Promise<StoredColumn[]> {
  const fields = columns.map((j) => footer.fields[j]);
  const writers = columns.map((j) => new ColumnWriter(store.columns[j], decimal));
  const stored = fields.map(storedAs);
  const reader = new PageReader(file, footer, tally);
  let [done, checked] = [0, 0];
  for (const group of reader.groups()) {
    for (const [j, field] of fields.entries()) {
      let row = group.firstRow;
      for (const page of await reader.pages(field, group)) {
        if (page instanceof Float64Array) writers[j].writeNumbers(row, page);
        else {
          for (let i = 0; i < page.length; i++) writeCell(writers[j], row + i, page[i], decimal);
          if (page.includes(BINARY)) stored[j] = 'binary';
        }
        row += page.length;
        done += page.length;
        if (done - checked > CHECKED_CELLS * fields.length) {
          keepTextsWithin(writers, LIMITS.textBytes);
          checked = done;
        }
        checkpoint(done / footer.rows / fields.length);
      }
    }
  }
  return writers.map(({ findings }, j) => ({ position: columns[j], findings, stored: stored[j] }));
}
