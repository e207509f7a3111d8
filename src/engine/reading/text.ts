import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { COMMON_ENCODINGS, standardName } from '../../core/formats/csv/encodings';
import { lineFault, type TextFile } from '../../core/formats/csv/text-file';
import { toUtf8 } from '../../core/formats/csv/utf8';
import { Fault, type Fix } from '../../core/problem';
import { megabytes } from '../../core/table/limits';
import { lineBreaks } from '../../core/table/text';
import { quote } from '../../core/text/wording';
import type { Source } from '../../protocol/calls';
import type { Files } from '../ports/platform';
import { byteChunks, readBytes, sizeLimit, sourceSize } from '../ports/sources';

/** A source whose encoding is settled. Plain data, which a thread can take. */
export interface TextSource extends Source, TextFile {
  encoding: string;
  bytes: number;
}

/** The first bytes of a zip file such as .xlsx, of an .xls workbook, and of a gzip file. */
const ARCHIVES = [
  [0x50, 0x4b, 0x03, 0x04],
  [0xd0, 0xcf, 0x11, 0xe0],
  [0x1f, 0x8b, 0x08],
];

export async function openText(
  files: Files,
  source: Source,
  named: string | undefined,
  role: TextFile['role'],
): Promise<TextSource> {
  const bytes = await sourceSize(files, source);
  const name = files.name(source.path);
  const limit = sizeLimit(files, source);
  if (bytes > limit.bytes) throw new Fault(`${name} is ${megabytes(bytes)}, and ${limit.text}`);
  const start = await readBytes(files, source, 4);
  if (ARCHIVES.some((magic) => magic.every((byte, i) => start[i] === byte))) {
    throw new Fault(`${name} is a workbook or an archive, not text. Save or unpack it as CSV.`);
  }
  const marked = getBOMEncoding(start);
  const encoding = marked ?? (source.text === undefined ? knownEncoding(named ?? source.encoding ?? 'utf-8') : 'utf-8');
  return { ...source, name, encoding, bom: marked !== null, bytes, role };
}

function knownEncoding(label: string): string {
  const encoding = standardName(label);
  if (encoding) return encoding;
  throw new Fault(`The encoding ${quote(label)} is not known. Set csv.encoding to one such as "windows-1252".`, {
    place: { file: 'config', path: ['csv', 'encoding'] },
    fixes: ENCODING_FIXES,
  });
}

const ENCODING_FIXES: Fix[] = COMMON_ENCODINGS.map(([value, script]) => ({
  title: `Read as ${value} (${script})`,
  edits: [{ path: ['csv', 'encoding'], value }],
}));

/** The file as UTF-8 with no byte order mark, from byte `start` of that text on. */
export async function* textChunks(files: Files, file: TextSource, start = 0): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder(file.encoding, { fatal: true });
  const decode = async (bytes?: Uint8Array) => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw await undecodable(files, file);
    }
  };
  const isUtf8 = file.encoding === 'utf-8';
  let skip = start + (isUtf8 && file.bom ? 3 : 0);
  for await (const bytes of byteChunks(files, file)) {
    const text = await decode(bytes);
    const chunk = isUtf8 ? bytes : toUtf8(text);
    if (chunk.length > skip) yield chunk.subarray(skip);
    skip = Math.max(0, skip - chunk.length);
  }
  await decode();
}

/** Bytes `start` to `end` of that same text, for a UTF-8 file that `textChunks` has passed already. */
export function utf8Chunks(files: Files, file: TextSource, start: number, end: number): AsyncGenerator<Uint8Array> {
  const mark = file.bom ? 3 : 0;
  return byteChunks(files, file, start + mark, end + mark);
}

async function undecodable(files: Files, file: TextSource): Promise<Fault> {
  const decoder = new TextDecoder(file.encoding);
  let [line, last] = [1, ''];
  for await (const bytes of byteChunks(files, file)) {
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
