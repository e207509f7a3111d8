// A file's first bytes must agree with its name.
import { Fault } from '../problem';
import { fileKindOf, tableStem, type FileKind } from '../table/file-kind';

type Content = FileKind | 'compound' | 'archive' | 'markup';

const SIGNATURES: [Content, RegExp][] = [
  ['workbook', /^504b(0304|0506)/],
  ['gzip', /^1f8b08/],
  // PAR1, or PARE if its footer is encrypted. A header such as PAR1,PAR2 goes on with a delimiter or more of a name.
  ['parquet', /^504152(31|45)(?!09|0a|0d|[2-7]|$)|^50415245(?=....0000)/],
  // The container of .xls, which also wraps any workbook that has a password.
  ['compound', /^d0cf11e0/],
  // bzip2, xz, zstd, 7z and rar.
  ['archive', /^(425a683.314159|fd377a585a00|28b52ffd|377abcaf|526172211a07)/],
  // <html, <table, <!doc in either case, or <?xml: what many sites send under the name of a workbook.
  ['markup', /^(efbbbf)?3c([46]8[57]4[46]d[46]c|[57]4[46]1[46]2[46]c[46]5(20|3e)|21[46]4[46]f[46]3|3f786d6c)/],
];

export const SIGNATURE_BYTES = 8;

export function contentKindOf(start: Uint8Array): Content {
  const hex = Array.from(start.subarray(0, SIGNATURE_BYTES), (byte) => byte.toString(16).padStart(2, '0')).join('');
  return SIGNATURES.find(([, pattern]) => pattern.test(hex))?.[0] ?? 'text';
}

const NOUNS = { text: 'text', gzip: 'a gzip file', workbook: 'an Excel workbook', parquet: 'a Parquet file' };

export function checkSignature(file: string, start: Uint8Array): void {
  const [named, found] = [fileKindOf(file), contentKindOf(start)];
  if (named === found) return;
  if (start.length === 0) throw new Fault(`${file} is empty. Export or save it again.`);
  const stem = tableStem(file);
  const remove = 'remove its password or sensitivity label';
  const advice = {
    compound:
      named === 'workbook'
        ? `is encrypted, or is an old .xls workbook under a new name. In Excel, ${remove}, and save it as .xlsx.`
        : 'is an old Excel workbook (.xls), which cannot be read. In Excel, save it as .xlsx or CSV.',
    archive: `is an archive, not ${NOUNS[named]}. Unpack it first.`,
    markup: 'is a web page or XML under another name. Open it in Excel, and save it as .xlsx or CSV.',
    workbook: /\.(xlsb|ods|numbers)$/i.test(file)
      ? 'is a kind of workbook that cannot be read. Save it as .xlsx or CSV.'
      : `is a workbook or a zip archive, not ${NOUNS[named]}. Rename it to ${stem}.xlsx, or unpack it.`,
    gzip: `is a gzip file, not ${NOUNS[named]}. Rename it to ${stem}.csv.gz, or unpack it.`,
    parquet: `is a Parquet file, not ${NOUNS[named]}. Rename it to ${stem}.parquet.`,
    text: `does not start as ${NOUNS[named]} does. If it is text, rename it to ${stem}.csv. If not, it is damaged: save it again.`,
  };
  throw new Fault(`${file} ${advice[found]}`);
}
