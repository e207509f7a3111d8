// Most pages hold no values, but each cell's place in the column's dictionary. hyparquet's own reader makes an ordinary
// array of each such page, which takes twice as long as having its decoders fill the same typed arrays again.
import type { CompressionCodec, Compressors, PageHeader } from 'hyparquet';
import { decompressPage } from 'hyparquet/src/datapage.js';
import { readRleBitPackedHybrid } from 'hyparquet/src/encoding.js';
import { readVarInt } from 'hyparquet/src/thrift.js';
import { sum } from '../../math/vector';
import type { TypedCell } from '../typed-cells';

/** A run of one column's cells. Among numbers alone, NaN is an empty cell. */
export type Page = TypedCell[] | Float64Array;

interface Chunk {
  codec: CompressionCodec;
  compressors: Compressors;
  /** Whether its cells may be null. */
  isOptional: boolean;
}

const readerOf = ({ buffer, byteOffset, length }: Uint8Array) => ({
  view: new DataView(buffer, byteOffset, length),
  offset: 0,
});

/** A page's encoded levels, which are 1 for a cell and 0 for a null, and the encoded places of its cells. */
function partsOf(bytes: Uint8Array, header: PageHeader, { codec, compressors, isOptional }: Chunk): Uint8Array[] {
  const { uncompressed_page_size: size, data_page_header_v2: version2 } = header;
  if (version2) {
    // Some writers store levels even where they take no bits, as a flat column's repetition levels do.
    const start = version2.repetition_levels_byte_length;
    const end = start + version2.definition_levels_byte_length;
    const isPacked = version2.is_compressed !== false && size > end;
    const rest = bytes.subarray(end);
    return [
      bytes.subarray(isOptional ? start : end, end),
      isPacked ? decompressPage(rest, size - end, codec, compressors) : rest,
    ];
  }
  const page = decompressPage(bytes, size, codec, compressors);
  const end = isOptional ? 4 + readerOf(page).view.getUint32(0, true) : 0;
  return [page.subarray(4, end), page.subarray(end)];
}

/** Whether there are no levels, or one run of ones that spans the page. */
function lacksNulls(levels: Uint8Array, cells: number): boolean {
  const reader = readerOf(levels);
  return levels.length === 0 || (readVarInt(reader) === 2 * cells && levels[reader.offset] === 1);
}

function checkBelow(limit: number, values: Int32Array): void {
  let outside = 0;
  for (let i = 0; i < values.length; i++) outside |= values[i] | (limit - 1 - values[i]);
  if (outside < 0) throw new Error('a cell is not in its dictionary');
}

/** Whole numbers of so many `bits`, which must be below `limit`. */
function decode(bytes: Uint8Array, bits: number, limit: number, into: Int32Array): Int32Array {
  if (bits === 0) into.fill(0);
  else readRleBitPackedHybrid(readerOf(bytes), bits, into, bytes.length);
  checkBelow(limit, into);
  return into;
}

/** Numbers have a loop of their own, in which none becomes an object. */
function numbersAt(places: Int32Array, entries: Float64Array, numbers: Float64Array): Float64Array {
  for (let i = 0; i < places.length; i++) numbers[i] = entries[places[i]];
  return numbers;
}

function entriesAt(places: Int32Array, entries: TypedCell[]): TypedCell[] {
  const cells = new Array<TypedCell>(places.length);
  for (let i = 0; i < places.length; i++) cells[i] = entries[places[i]];
  return cells;
}

const roomFor = (cells: number) => ({
  levels: new Int32Array(cells),
  places: new Int32Array(cells),
  numbers: new Float64Array(cells),
});

/** Gives the cells of a chunk's pages, each of which holds only until the next is read. */
export function dictionaryReader(dictionary: Page, chunk: Chunk) {
  const { length: size } = dictionary;
  // A null is the entry after the last.
  const isMixed = Array.isArray(dictionary) && dictionary.some((cell) => typeof cell !== 'number');
  const entries = isMixed ? [...dictionary, ''] : new Float64Array(size + 1).fill(NaN);
  if (!Array.isArray(entries)) entries.set(dictionary as ArrayLike<number>);
  let room = roomFor(0);

  return (bytes: Uint8Array, header: PageHeader, cells: number): Page => {
    if (room.places.length < cells) room = roomFor(cells);
    const [encodedLevels, encoded] = partsOf(bytes, header, chunk);
    const levels = lacksNulls(encodedLevels, cells)
      ? undefined
      : decode(encodedLevels, 1, 2, room.levels.subarray(0, cells));
    let filled = levels ? sum(levels) : cells;
    const places = room.places.subarray(0, cells);
    // The first byte is the bits that a place takes.
    decode(encoded.subarray(1), encoded[0], size, places.subarray(0, filled));
    if (levels) for (let i = cells - 1; i >= 0; i--) places[i] = levels[i] ? places[--filled] : size;
    return Array.isArray(entries)
      ? entriesAt(places, entries)
      : numbersAt(places, entries, room.numbers.subarray(0, cells));
  };
}
