import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolvePlan } from '../../../src/core/plan/resolve';
import { Fault } from '../../../src/core/problem';
import { outlineOf } from '../../../src/core/table/describe';
import { configOf, contentOf, read } from './tables';

const label = fc.constantFrom('red', 'Été', 'a,b', 'c;d', 'e|f', 'g\th', 'say "no"', 'two\nlines', '__proto__', '雨');
// Four decimals, so that no number can be read in two ways.
const amount = fc.integer({ min: -99_999_999, max: 99_999_999 }).map((n) => Number((n / 1e4).toFixed(4)));
const rows = fc.array(fc.tuple(label, amount, fc.option(amount), fc.constantFrom('no', 'yes')), {
  minLength: 4,
  maxLength: 25,
});
const dialect = fc.record({
  delimiter: fc.constantFrom(',', ';', '|', '\t'),
  decimal: fc.constantFrom('.', ','),
  end: fc.constantFrom('\n', '\r\n', '\r'),
  thousands: fc.boolean(),
  quoted: fc.boolean(),
  missing: fc.constantFrom('', 'NA', 'n/a', '?'),
  title: fc.constantFrom('', 'Report\n', '# made by a script\n\n'),
  encoding: fc.constantFrom('utf8', 'utf8 with a mark', 'utf16le'),
});

test('a table written in any dialect reads back the same', async () => {
  const names = ['kind', 'size', 'gap', 'y'];
  const property = fc.asyncProperty(rows, dialect, async (table, { delimiter, decimal, end, quoted, ...style }) => {
    const write = (cell) => {
      if (typeof cell !== 'number') return cell ?? style.missing;
      const [whole, fraction] = cell.toFixed(4).split('.');
      return (
        (style.thousands ? whole.replace(/\B(?=\d{3}$)/, decimal === '.' ? ',' : '.') : whole) + decimal + fraction
      );
    };
    const options = { delimiter, record_delimiter: end, quoted, quoted_match: /\n/ };
    const text = style.title + stringify([names, ...table.map((row) => row.map(write))], options);
    const mark = style.encoding === 'utf8' ? '' : '\ufeff';
    const result = await read(Buffer.from(mark + text, style.encoding === 'utf16le' ? 'utf16le' : 'utf8'));

    expect(contentOf(result)).toEqual(names.map((name, j) => [name, table.map((row) => row[j])]));
    const first = style.title.split('\n').length + 1;
    const broken = (i) => table.slice(0, i).filter(([kind]) => kind.includes('\n')).length;
    expect([...result.lines]).toEqual(table.map((_, i) => first + i + broken(i)));
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('any text gives a plan or one of our own messages', async () => {
  const piece = fc.constantFrom(
    ...',,;\t|""\n\n\n\r #\0',
    'y',
    'a',
    'b',
    '1',
    '2.5',
    '0,5',
    'NA',
    'sep=;',
    '\ufeff',
    '$',
  );
  const cell = fc.constantFrom('', 'a', 'A', 'b', 'y', '1', '2', '007', '2.5', 'NA', '5%', '2024-01-02');
  const grid = fc.array(fc.array(cell, { minLength: 3, maxLength: 3 }), { size: 'medium' });
  const content = fc.oneof(
    fc.string({ unit: piece, size: 'medium' }),
    fc.string({ unit: 'binary' }),
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    grid.map((lines) => ['x,z,y', ...lines].join('\n')),
  );
  const settings = fc.constantFrom(
    {},
    { missing: 'drop' },
    { numeric: ['x'] },
    { validation: { method: 'groups', column: 'z' } },
  );
  const property = fc.asyncProperty(content, settings, async (text, setting) => {
    try {
      const table = await read(text);
      expect(outlineOf(table).columns).toHaveLength(table.columns.length);
      const plan = resolvePlan(configOf({ response: table.columns.at(-1).name, ...setting }), table);
      expect(Array.from(plan.rows, (row) => plan.classes[plan.y[row]])).not.toContain(undefined);
      expect(plan.notes.map(({ message }) => message).join()).not.toMatch(/undefined|NaN/);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      expect(error.message).not.toMatch(/undefined|NaN/);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
