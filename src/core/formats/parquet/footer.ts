// A Parquet file ends with its schema, and with where each column lies in each group of rows.
import { parquetMetadataAsync, parquetSchema, type AsyncBuffer, type FileMetaData, type SchemaTree } from 'hyparquet';
import * as z from 'zod';
import { sum } from '../../math/vector';
import { Fault } from '../../problem';
import { LIMITS } from '../../table/limits';
import { countText } from '../../text/wording';
import { refuseUnpacked, type BinaryFile } from '../binary-file';
import { fromUtf8 } from '../../text/utf8';

/** One column of the table. */
export type Field = { name: string } & (
  | {
      node: SchemaTree;
      /** The place of its first chunk in a group of rows. */
      chunk: number;
      isNested: boolean;
      /** What pandas knew of it. */
      isIndex: boolean;
      isCategory: boolean;
      timeZone?: string;
    }
  // An index of pandas that rises evenly is stored as no more than this.
  | { start: number; step: number }
);

export interface Footer {
  metadata: FileMetaData;
  root: SchemaTree;
  rows: number;
  fields: Field[];
}

const pandasSchema = z.object({
  index_columns: z.array(
    z.union([
      z.string(),
      z.object({ name: z.string().nullable(), start: z.number(), stop: z.number(), step: z.number() }),
    ]),
  ),
  columns: z.array(
    z.object({
      field_name: z.string().nullish(),
      pandas_type: z.string(),
      metadata: z.object({ timezone: z.string().nullish() }).nullish(),
    }),
  ),
});

function pandasNotes({ key_value_metadata }: FileMetaData): z.output<typeof pandasSchema> {
  try {
    return pandasSchema.parse(JSON.parse(key_value_metadata?.find(({ key }) => key === 'pandas')?.value ?? ''));
  } catch {
    return { index_columns: [], columns: [] };
  }
}

const leavesOf = ({ children }: SchemaTree): number => (children.length > 0 ? sum(children.map(leavesOf)) : 1);

/** pandas stores its index last, and shows it first. */
function fieldsOf(metadata: FileMetaData, root: SchemaTree): Field[] {
  const pandas = pandasNotes(metadata);
  const notes = new Map(pandas.columns.map((column) => [column.field_name, column]));
  let chunks = 0;
  const stored = root.children.map((node) => {
    const { name, repetition_type } = node.element;
    const chunk = chunks;
    chunks += leavesOf(node);
    return {
      ...{ name, node, chunk },
      isNested: node.children.length > 0 || repetition_type === 'REPEATED',
      isIndex: /^__(index_level_\d+|null_dask_index)__$/.test(name),
      isCategory: notes.get(name)?.pandas_type === 'categorical',
      timeZone: notes.get(name)?.metadata?.timezone ?? undefined,
    };
  });
  const index = pandas.index_columns.flatMap((one): Field[] => {
    if (typeof one === 'string') return stored.filter(({ name }) => name === one);
    // A tool that drops or adds rows may leave the range behind.
    const gap = one.start + one.step * Number(metadata.num_rows) - one.stop;
    return one.name && Math.abs(gap) < Math.abs(one.step) ? [{ ...one, name: one.name }] : [];
  });
  return [...new Set([...index, ...stored])];
}

export function bufferOf(file: BinaryFile): AsyncBuffer {
  const slice = async (start: number, end = file.size) => new Uint8Array(await file.bytes(start, end)).buffer;
  return { byteLength: file.size, slice };
}

export async function readFooter(file: BinaryFile): Promise<Footer> {
  const encrypted = new Fault(`${file.name} is encrypted. Write it again without encryption.`);
  const end = fromUtf8(await file.bytes(Math.max(0, file.size - 4), file.size));
  if (end === 'PARE') throw encrypted;
  if (end !== 'PAR1') throw new Error('its end is missing');
  const metadata = await parquetMetadataAsync(bufferOf(file), { geoparquet: false });
  const chunks = metadata.row_groups.flatMap(({ columns }) => columns);
  if (chunks.some(({ crypto_metadata }) => crypto_metadata)) throw encrypted;
  if (chunks.some(({ file_path }) => file_path)) {
    throw new Fault(`${file.name} only lists other files. Choose one that holds the rows.`);
  }
  refuseUnpacked(file, sum(chunks.map(({ meta_data }) => Number(meta_data!.total_uncompressed_size))));

  const groups = metadata.row_groups.map(({ num_rows }) => Number(num_rows));
  const rows = Number(metadata.num_rows);
  if (rows !== sum(groups) || groups.some((count) => count < 0)) throw new Error('its counts of rows disagree');
  const root = parquetSchema(metadata);
  if (root.children.length > LIMITS.columns) {
    const counts = `${countText(root.children.length)} columns, and the limit is ${countText(LIMITS.columns)}`;
    throw new Fault(`${file.name} has ${counts}. Keep fewer columns.`);
  }
  return { metadata, root, rows, fields: fieldsOf(metadata, root) };
}
