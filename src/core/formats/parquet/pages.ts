// hyparquet decodes the pages. They are handed to it one at a time, so that each header is checked against the limits
// before anything is allocated, and no more than a page is held outside the table.
import {
  parquetReadObjects,
  type ColumnMetaData,
  type Compressors,
  type DataReader,
  type DecodedArray,
  type PageHeader,
} from 'hyparquet';
import { compressors as standard, decompressZstd } from 'hyparquet-compressors';
import { parquetHeader, readPage } from 'hyparquet/src/column.js';
import { convert, DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { sum } from '../../math/vector';
import { Fault } from '../../problem';
import { refuseUnpacked, type BinaryFile } from '../binary-file';
import type { TypedCell } from '../typed-cells';
import { dictionaryReader, type Page } from './dictionary';
import { bufferOf, type Field, type Footer } from './footer';
import { cellMaker } from './values';

const compressors: Compressors = {
  ...standard,
  // This leaves snappy to hyparquet. The quicker one grows a WebAssembly memory, which costs more: see math/kernels.ts.
  SNAPPY: undefined,
  // Given no room of a set size, zstd would take whatever its stream asks for.
  ZSTD: (input, size) => decompressZstd(input, new Uint8Array(size)),
};
const parsers = { ...DEFAULT_PARSERS, timestampFromNanoseconds: (nanoseconds: bigint) => nanoseconds };

/** A wide file's chunks are small, so several are fetched at once. */
const LEAST_FETCHED = 2 ** 20;

interface RowGroup {
  index: number;
  firstRow: number;
  rows: number;
}

const areFinite = (values: Float64Array) => {
  for (let i = 0; i < values.length; i++) if (values[i] - values[i] !== 0) return false;
  return true;
};

/** The bytes that each of a file's readers has unpacked, and which of them this one is. The limit holds for their sum. */
export interface Tally {
  bytes: Float64Array;
  own: number;
}

export class PageReader {
  private fetched: { start: number; bytes: Uint8Array } = { start: 0, bytes: new Uint8Array() };

  constructor(
    private readonly file: BinaryFile,
    private readonly footer: Footer,
    private readonly tally: Tally = { bytes: new Float64Array(1), own: 0 },
  ) {}

  *groups(): Generator<RowGroup> {
    let firstRow = 0;
    for (const [index, { num_rows }] of this.footer.metadata.row_groups.entries()) {
      if (num_rows > 0) yield { index, firstRow, rows: Number(num_rows) };
      firstRow += Number(num_rows);
    }
  }

  /** A field's cells in one group. A page holds only until the next is taken. Nested values are empty cells. */
  async pages(field: Field, { index, firstRow, rows }: RowGroup): Promise<Iterable<Page>> {
    if ('step' in field) return [new Float64Array(rows).map((_, i) => field.start + field.step * (firstRow + i))];
    if (field.isNested) return emptyPages(rows);
    const chunk = this.footer.metadata.row_groups[index].columns[field.chunk].meta_data!;
    if (chunk.codec !== 'UNCOMPRESSED' && !standard[chunk.codec]) {
      throw new Fault(`${this.file.name} is compressed with ${chunk.codec}. Write it again with snappy or zstd.`);
    }
    return this.decoded(field, chunk, await this.viewOf(chunk), rows);
  }

  /** A nested field's values in one group, as JSON. */
  async json({ name }: Field, { index, firstRow, rows }: RowGroup): Promise<Page> {
    const { metadata } = this.footer;
    for (const { meta_data: chunk } of metadata.row_groups[index].columns) {
      if (chunk?.path_in_schema[0] !== name) continue;
      const reader = { view: await this.viewOf(chunk), offset: 0 };
      while (reader.offset < reader.view.byteLength) {
        const { header, values } = this.header(reader);
        // Each value becomes an object, however few bytes it is stored in.
        this.willUnpack(8 * values);
        reader.offset += header.compressed_page_size;
      }
    }
    const range = { rowStart: firstRow, rowEnd: firstRow + rows, columns: [name] };
    const objects = await parquetReadObjects({ file: bufferOf(this.file), metadata, compressors, ...range });
    const plain = (_: string, value: unknown) =>
      typeof value !== 'bigint' ? value : Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    return objects.map((row) => (row[name] == null ? '' : JSON.stringify(row[name], plain)));
  }

  private async viewOf(chunk: ColumnMetaData): Promise<DataView> {
    const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
    const size = Number(chunk.total_compressed_size);
    if (start < 0 || size < 0 || start + size > this.file.size) throw new Error('a column lies past its end');
    if (start < this.fetched.start || start + size > this.fetched.start + this.fetched.bytes.length) {
      this.fetched = { start, bytes: await this.file.bytes(start, start + Math.max(size, LEAST_FETCHED)) };
    }
    const { buffer, byteOffset } = this.fetched.bytes;
    return new DataView(buffer, byteOffset + start - this.fetched.start, size);
  }

  private willUnpack(size: number): void {
    const { bytes, own } = this.tally;
    bytes[own] += size;
    refuseUnpacked(this.file, sum(bytes));
  }

  private header(reader: DataReader) {
    const header = parquetHeader(reader);
    const { compressed_page_size: packed, uncompressed_page_size: size } = header;
    const page = header.dictionary_page_header ?? header.data_page_header ?? header.data_page_header_v2;
    if (!page || !(page.num_values >= 0 && size >= 0 && packed >= 0)) throw new Error("a page's header is faulty");
    this.willUnpack(size);
    return { header, values: page.num_values, isByDictionary: page.encoding.endsWith('_DICTIONARY') };
  }

  private *decoded(field: Extract<Field, { chunk: number }>, chunk: ColumnMetaData, view: DataView, rows: number) {
    const { element, path } = field.node;
    const cellOf = cellMaker(element, field.timeZone);
    function cellsOf(values: DecodedArray): Page {
      if (values instanceof Float64Array && areFinite(values)) return values;
      const cells = new Array<TypedCell>(values.length);
      for (let i = 0; i < cells.length; i++) cells[i] = values[i] === null ? '' : cellOf(values[i] as never);
      return cells;
    }
    // With no logical type, hyparquet gives the values as they are stored.
    const physical = { ...element, logical_type: undefined, converted_type: undefined };
    const schemaPath = [this.footer.root, field.node];
    const column = { ...chunk, pathInSchema: path, element: physical, schemaPath, parsers, compressors, utf8: false };
    const coding = { codec: chunk.codec, compressors, isOptional: element.repetition_type !== 'REQUIRED' };
    const reader = { view, offset: 0 };
    let lookUp = dictionaryReader([], coding);
    for (let left = rows; left > 0;) {
      const { header, values, isByDictionary } = this.header(reader);
      const isDictionary = header.type === 'DICTIONARY_PAGE';
      if (values > (isDictionary ? 8 * header.uncompressed_page_size : left)) throw new Error('a page is too long');
      const stored = () => readPage(reader, header, column, undefined, 0).data!;
      if (isDictionary) {
        lookUp = dictionaryReader(cellsOf(convert(stored(), column)), coding);
        continue;
      }
      const page = isByDictionary ? lookUp(bytesOf(reader, header), header, values) : cellsOf(stored());
      if (page.length !== values) throw new Error('a page has the wrong number of cells');
      left -= values;
      yield page;
    }
  }
}

/** Takes a page's bytes, which follow its header. */
function bytesOf(reader: DataReader, { compressed_page_size: size }: PageHeader): Uint8Array {
  const { buffer, byteOffset } = reader.view;
  const bytes = new Uint8Array(buffer, byteOffset + reader.offset, size);
  reader.offset += size;
  return bytes;
}

function* emptyPages(rows: number): Generator<Page> {
  const page = new Array<TypedCell>(Math.min(rows, 2 ** 16)).fill('');
  for (let left = rows; left > 0; left -= page.length) yield page.slice(0, left);
}
