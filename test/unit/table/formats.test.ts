import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { storeColumns } from '../../../src/core/formats/parquet/columns';
import { format } from '../../../src/core/formats/parquet/parquet';
import { resolvePlan } from '../../../src/core/plan/resolve';
import { Fault } from '../../../src/core/problem';
import { copyEnding, isTableName, tableStem } from '../../../src/core/table/file-kind';
import { profileOf } from '../../../src/core/table/profile';
import { rowDetail } from '../../../src/core/table/row-detail';
import { silentContext } from '../../../src/core/task-context';
import { readTable } from '../../../src/engine/reading/read-table';
import { reader } from '../platform/current';
import { configOf, contentOf, noteOf, problemOf, read, saved, tableOf, writtenCells } from './tables';
import { fixture, workbookOf, zipOf } from './workbooks';

const opened = (name, content = fixture(name), sheet?) => tableOf({ ...saved(content, name), sheet });
const messageOf = async (...file) => (await problemOf(opened(...file))).message;
const reasonsOf = (table) =>
  Object.fromEntries(table.columns.map((cells) => [cells.name, profileOf(table, cells).leftOut()]));

/** Each column's cells as a scored copy would have them. */
async function written(name, content = fixture(name)) {
  const source = saved(content, name);
  const table = await tableOf(source);
  const records = await writtenCells(source, table);
  return Object.fromEntries(table.columns.map(({ name }, j) => [name, records.map((cells) => cells[j])]));
}

const penguins = fs.readFileSync('test/data/penguins.csv', 'utf8').replace(/,[^,\n]*$/gm, '');

test.each([
  ['penguins.xlsx', fixture('penguins.xlsx')],
  ['penguins.parquet', fixture('penguins.parquet')],
  ['penguins.csv.gz', gzipSync(penguins)],
  ['PENGUINS.TSV.GZ', gzipSync(Buffer.from(`\uFEFF${penguins.replaceAll(',', '\t')}`, 'utf16le'))],
])('%s holds what the CSV holds', async (name, content) => {
  expect(contentOf(await opened(name, content))).toEqual(contentOf(await read(penguins)));
});

test('a name tells the stem, and the ending of a copy', () => {
  const names = ['a.b.csv', 'a.tsv.gz', 'a.xlsx', 'a.parquet', 'a.gz'];
  expect(names.map((name) => tableStem(name) + copyEnding(name))).toEqual([
    'a.b.csv',
    'a.tsv',
    'a.csv',
    'a.csv',
    'a.csv',
  ]);
  expect(['A.XLSX', '~$a.xlsx', 'a.tar.gz'].map(isTableName)).toEqual([true, false, false]);
});

describe('a workbook', () => {
  const small = [
    ['x', 'y'],
    [1, 'a'],
    [2, 'b'],
  ];

  test('with a cover, a title, a hidden sheet and cells of every kind gives what its CSV gives', async () => {
    const [book, csv] = [await opened('loans.xlsx'), await opened('loans.csv')];
    expect(contentOf(book)).toEqual(contentOf(csv));
    expect(reasonsOf(book)).toEqual(reasonsOf(csv));
    expect(book.dialect).toMatchObject({ sheet: 'Loans', headerLine: 3 });
    expect(noteOf(book, 'skipped-lines').message).toBe('Skipped 1 row above the table, starting with "Loan book".');
    expect(rowDetail(book, 13).cells).toEqual(rowDetail(csv, 11).cells);
    expect(rowDetail(book, 13).cells[2]).toEqual({ name: 'amount', text: '#DIV/0!' });
  });

  test('with several tables asks which, and takes a name in any case', async () => {
    const { message, fixes } = await problemOf(opened('seasons.xlsx'));
    expect(message).toContain('seasons.xlsx has 3 sheets');
    // They have 120, 114 and 110 rows.
    expect(fixes.map(({ edits }) => edits)).toEqual(
      [2009, 2008, 2007].map((year) => [{ path: ['sheet'], value: `Season ${year}` }]),
    );
    expect((await opened('seasons.xlsx', undefined, 'season 2008')).rows).toBe(114);
    expect(await messageOf('loans.xlsx', undefined, 'Debts')).toContain('has no sheet "Debts". It has "Loans"');
    expect((await opened('loans.xlsx', undefined, 'Lookup')).rows).toBe(2);
  });

  test.each([
    [14, 45382, '2024-03-31'],
    [22, 45382.75, '2024-03-31 18:00:00'],
    ['[$-F800]dddd, mmmm dd', 59, '1900-02-28'],
    ['mm/dd/yy', 43920, '2024-03-31', 'date1904="1"'],
    [20, 0.5, '12:00:00'],
    ['[h]:mm', 1.5, '36:00:00'],
    [9, 0.07, '7%'],
    ['0.0%', 0.123456, '12.3456%'],
    ['0"%"', 7, '7'],
    ['0 "days"', 7, '7'],
    ['[Red]#,##0', 1234.56, '1234.56'],
    ['#,##0.00 [$€-407]', -5.5, '-€5.5'],
    ['00000', 2139, '02139'],
  ])('reads the format %s on %d as %s', async (format, value, text, properties?) => {
    const rows = [['x', 'y'], ...['a', 'b'].map((y) => [`<c s="1"><v>${value}</v></c>`, y])];
    expect((await written('a.xlsx', await workbookOf({ A: rows }, { formats: [format], properties }))).x[0]).toBe(text);
  });

  test('reads shared, rich and escaped text, and the results of formulas', async () => {
    const strings = ['<r><t>bo</t></r><r><t>ld</t></r><rPh><t>guide</t></rPh>', '<t>a&amp;b_x000A_&#x1F427;</t>'];
    const cells = [
      ...['<c t="s"><v>0</v></c>', '<c t="s"><v>1</v></c>', '<c t="str"><f>A1</f><v>x2</v></c>'],
      ...['<c t="b"><v>1</v></c>', '<c t="e"><v>#REF!</v></c>', '<c><f>1+1</f><v>2</v></c>', '<c><f>1+1</f></c>'],
    ];
    const book = await workbookOf({ A: [['x', 'y'], ...cells.map((cell, i) => [cell, i])] }, { strings });
    expect((await written('a.xlsx', book)).x).toEqual(['bold', 'a&b\n🐧', 'x2', 'TRUE', '#REF!', '2', '']);
    expect(noteOf(await opened('a.xlsx', book), 'uncalculated').message).toContain(
      '1 formula with no saved result (row 8)',
    );
  });

  test('keeps stored numbers as they are, beside text with a decimal comma', async () => {
    const book = await workbookOf({
      A: [
        ['x', 'z'],
        [1.234, '2,5'],
        [1234, '1.000,25'],
      ],
    });
    expect(contentOf(await opened('a.xlsx', book))).toEqual([
      ['x', [1.234, 1234]],
      ['z', [2.5, 1000.25]],
    ]);
  });

  const header = ['name', 'a', 'b', 'c', 'y'];
  const people = Array.from({ length: 20 }, (_, i) => [i === 3 ? 'Mean' : `P${i}`, i % 7, i % 5, i % 3, i % 2]);

  test.each([
    ['a total', 0, [['Total', 57, 40, 19, 10]]],
    ['summaries', 0, [['Min', 0, 0, 0, 0], ['Max', 6, 4, 2, 1], [], ['Source: a survey']]],
    ['a second table', 0, [[], ['y', 'rows'], [0, 10], [1, 10]]],
    [
      'a short row and a total',
      1,
      [
        ['Ann', 1],
        ['Total:', '<c><f>SUM(B2:B22)</f></c>'],
      ],
    ],
    ['a person called Max', 1, [['Max', 5, 4, 2, 1]]],
    ['a state called SD', 1, [['SD', 6, 4, 2, 1]]],
    ['a label that occurs above', 1, [['Mean', 6, 4, 2, 1]]],
    ['a full row after an empty one', 1, [[], ['Ann', 6, 4, 2, 1]]],
  ])('that ends with %s has %d more rows', async (_, more, foot) => {
    const book = await workbookOf({ A: [header, ...people, ...foot] });
    expect((await written('a.xlsx', book)).name).toHaveLength(20 + more);
    const { rows, notes } = await opened('a.xlsx', book);
    expect(rows).toBe(20 + more);
    const isCut = foot.filter((row) => row.length > 0).length > more;
    expect(notes.map(({ message }) => message)).toEqual(isCut ? [expect.stringContaining('under the table')] : []);
  });

  test('gives a merged cell to each of its rows', async () => {
    const rows = [
      ['g', 'x', 'y'],
      ['u', 1, 'a'],
      [null, 2, 'b'],
      [],
      [null, 3, 'a'],
      [null, 4, 'b'],
      ['v', 5, 'a'],
      [null, null, 'b'],
    ];
    const book = await workbookOf({ A: rows }, { merged: ['B7:B8', 'A7:A8', 'A2:A5'] });
    expect(await written('a.xlsx', book)).toMatchObject({ g: ['u', 'u', 'u', '', 'v', 'v'], x: [...'123455'] });
    expect(contentOf(await opened('a.xlsx', book))[1]).toEqual(['x', [1, 2, 3, 4, 5, 5]]);
  });

  test('has notes beside its table left out, but not a sparse column of its own', async () => {
    const beside = (i) => [
      null,
      i % 9 ? null : 'x',
      ['Rate', 'Mean'][i] ?? null,
      i === 6 ? 'ask' : i === 15 ? 'why?' : null,
    ];
    const rows = [[...header, null, 'ticked', 'Summary'], ...people.map((row, i) => [...row, ...beside(i)])];
    const { ticked, Summary, V9 } = reasonsOf(await opened('a.xlsx', await workbookOf({ A: rows })));
    expect([ticked, Summary, V9]).toEqual([undefined, 'notes beside the table', 'notes beside the table']);
  });

  test('that is empty, or has a password on its archive, says so', async () => {
    expect(await messageOf('a.xlsx', await workbookOf({ A: [] }))).toContain('a.xlsx is empty');
    expect(await messageOf('a.xlsx', await workbookOf({ A: small }, { password: 'p', zipCrypto: true }))).toContain(
      'is encrypted',
    );
    expect(await messageOf('a.xlsx', await zipOf({ 'content.xml': '<a/>' }))).toContain('no .xlsx workbook');
  });

  test('is held to the size that it declares, and that to the limit', async () => {
    const declaring = async (size) => {
      const book = await workbookOf({ A: small });
      // In the archive's directory, a part's unpacked size lies 22 bytes before its name.
      book.writeUInt32LE(size, book.lastIndexOf('xl/sheet0.xml') - 22);
      return messageOf('a.xlsx', book);
    };
    expect(await declaring(2 ** 30)).toMatch(/unpacks to 1025 MB or more, and the limit is \d+ MB/);
    expect(await declaring(20)).toContain('is damaged');
  });
});

describe('a Parquet file', () => {
  const few = penguins
    .trimEnd()
    .split('\n')
    .filter((_, i) => i === 0 || i % 8 === 1);

  test.each(['none', 'gzip', 'brotli', 'zstd', 'lz4', 'delta'])('packed with %s holds the same', async (name) => {
    const expected = contentOf(await read(few.join('\n'))).filter((_, j) => [0, 2, 6].includes(j));
    expect(contentOf(await opened(`${name}.parquet`))).toEqual(expected);
  });

  test.each([1, 2])('has the cells of its dictionaries, in pages of version %i', async (version) => {
    const cells = (cell) => Array.from({ length: 200 }, (_, i) => String(cell(i)));
    expect(await written(`paged${version}.parquet`)).toEqual({
      always: cells((i) => i % 7),
      gaps: cells((i) => (i % 5 === 0 || (i >= 40 && i < 100) ? '' : (i % 3) - 1.5)),
      words: cells((i) => (i % 9 === 0 ? '' : 'abc'[i % 3])),
      one: cells(() => 4),
      many: cells((i) => i / 4),
    });
  });

  test('has its types respected', async () => {
    expect(await written('types.parquet')).toEqual({
      int8: ['-128', '', '127'],
      uint32: ['4000000000', '', '0'],
      int64: ['9007199254740993', '', '-5'],
      float32: ['5.1', '', ''],
      double: ['0.30000000000000004', '', '-Inf'],
      decimal: ['12.34', '', '-0.05'],
      flag: ['TRUE', '', 'FALSE'],
      text: ['Zoë, "Z"', '', '007'],
      date: ['2024-03-31', '', '1969-12-31'],
      naive: ['2024-03-31 12:30:15.25', '', '1969-12-31 23:59:59'],
      utc: ['2024-03-31 12:30:15.25Z', '', '2024-01-01 00:00:00Z'],
      time: ['12:30:15.25', '', '00:05:00'],
      uuid: ['00000000-0000-0000-0000-000000000001', '', '00000000-0000-0000-0000-0000000000ff'],
      list: ['[1,2]', '', '[]'],
      struct: ['{"a":1,"b":"x"}', '', '{"a":2,"b":null}'],
      bytes: ['', '', ''],
      hash: ['', '', ''],
      last: ['1', '2', '3'],
    });
    expect((await written('zoned.parquet')).paris).toEqual(['2024-03-31 01:30:00+01:00', '2024-03-31 03:30:00+02:00']);
  });

  test('has what no model can use left out, with the reason', async () => {
    expect(reasonsOf(await opened('types.parquet'))).toMatchObject({
      list: 'nested values',
      struct: 'nested values',
      bytes: 'binary data',
    });
    expect(reasonsOf(await opened('filtered.parquet')).__index_level_0__).toBe("pandas' index");
    const loans = await opened('loans.parquet');
    const { message } = await problemOf(() =>
      resolvePlan(configOf({ response: 'repaid', features: ['payments'] }), loans),
    );
    expect(message).toBe('payments holds nested values, which no model can use. Leave it out.');
    expect(rowDetail(loans, 1).cells.at(-1)).toEqual({ name: 'payments', text: '', absence: 'nested values' });
  });
});

describe('a file that cannot be read names the cause', () => {
  const compound = Buffer.from('d0cf11e0a1b11ae100000000', 'hex');
  const [book, parquet, packed] = [fixture('penguins.xlsx'), fixture('penguins.parquet'), gzipSync(penguins)];
  const withEnd = (bytes, end) => Buffer.concat([bytes.subarray(0, -end.length), Buffer.from(end)]);

  test.each([
    ['a.xls', 'is an old Excel workbook (.xls)', compound],
    ['a.xlsx', 'is encrypted', compound],
    ['a.parquet', 'is encrypted', withEnd(parquet, 'PARE')],
    ['a.xlsx', 'is damaged or cut short', book.subarray(0, 9000)],
    ['a.parquet', 'is damaged or cut short', parquet.subarray(0, 3000)],
    ['a.csv.gz', 'is damaged or cut short', packed.subarray(0, 2000)],
    ['a.csv.gz', 'is damaged or cut short', withEnd(packed, 'checksum')],
    ['a.csv.gz', 'holds an archive, a workbook or a Parquet file', gzipSync(book)],
    ['a.csv', 'is a Parquet file, not text. Rename it to a.parquet', parquet],
    ['a.csv', 'is a gzip file', packed],
    ['a.xlsx', 'does not start as an Excel workbook does', Buffer.from(penguins)],
    ['a.xls', 'is a web page or XML', Buffer.from('<table border="1"><tr><td>1,5</td></tr></table>')],
    ['a.xlsx', 'is a web page or XML', Buffer.from('\uFEFF<HTML><body></body></HTML>')],
    ['a.parquet', 'is empty', Buffer.alloc(0)],
  ])('%s %s', async (name, cause, content) => {
    expect(await messageOf(name, content)).toContain(`${name} ${cause}`);
  });

  test.each([
    ['a.csv.gz', 51, Buffer.concat(Array(60).fill(gzipSync('1,a\n'.repeat(2 ** 18))))],
    ['a.parquet', 64, fixture('zeros.parquet')],
  ])('as does %s, which unpacks past the limit', async (name, megabytes, content) => {
    const files = { ...reader.files, isVirtual: () => true };
    const source = saved(content, name);
    const { message } = await problemOf(readTable({ ...reader, files }, source, {}, silentContext()));
    expect(message).toContain(`${name} unpacks to ${megabytes} MB or more, and the limit is 50 MB`);
  });

  test('as does a Parquet file whose parts pass the limit only together', async () => {
    const content = new Uint8Array(fixture('penguins.parquet'));
    // The dictionaries of its four columns of floats take 8 × (164, 80, 55, 94) bytes, or 3,144 together.
    const limit = { bytes: 3000, text: 'that is too much.' };
    const file = { name: 'a.parquet', size: content.length, limit, bytes: async (...span) => content.slice(...span) };
    const silent = () => {};
    const readWith = (change) => {
      const store = (parts) => Promise.all(parts.map((part) => storeColumns(file, change(part), silent)));
      // Only the pages meet the limit, as when a footer understates them.
      return format.table({ ...file, limit: { bytes: Infinity } }, { csv: {}, pool: { leastBytes: 1, store } }, silent);
    };
    const apart = await readWith((part) => ({ ...part, tally: { bytes: new Float64Array(1), own: 0 } }));
    expect(apart.rows).toBe(344);
    expect((await problemOf(readWith((part) => part))).message).toContain('a.parquet unpacks to');
  });

  test.each(['zstd.parquet', 'types.parquet', 'delta.parquet', 'paged2.parquet', 'loans.xlsx'])(
    'whichever byte of %s is changed',
    async (name) => {
      const changes = fc.tuple(fc.nat(fixture(name).length - 1), fc.nat(255));
      for (const [at, byte] of fc.sample(changes, { seed: 1, numRuns: 60 })) {
        const outcome = await opened(name, fixture(name).fill(byte, at, at + 1)).catch((error) => error);
        expect(outcome instanceof Fault || outcome.rows > 0).toBe(true);
      }
    },
  );
});
