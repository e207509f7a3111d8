import { sum } from '../../math/vector';
import { Fault, setTo } from '../../problem';
import { LIMITS } from '../../table/limits';
import type { ReadingOptions } from '../../table/reading-options';
import type { FileRecord, TableForm } from '../../table/table';
import { isBlank, lineBreaks } from '../../table/text';
import { countText } from '../../text/wording';
import { likelyDecimal } from '../decimal';
import { checkHeaderLine, headerOf, titlesAndTable, SAMPLE_RECORDS, type Head } from '../top-rows';
import { DELIMITERS, detectDelimiter } from './delimiter';
import { ANY_TRAITS, parserOptions, RecordParser } from './record-parser';
import { withLeadingSpaces } from './records';
import { lacksName, OPEN_QUOTE, shapeOf } from './shape';
import { lineFault, tooLong, type TextFile } from './text-file';
import { fromUtf8, joinedBytes, toUtf8 } from '../../text/utf8';

/** Fewer records do for a wide table. */
const WIDE_SAMPLE = { bytes: 2 ** 17, records: 20 };
const SAMPLE_BYTES = 2 * LIMITS.cellBytes;
/** The sample goes on past its size until it has this many lines, or is as long as a row may be. */
const FEWEST_LINES = 6;
/** The parser looks a few bytes ahead, so it needs them after the last record. */
const LOOK_AHEAD = '\n'.repeat(6);

/** Settles the dialect and the layout from the first lines of `chunks`, the file as UTF-8. The decimal mark may yet change. */
export async function readHead(
  file: TextFile,
  chunks: AsyncIterable<Uint8Array>,
  csv: ReadingOptions,
  like: TableForm | undefined,
): Promise<Head> {
  const { name } = file;
  const { text, isWhole } = await firstText(chunks, (csv.headerLine ?? 0) + 2 * SAMPLE_RECORDS);
  if (/^(?:[^\0]\0){3}|^(?:\0[^\0]){3}/.test(text)) {
    const value = text[0] === '\0' ? 'utf-16be' : 'utf-16le';
    const fix = setTo(`Read as ${value}`, ['csv', 'encoding'], value);
    throw lineFault(file, 1, `has a NUL beside each letter, as UTF-16 does. Set csv.encoding to "${value}".`, [fix]);
  }

  const hint = /^"?sep=(.)"?[,;\t]*(?:[\r\n]|$)/i.exec(text)?.[1];
  const top = csv.headerLine || (hint ? 2 : 1);
  const comments = csv.headerLine ? [] : leadingComments(text.slice(offsetOfLine(text, top)), top);
  const firstLine = top + comments.length;
  const sample = text.slice(offsetOfLine(text, firstLine));
  const recordsBy = (delimiter: string) => firstRecords(sample, delimiter, firstLine, isWhole);
  const inherited = like?.csv.delimiter && sample.includes(like.csv.delimiter) ? like.csv.delimiter : undefined;
  const delimiter =
    csv.delimiter ?? DELIMITERS.find((known) => known === hint) ?? inherited ?? detectDelimiter(sample, recordsBy);
  const records = recordsBy(delimiter);
  checkHeaderLine(name, records, csv);
  if (records.length === 0) throw noRecord(file, sample, delimiter, firstLine, isWhole);

  const { above, headers, body } = titlesAndTable(records, csv, like);
  const first = headers[0] ?? body[0];
  const { header, headerRows } = headerOf(
    headers.map(({ cells, line }) => ({
      cells: withLeadingSpaces(cells, text.slice(offsetOfLine(text, line)), delimiter),
      line,
    })),
  );
  const rows = body.map(({ cells }) => cells);
  const shape = shapeOf(header, rows);
  if (shape.width > LIMITS.columns) throw tooWide(file, first.line, countText(shape.width));
  if (header.some((cell) => toUtf8(cell).length > LIMITS.cellBytes)) throw tooLong(file, first.line, 'cell');

  const breaksIn = (some: FileRecord[]) => sum(some.map(({ cells }) => lineBreaks(cells.join())));
  const last = headers.at(-1);
  const firstDataLine = last ? last.line + 1 + breaksIn([last]) : first.line;
  const dataStart = offsetOfLine(text, firstDataLine);
  // R quotes its row names unless it is told not to.
  const isFromR = text[dataStart] === '"' || like?.layout.rowNames === true;
  const lack = lacksName(shape, rows, isFromR);
  if (lack) throw lineFault(file, first.line, lack);

  const hasCommas = delimiter === ';' && rows.some((cells) => /\d,\d/.test(cells.join(' ')));
  const onTie = like?.dialect.delimiter === delimiter ? like.dialect.decimal : hasCommas ? ',' : '.';
  return {
    dialect: {
      delimiter,
      decimal: csv.decimal ?? likelyDecimal(rows, shape.width, onTie),
      encoding: file.encoding,
      headerLine: headers[0]?.line ?? 0,
    },
    layout: {
      ...shape,
      headerRows,
      bom: file.bom,
      lineEnd: /\r\n|\r|\n/.exec(text)?.[0] ?? '\n',
      firstDataLine,
      recordsAbove: firstDataLine - 1 - breaksIn([...above, ...headers]),
      dataOffset: toUtf8(text.slice(0, dataStart)).length,
    },
    skipped: [...comments, ...above],
  };
}

async function firstText(
  chunks: AsyncIterable<Uint8Array>,
  lines: number,
): Promise<{ text: string; isWhole: boolean }> {
  const taken: Uint8Array[] = [];
  const gathered = (isWhole: boolean) => ({ text: fromUtf8(joinedBytes(taken)), isWhole });
  let [bytes, breaks] = [0, 0];
  for await (const chunk of chunks) {
    if (bytes > (breaks < FEWEST_LINES ? LIMITS.rowBytes : SAMPLE_BYTES) || breaks > lines) return gathered(false);
    taken.push(chunk);
    bytes += chunk.length;
    breaks += fromUtf8(chunk).split(/[\r\n]+/, lines + 2).length - 1;
  }
  return gathered(true);
}

/** The opening run of # lines, which may outnumber the rows, less its last, which may be the header. */
function leadingComments(text: string, firstLine: number): FileRecord[] {
  const lines = text.match(/#(?:[ \t#].*)?(?:\r\n|\r|\n)(?=#)/gy) ?? [];
  return lines.map((line, i) => ({ cells: [line.trimEnd()], line: firstLine + i }));
}

function offsetOfLine(text: string, line: number): number {
  const lineEnd = /\r\n|\r|\n/g;
  for (let at = 1; at < line; at++) if (!lineEnd.test(text)) return text.length;
  return lineEnd.lastIndex;
}

/** The first records that are whole. Only the last cell of a cut text can be open, so the parser's errors do not matter. */
function firstRecords(text: string, delimiter: string, firstLine: number, isWhole: boolean): FileRecord[] {
  const records: FileRecord[] = [];
  const parser = new RecordParser(parserOptions(delimiter, ANY_TRAITS), firstLine, (record) => records.push(record));
  const bytes = toUtf8(isWhole ? `${text}${LOOK_AHEAD}` : text);
  const wanted = (at: number) => (at < WIDE_SAMPLE.bytes ? SAMPLE_RECORDS : WIDE_SAMPLE.records);
  for (let at = 0; at < bytes.length && records.length < wanted(at); at += 2 ** 13) {
    parser.feed(bytes.subarray(at, at + 2 ** 13));
  }
  return records.slice(0, SAMPLE_RECORDS);
}

function noRecord(file: TextFile, text: string, delimiter: string, firstLine: number, isWhole: boolean): Fault {
  const cells = text.split(delimiter, LIMITS.columns + 1);
  if (isBlank(text.replaceAll(delimiter, '').replaceAll('""', ''))) {
    return new Fault(`${file.name} is empty${isWhole ? '' : ' at the start'}. Export or save it again.`);
  }
  if (isWhole) {
    const parser = new RecordParser(parserOptions(delimiter, ANY_TRAITS), firstLine, () => {});
    parser.write(`${text}${LOOK_AHEAD}`);
    return lineFault(file, parser.cellLine, OPEN_QUOTE);
  }
  const line = firstLine + lineBreaks(/^\s*/.exec(text)?.[0] ?? '');
  return cells.length > LIMITS.columns
    ? tooWide(file, line, `over ${countText(LIMITS.columns)}`)
    : tooLong(file, line, 'cell');
}

function tooWide(file: TextFile, line: number, count: string): Fault {
  return lineFault(
    file,
    line,
    `has ${count} columns, and the limit is ${countText(LIMITS.columns)}. Keep fewer columns.`,
  );
}
