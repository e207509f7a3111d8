// Workbooks written by hand, for what no library would write.
import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import fs from 'node:fs';

/** One of the files that test/fixtures/formats/make.py writes. */
export const fixture = (name) => fs.readFileSync(new URL(`../../fixtures/formats/${name}`, import.meta.url));

export async function zipOf(parts, options = {}) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, zip64: false, ...options });
  for (const [path, text] of Object.entries(parts)) await writer.add(path, new TextReader(text));
  return Buffer.from(await writer.close());
}

/** A cell is a number, a text, its own XML, or null for none. */
function cellXml(cell) {
  if (typeof cell === 'number') return `<c><v>${cell}</v></c>`;
  return cell === null ? '<c/>' : cell.startsWith('<') ? cell : `<c t="inlineStr"><is><t>${cell}</t></is></c>`;
}

/** `sheets` holds rows by name. Style i + 1 has `formats[i]`, a code or a built-in id. */
export function workbookOf(sheets, { formats = [], strings = [], properties = '', merged = [], ...zipOptions } = {}) {
  const names = Object.keys(sheets);
  const each = (items, xml) => items.map(xml).join('');
  const link = (id, kind, target) => `<Relationship Id="${id}" Type="relationships/${kind}" Target="${target}"/>`;
  const idOf = (format, i) => (typeof format === 'number' ? format : 164 + i);
  const codeOf = (format, i) =>
    typeof format === 'number' ? '' : `<numFmt numFmtId="${164 + i}" formatCode='${format}'/>`;
  const sheetXml = (rows) =>
    `<worksheet><sheetData>${each(rows, (row) => `<row>${each(row, cellXml)}</row>`)}</sheetData>${each(merged, (range) => `<mergeCell ref="${range}"/>`)}</worksheet>`;
  const links = each(names, (_, i) => link(`s${i}`, 'worksheet', `sheet${i}.xml`));
  const tabs = each(names, (name, i) => `<sheet name="${name}" r:id="s${i}"/>`);
  const styles = each(formats, (format, i) => `<xf numFmtId="${idOf(format, i)}"/>`);
  const parts = {
    'xl/workbook.xml': `<workbook><workbookPr ${properties}/><sheets>${tabs}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${links}${link('a', 'styles', 'styles.xml')}${link('b', 'sharedStrings', '/xl/strings.xml')}</Relationships>`,
    'xl/styles.xml': `<styleSheet><numFmts>${each(formats, codeOf)}</numFmts><cellXfs><xf/>${styles}</cellXfs></styleSheet>`,
    'xl/strings.xml': `<sst>${each(strings, (xml) => `<si>${xml}</si>`)}</sst>`,
    ...Object.fromEntries(names.map((name, i) => [`xl/sheet${i}.xml`, sheetXml(sheets[name])])),
  };
  return zipOf(parts, zipOptions);
}
