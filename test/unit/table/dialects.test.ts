import { describe, expect, test } from 'vitest';
import { codesOf, contentOf, csvOf, noteOf, problemOf, read, saved, tableOf, unsaved, writtenCells } from './tables';

const HEADER = 'town,rain,sales,y';
const ROWS = ['Nîmes,1.5,1200,no', 'Bern,0.435,980,yes', 'Nîmes,12,15300,no', 'Bern,7.25,2050,yes'];
const CLEAN = [HEADER, ...ROWS];
const CONTENT = [
  ['town', ['Nîmes', 'Bern', 'Nîmes', 'Bern']],
  ['rain', [1.5, 0.435, 12, 7.25]],
  ['sales', [1200, 980, 15300, 2050]],
  ['y', ['no', 'yes', 'no', 'yes']],
];
const text = (lines, end = '\n') => lines.join(end) + end;
const by = (delimiter) => CLEAN.map((line) => line.replaceAll(',', delimiter));
const european = by(';').map((line) => line.replaceAll('.', ','));
const sales = (lines, write) => lines.map((line) => line.replace(/(\d+)(?=[,;](no|yes))/, (digits) => write(digits)));
const grouped = (digits, mark) => digits.replace(/\B(?=\d{3}$)/, mark);

describe('one table, however it is saved', () => {
  test.each([
    ['tabs', text(by('\t'))],
    ['pipes', text(by('|'))],
    ['semicolons', text(by(';'))],
    ['decimal commas', text(european, '\r\n')],
    ['sep=', text(['sep=;', ...european])],
    ['CR', text(CLEAN, '\r')],
    ['CR CR LF', text(CLEAN, '\r\r\n')],
    ['mixed line ends', CLEAN.map((line, i) => line + ['\r\n', '\n', '\r'][i % 3]).join('')],
    ['no last line end', CLEAN.join('\n')],
    ['Ctrl-Z at the end', `${text(CLEAN)}\x1a`],
    ['empty rows', text(['', HEADER, '  ', ROWS[0], ',,,', ...ROWS.slice(1), ',', ''])],
    ['a padded title', text(['Survey,,,', 'Rows,4,,', ',,,', ...CLEAN])],
    ['a title with commas', text(['Rain, sales, 2024', 'Bern, Nîmes', ...european])],
    ['comments', text([...Array(300).fill('# a "note, unclosed'), '# one,as,wide,too', ...CLEAN])],
    ['group names above the header', text(['place,measures,measures,outcome', ...CLEAN])],
    ['a comma ends the header', text([`${HEADER},`, ...ROWS])],
    ['a comma ends each row', text([HEADER, ...ROWS.map((row) => `${row},`)])],
    ['a comma ends some rows', text([HEADER, ...ROWS.map((row, i) => (i % 2 ? `${row},` : row))])],
    ["a spreadsheet's every column", text(CLEAN.map((line) => line + ','.repeat(16_380)))],
    ['spaces', text(by(' , '))],
    ['spaces around quotes', text(by('" , "').map((line) => `"${line}"`))],
    ['thousands commas', text(sales(CLEAN, (digits) => `"${grouped(digits, ',')}"`))],
    ['thousands points', text(sales(european, (digits) => grouped(digits, '.')))],
    ['thousands spaces and euros', text(sales(european, (digits) => `${grouped(digits, '\u202f')},00\u00a0€`))],
    ['dollars', text(sales(CLEAN, (digits) => `"$${grouped(digits, ',')}.00"`))],
    ['exponents', text(sales(CLEAN, (digits) => Number(digits).toExponential()))],
    ['decomposed accents', text(CLEAN).replace('î', 'i\u0302')],
    ['a byte order mark', Buffer.from(`\ufeff${text(CLEAN)}`)],
    ['UTF-16', Buffer.from(`\ufeff${text(by('\t'), '\r\n')}`, 'utf16le')],
    ['UTF-16, big end first', Buffer.from(`\ufeff${text(CLEAN)}`, 'utf16le').swap16()],
  ])('%s', async (_, content) => {
    expect(contentOf(await read(content))).toEqual(CONTENT);
  });
});

describe('encodings', () => {
  const latin = Buffer.from(text(CLEAN), 'latin1');

  test('come from the mark, else the config, else the editor', async () => {
    const as = async (source, csv) => contentOf(await tableOf(source, csv));
    expect(await as({ ...saved(latin), encoding: 'windows1252' }, {})).toEqual(CONTENT);
    expect(await as({ ...saved(latin), encoding: 'utf8' }, { encoding: 'cp1252' })).toEqual(CONTENT);
    expect(await as(saved(`\ufeff${text(CLEAN)}`), { encoding: 'shift_jis' })).toEqual(CONTENT);
  });

  test.each([
    ['utf8bom', 'utf-8'],
    ['iso885916', 'iso-8859-16'],
    ['shiftjis', 'shift_jis'],
    ['euckr', 'euc-kr'],
    ['koi8r', 'koi8-r'],
    ['cp950', 'big5'],
    ['macroman', 'macintosh'],
  ])("the editor's %s is %s", async (encoding, name) => {
    expect((await tableOf({ ...saved('x,y\n1,a\n'), encoding })).dialect.encoding).toBe(name);
  });

  test('are never guessed', async () => {
    const { message, place, fixes } = await problemOf(read(latin));
    expect(message).toMatch(/line 2 is not UTF-8.*csv\.encoding/);
    expect(place).toEqual({ file: 'data', line: 2 });
    expect(fixes[0].edits).toEqual([{ path: ['csv', 'encoding'], value: 'windows-1252' }]);
  });

  test('give the line of a late bad byte', async () => {
    const bytes = Buffer.from(`x,y\r\n${'1,a\r\n'.repeat(100_000)}2,é\r\n`, 'latin1');
    expect((await problemOf(read(bytes))).place.line).toBe(100_002);
  });
});

describe('headers', () => {
  const namesIn = async (content, csv?) => (await read(content, csv)).columns.map(({ name }) => name);

  test.each([
    ['blank and repeated names', 'x,,x,x.1,y\n1,2,3,4,a\n5,6,7,8,b\n', ['x', 'V2', 'x.2', 'x.1', 'y']],
    ["R's row names", 'x,y\n"1",5.5,a\n"2",6.5,b\n', ['V1', 'x', 'y']],
    ["pandas's index", ',x,y\n0,5.5,a\n1,6.5,b\n', ['V1', 'x', 'y']],
    ['a blank name above text', ',x,y\nAl,u,a\nBo,v,b\nCy,u,a\nDi,v,b\n', ['V1', 'x', 'y']],
    ['years', 'id,2019,2020,y\np,1,2,a\nq,3,4,b\nr,5,6,a\ns,7,8,b\n', ['id', '2019', '2020', 'y']],
    ['numbered columns', '0,1,2\n5.5,6.5,1\n7.5,8.5,0\n', ['0', '1', '2']],
    ['a name that is also a label', 'x,y\n1,y\n2,n\n3,y\n4,n\n', ['x', 'y']],
    ['only text', 'cap,y\nred,a\ntan,b\nred,a\ntan,b\n', ['cap', 'y']],
    ['a name that starts with #', '#,x,y\n1,5.5,a\n2,6.5,b\n', ['#', 'x', 'y']],
    ['none, above numbers', '1.5,2,0\n2.5,3,1\n3.5,4,0\n', ['V1', 'V2', 'V3']],
    ['none, and a rare class first', '5,2,8,b\n4,1,9,a\n6,3,7,a\n5,2,8,a\n', ['V1', 'V2', 'V3', 'V4']],
    ['none, above text', 'red,a\ntan,b\nred,a\ntan,b\nred,b\n', ['V1', 'V2']],
  ])('%s', async (_, content, names) => {
    expect(await namesIn(content)).toEqual(names);
  });

  test('a first row with gaps is kept when there is no header', async () => {
    const table = await read('1.5,,7,a\n2.5,3,8,b\n3.5,4,9,a\n4.5,5,6,b\n');
    expect(table.rows).toBe(4);
    expect(noteOf(table, 'no-header').message).toContain('V1');
  });

  test('the config overrides the choice', async () => {
    expect(await namesIn('1,2\n3,4\n5,6\n', { headerLine: 2 })).toEqual(['3', '4']);
    expect(await namesIn('x,y\n3,4\n', { headerLine: 0 })).toEqual(['V1', 'V2']);
    expect(await namesIn('a;b,c\n1;2,3\n', { delimiter: ',' })).toEqual(['a;b', 'c']);
    expect((await problemOf(read('x,y\n1,2\n', { headerLine: 9 }))).place.path).toEqual(['csv', 'headerLine']);
  });

  test('lists within cells do not pass for the delimiter', async () => {
    expect(await namesIn('tags,y\nu|v,a\nv|w,b\nu|w,a\n')).toEqual(['tags', 'y']);
  });
});

describe('the decimal mark', () => {
  test('is settled by a number far down the file', async () => {
    const table = await read(`x;y\n${'7;a\n'.repeat(5000)}0,435;b\n`);
    expect([table.dialect.decimal, table.columns[0].numbers.at(-1)]).toEqual([',', 0.435]);
  });

  test('is questioned when no number settles it', async () => {
    const doubtful = 'x;y\n1,234;a\n950;b\n';
    expect(noteOf(await read(doubtful), 'decimal-mark').message).toContain(
      '"1,234" was read as 1.234, but may be 1234',
    );
    const settled = await read(doubtful, { decimal: '.' });
    expect([contentOf(settled)[0][1], codesOf(settled)]).toEqual([[1234, 950], []]);
    expect(codesOf(await read('x,y\n1.234,a\n950,b\n'))).toEqual([]);
  });

  test('is questioned between tabs only where a whole number stands beside the three decimals', async () => {
    expect(codesOf(await read('x\ty\n8.230\ta\n950\tb\n'))).toEqual(['decimal-mark']);
    expect(codesOf(await read('x\ty\n8.230\ta\n950.000\tb\n'))).toEqual([]);
  });

  const twelve = (delimiter, ...cells) =>
    text([
      cells.map((_, j) => `x${j}`).join(delimiter),
      ...Array.from({ length: 12 }, (_, i) => cells.map((cell) => cell.replace('#', i + 1)).join(delimiter)),
    ]);

  test.each([
    ['a comma between tabs', twelve('\t', '#,5 mm', '7'), ','],
    ['a point, beside a list', twelve(';', '#.5 mm', 'rooms 1,2'), '.'],
    ['a comma, beside a number of two readings', twelve('\t', '#,5 mm', '#,250'), ','],
  ])('is settled by numbers with a unit: %s', async (_, content, decimal) => {
    const table = await read(content);
    expect([table.dialect.decimal, contentOf(table)[0][1][0], codesOf(table)]).toEqual([decimal, 1.5, []]);
  });

  test('is not settled by a few labels that look like such numbers', async () => {
    expect((await read(twelve('\t', '1,6L', '2,0L', '#.250'))).dialect.decimal).toBe('.');
  });

  test('is questioned when numbers with a unit have two readings', async () => {
    expect(noteOf(await read(twelve(';', '#,250 kg', 'a')), 'decimal-mark')).toMatchObject({
      message: expect.stringContaining('"1,250" was read as 1.25, but may be 1250'),
      place: { line: 2 },
    });
  });
});

describe('rows', () => {
  const awkward = 'Title\r\nx,y\r\n"two\r\nlines",a\r\n\r\n5" pipe,b\r\n,\r\n"say ""hi""",a';

  test('keep their lines, and can be streamed again as written', async () => {
    const table = await read(awkward);
    const records = await writtenCells(unsaved(awkward), table);
    expect([...table.lines]).toEqual([3, 6, 8]);
    expect(records).toEqual([
      ['two\r\nlines', 'a'],
      ['5" pipe', 'b'],
      ['say "hi"', 'a'],
    ]);
  });

  const withLine = (changes) =>
    csvOf(30, { tag: () => 'u', x: (i) => i / 2 })
      .split('\n')
      .map((line, i) => changes[i + 1] ?? line)
      .join('\n');

  test.each([
    ['an empty file', '\n \n', /is empty/],
    ['only a header', 'x,y\n', /no data rows/],
    ['a long row', withLine({ 9: 'u,1,a,9' }), /line 9 has 4 cells, but the header has 3/],
    ['a shifted row that ends empty', withLine({ 9: 'u,1,5,' }), /line 9 has 4 cells/],
    ['a short row', withLine({ 2: 'u,1' }), /line 2 has 2 cells, but the header has 3/],
    ['an open quote', withLine({ 7: '"u,1,a' }), /line 7 opens a quote/],
    ['an open quote that meets a later one', withLine({ 7: '"u,1,a', 12: '"u",1,a' }), /line 7 opens a quote/],
    ['an open quote after a cell of three lines', withLine({ 7: '"u\r\nv\nw",1,"a' }), /line 9 opens a quote/],
    ['the same, meeting a later quote', withLine({ 7: '"u\nv",1,"a', 12: '"u",1,a' }), /line 8 opens a quote/],
    ['an open quote in a header of two lines', 'sep=,\n"x\ncm","y\n1,a\n', /line 3 opens a quote/],
    ['ditto marks', withLine({ 7: '",1,a', 8: '",2,b' }), /line 7 opens a quote/],
    ['a workbook', Buffer.from('PK\x03\x04rest'), /workbook/],
    ['UTF-16 with no mark', Buffer.from('xs,y\n1,a\n', 'utf16le'), /csv.encoding to "utf-16le"/],
  ])('%s is refused', async (_, content, pattern) => {
    expect((await problemOf(read(content))).message).toMatch(pattern);
  });
});
