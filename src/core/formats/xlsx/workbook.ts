// The parts of a workbook that its sheets share.
import { Fault } from '../../problem';
import { LIMITS, megabytes } from '../../table/limits';
import { BYTES_A_TEXT } from '../../table/store';
import type { Checkpoint } from '../../task-context';
import type { BinaryFile } from '../binary-file';
import { openArchive, type ZipEntry } from './archive';
import { numberFormat, type DateSystem, type NumberFormat } from './number-formats';
import { parsing, RichText, unescaped, withControls, type XmlHandlers } from './xml';

export interface Sheet {
  name: string;
  isHidden: boolean;
  part: ZipEntry;
}

export interface Workbook {
  /** In the order of their tabs, without charts. */
  sheets: Sheet[];
  strings: string[];
  /** By a cell's style. */
  formats: NumberFormat[];
}

/** Sixteen times as many as Excel allows styles. */
const MOST_ITEMS = 2 ** 20;

/** `poll` is called often, and throws to cancel. */
export async function openWorkbook(file: BinaryFile, poll: Checkpoint = () => {}): Promise<Workbook> {
  const partAt = await openArchive(file);
  const parse = async (path: string | undefined, handlers: XmlHandlers) => {
    const part = path && partAt(path);
    if (!part) return;
    for await (const done of parsing(part, handlers)) poll(done);
  };
  const add = <T>(list: T[], item: T) => {
    if (list.push(item) > MOST_ITEMS) throw new Error('it lists more parts or styles than a workbook can have');
  };

  async function linksOf(path: string) {
    const folder = path.replace(/[^/]*$/, '');
    const links: { id?: string; kind?: string; path: string }[] = [];
    await parse(`${folder}_rels/${path.slice(folder.length)}.rels`, {
      open(name, attributes) {
        if (name !== 'Relationship') return;
        const { Id, Type, Target = '' } = attributes();
        const target = decodeURI(new URL(unescaped(Target), `file:///${folder}`).pathname.slice(1));
        add(links, { id: Id, kind: Type?.split('/').at(-1), path: target });
      },
    });
    return links;
  }

  const main = (await linksOf('')).find(({ kind }) => kind === 'officeDocument')?.path ?? 'xl/workbook.xml';
  if (!/workbook[^/]*\.xml$/i.test(main) || !partAt(main)) {
    const what = 'is a zip archive, but no .xlsx workbook. It may be .xlsb or .ods under another name';
    throw new Fault(`${file.name} ${what}: save it as .xlsx or CSV.`);
  }
  const links = await linksOf(main);
  const pathOf = (kind: string) => links.find((link) => link.kind === kind)?.path;
  const sheetPaths = new Map(links.filter(({ kind }) => kind === 'worksheet').map(({ id, path }) => [id, path]));

  const sheets: Sheet[] = [];
  let system: DateSystem = 1900;
  await parse(main, {
    open(element, attributes) {
      const { name = '', state = 'visible', date1904, ...rest } = attributes();
      if (element === 'workbookPr' && (date1904 === '1' || date1904 === 'true')) system = 1904;
      const path = element === 'sheet' && sheetPaths.get(rest[Object.keys(rest).find((key) => key.endsWith(':id'))!]);
      if (!path) return;
      const part = partAt(path);
      if (!part) throw new Error(`it lacks ${path}`);
      add(sheets, { name: withControls(unescaped(name)), isHidden: state !== 'visible', part });
    },
  });

  const codes = new Map<number, string>();
  const styles: number[] = [];
  // Named styles and conditional formats hold elements of the same names.
  let list = '';
  await parse(pathOf('styles'), {
    open(name, attributes) {
      const { numFmtId = 0, formatCode = '' } = attributes();
      if (name === 'numFmts' || name === 'cellXfs') list = name;
      else if (name === 'numFmt' && list === 'numFmts') codes.set(Number(numFmtId), unescaped(formatCode));
      else if (name === 'xf' && list === 'cellXfs') add(styles, Number(numFmtId));
    },
    close: (name) => (list = name === list ? '' : list),
  });
  const formats = new Map([...new Set(styles)].map((id) => [id, numberFormat(id, codes.get(id), system)]));

  const strings: string[] = [];
  const rich = new RichText();
  await parse(pathOf('sharedStrings'), {
    open() {},
    close(name, text) {
      if (name !== 'si') return rich.close(name, text);
      if (strings.push(rich.take()) * BYTES_A_TEXT <= LIMITS.textBytes) return;
      throw new Fault(`The distinct texts of ${file.name} would take over ${megabytes(LIMITS.textBytes)}. Keep fewer.`);
    },
  });
  return { sheets, strings, formats: styles.map((id) => formats.get(id)!) };
}
