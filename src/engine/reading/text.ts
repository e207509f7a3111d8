import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { asDamage, refuseUnpacked, type BinaryFile } from '../../core/formats/binary-file';
import { COMMON_ENCODINGS, standardName } from '../../core/formats/csv/encodings';
import { lineFault, type TextFile } from '../../core/formats/csv/text-file';
import { fromUtf8, toUtf8 } from '../../core/text/utf8';
import { contentKindOf, SIGNATURE_BYTES } from '../../core/formats/signatures';
import { gunzipped } from '../../core/formats/streams';
import { Fault, type Fix } from '../../core/problem';
import { isTextFile } from '../../core/table/file-kind';
import { lineBreaks } from '../../core/table/text';
import { quote } from '../../core/text/wording';
import type { Source } from '../../protocol/calls';
import type { Files } from '../ports/platform';
import { byteChunks } from '../ports/sources';
import { openFile } from './open-file';

/** A source whose encoding is settled. Plain data, which a thread can take. */
export interface TextSource extends Source, TextFile {
  encoding: string;
  /** Once unpacked. */
  bytes: number;
}

/** Only in plain UTF-8 can a thread seek to a place in the text. */
export const canSeek = ({ encoding, name }: TextSource) => encoding === 'utf-8' && isTextFile(name);

/** The file's bytes, unpacked if it is packed. */
async function* unpacked(files: Files, source: Source): AsyncGenerator<Uint8Array> {
  const name = files.name(source.path);
  if (isTextFile(name)) return yield* byteChunks(files, source);
  try {
    yield* gunzipped(byteChunks(files, source));
  } catch (error) {
    throw asDamage(name, error);
  }
}

/** The size that a gzip file records may be untrue, so its bytes are counted, and none but the first are kept. */
async function measured(files: Files, source: Source, file: BinaryFile, poll: () => void) {
  if (isTextFile(file.name)) return { bytes: file.size, start: await file.bytes(0, SIGNATURE_BYTES) };
  let bytes = 0;
  let start: Uint8Array | undefined;
  for await (const chunk of unpacked(files, source)) {
    start ??= chunk;
    refuseUnpacked(file, (bytes += chunk.length));
    poll();
  }
  start ??= new Uint8Array();
  if (contentKindOf(start) !== 'text' || fromUtf8(start.subarray(257, 262)) === 'ustar') {
    throw new Fault(`${file.name} holds an archive, a workbook or a Parquet file, not text. Unpack it first.`);
  }
  return { bytes, start };
}

/** `poll` is called often, and throws to cancel. */
export async function openText(
  files: Files,
  source: Source,
  named: string | undefined,
  role: TextFile['role'],
  poll: () => void = () => {},
): Promise<TextSource> {
  const file = await openFile(files, source);
  const { bytes, start } = await measured(files, source, file, poll);
  const marked = getBOMEncoding(start);
  const encoding = marked ?? (source.text === undefined ? knownEncoding(named ?? source.encoding ?? 'utf-8') : 'utf-8');
  return { ...source, name: file.name, encoding, bom: marked !== null, bytes, role };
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
  for await (const bytes of unpacked(files, file)) {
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
  for await (const bytes of unpacked(files, file)) {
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
