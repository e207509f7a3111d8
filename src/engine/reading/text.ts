import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { Fault, type Fix } from '../../core/problem';
import { LIMITS, megabytes } from '../../core/table/limits';
import { lineBreaks } from '../../core/table/text';
import { quote } from '../../core/text/wording';
import type { Source } from '../../protocol/calls';
import { standardName } from './encodings';

/** About 15 ms of parsing, so that progress and cancelling are prompt. */
const CHUNK_BYTES = 2 ** 18;

/** A source whose encoding is settled. Plain data, which a thread can take. */
export interface TextFile extends Source {
  encoding: string;
  bom: boolean;
  bytes: number;
  /** Which file a fault's line is in. */
  role: 'data' | 'other';
}

/** A fault at one line. `rest` finishes the sentence "In churn.csv, line 7 …". */
export function lineFault(file: TextFile, line: number, rest: string, fixes?: Fix[]): Fault {
  return new Fault(`In ${path.basename(file.path)}, line ${line} ${rest}`, { place: { file: file.role, line }, fixes });
}

const CAUSES = new Map([
  ['ENOENT', 'there is no such file. It may have been moved or deleted'],
  ['EACCES', 'you lack the permission'],
  ['EPERM', 'you lack the permission'],
  ['EBUSY', 'another program has locked it. Close it there'],
]);

function refuseUnreadable(file: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    throw new Fault(`Cannot read ${file}: ${CAUSES.get(error.code ?? '') ?? error.message}.`);
  };
}

async function sizeOf(source: Source): Promise<number> {
  if (source.text !== undefined) return Buffer.byteLength(source.text);
  const status = await stat(source.path).catch(refuseUnreadable(source.path));
  if (!status.isFile()) throw new Fault(`Cannot read ${source.path}: it is a folder or a stream. Name a CSV file.`);
  return status.size;
}

export async function openText(source: Source, named: string | undefined, role: TextFile['role']): Promise<TextFile> {
  const bytes = await sizeOf(source);
  const name = path.basename(source.path);
  if (bytes > LIMITS.fileBytes) {
    const sizes = `${megabytes(bytes)}, and the limit is ${megabytes(LIMITS.fileBytes)} a file`;
    throw new Fault(`${name} is ${sizes}. Keep fewer rows or columns.`);
  }
  let start: Buffer = Buffer.alloc(0);
  for await (start of byteChunks(source, 0, 4));
  if (['504b0304', 'd0cf11e0', '1f8b08'].some((magic) => start.toString('hex').startsWith(magic))) {
    throw new Fault(`${name} is a workbook or an archive, not text. Save or unpack it as CSV.`);
  }
  const marked = getBOMEncoding(start);
  const encoding = marked ?? (source.text === undefined ? knownEncoding(named ?? source.encoding ?? 'utf-8') : 'utf-8');
  return { ...source, encoding, bom: marked !== null, bytes, role };
}

function knownEncoding(label: string): string {
  const encoding = standardName(label);
  if (encoding) return encoding;
  throw new Fault(`The encoding ${quote(label)} is not known. Set csv.encoding to one such as "windows-1252".`, {
    place: { file: 'config', path: ['csv', 'encoding'] },
    fixes: ENCODING_FIXES,
  });
}

const ENCODING_FIXES: Fix[] = [
  ['windows-1252', 'Western European'],
  ['windows-1250', 'Central European'],
  ['windows-1251', 'Cyrillic'],
  ['shift_jis', 'Japanese'],
  ['gb18030', 'Chinese'],
  ['euc-kr', 'Korean'],
  ['utf-8', 'Unicode'],
].map(([value, script]) => ({ title: `Read as ${value} (${script})`, edits: [{ path: ['csv', 'encoding'], value }] }));

async function* byteChunks(source: Source, start = 0, end = Infinity): AsyncGenerator<Buffer> {
  if (source.text !== undefined) {
    const bytes = Buffer.from(source.text.slice(0, end)).subarray(0, end);
    for (let at = start; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
    return;
  }
  if (start >= end) return;
  try {
    yield* createReadStream(source.path, { start, end: end - 1, highWaterMark: CHUNK_BYTES });
  } catch (error) {
    refuseUnreadable(source.path)(error as NodeJS.ErrnoException);
  }
}

/** The file as UTF-8 with no byte order mark, from byte `start` of that text on. */
export async function* textChunks(file: TextFile, start = 0): AsyncGenerator<Buffer> {
  const decoder = new TextDecoder(file.encoding, { fatal: true });
  const decode = async (bytes?: Buffer) => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw await undecodable(file);
    }
  };
  const isUtf8 = file.encoding === 'utf-8';
  let skip = start + (isUtf8 && file.bom ? 3 : 0);
  for await (const bytes of byteChunks(file)) {
    const text = await decode(bytes);
    const chunk = isUtf8 ? bytes : Buffer.from(text);
    if (chunk.length > skip) yield chunk.subarray(skip);
    skip = Math.max(0, skip - chunk.length);
  }
  await decode();
}

/** Bytes `start` to `end` of that same text, for a UTF-8 file that `textChunks` has passed already. */
export function utf8Chunks(file: TextFile, start: number, end: number): AsyncGenerator<Buffer> {
  const mark = file.bom ? 3 : 0;
  return byteChunks(file, start + mark, end + mark);
}

async function undecodable(file: TextFile): Promise<Fault> {
  const decoder = new TextDecoder(file.encoding);
  let [line, last] = [1, ''];
  for await (const bytes of byteChunks(file)) {
    const [text, after] = decoder.decode(bytes, { stream: true }).split('\uFFFD', 2);
    line += lineBreaks(last + text) - lineBreaks(last);
    last = text.slice(-1);
    if (after !== undefined) break;
  }
  const cause = `is not ${file.encoding.toUpperCase()} text.`;
  if (file.bom) return lineFault(file, line, `${cause} The file is damaged, or joins two encodings: save it again.`);
  const wayOut = 'Set csv.encoding to the encoding it was saved in, such as "windows-1252", or save it as UTF-8.';
  const others = ENCODING_FIXES.filter(({ edits }) => edits[0].value !== file.encoding);
  return lineFault(file, line, `${cause} ${wayOut}`, others);
}
