import { describe, expect, test } from 'vitest';
import { resolvePlan } from '../../../src/core/plan/resolve';
import { outlineOf } from '../../../src/core/table/describe';
import { REASONS } from '../../../src/core/table/usable';
import { cellsOf, codesOf, configOf, csvOf, noise, noteOf, planOf, problemOf, read } from '../table/tables';

const cycle =
  (...cells) =>
  (i) =>
    cells[i % cells.length];
const withColumn = (cell, settings?, name = 'c') => planOf(csvOf(60, { [name]: cell, x: noise }), settings);

describe('types', () => {
  test('a stray word is missing, and named', async () => {
    const plan = await withColumn((i) => (i === 7 ? 'heavy' : noise(i)));
    expect(plan.features[0]).toMatchObject({ type: 'numeric', missing: 1 });
    expect(noteOf(plan, 'not-a-number')).toMatchObject({
      message: expect.stringContaining('"heavy" in c'),
      place: { line: 9 },
    });
    expect(noteOf(plan, 'imputed').message).toContain('c (1)');
  });

  test.each([
    [49, ['Treat c as a category', 'Leave out c']],
    [50, ['Leave out c']],
  ])('a stray word among %i numbers offers a category only if every level would be kept', async (count, titles) => {
    const plan = await withColumn((i) => (i === 59 ? 'heavy' : ((i * 11) % count) + 0.5));
    expect(noteOf(plan, 'not-a-number').fixes.map(({ title }) => title)).toEqual(titles);
  });

  test('many words make text, with a warning whose fix makes numbers', async () => {
    const cell = (i) => (i % 5 ? noise(i) : '-');
    expect(noteOf(await withColumn(cell), 'mostly-numbers').fixes[0].edits).toEqual([
      { path: ['numeric'], value: ['c'] },
    ]);
    expect((await withColumn(cell, { numeric: ['c'] })).features[0]).toMatchObject({ type: 'numeric', missing: 12 });
  });

  test('a unit beside many numbers is dropped', async () => {
    const plan = await withColumn((i) => `${noise(i)} mm`);
    expect(cellsOf(plan.features[0]).slice(0, 2)).toEqual([0.5, 37.5]);
    expect(codesOf(plan)).toEqual(['unit']);
  });

  test.each([
    ['.5 mm', '.', 0.5],
    [',5 mm', ',', 0.5],
    ['−2 mm', '.', -2],
    ['(2) mm', '.', -2],
  ])('%s is a number, though it starts with no digit', async (cell, decimal, value) => {
    const plan = await withColumn((i) => `"${i ? `${i * i} mm` : cell}"`, { csv: { decimal }, exclude: ['x'] });
    expect(cellsOf(plan.features[0]).slice(0, 2)).toEqual([value, 1]);
    expect(codesOf(plan)).not.toContain('not-a-number');
  });

  test.each([
    ['a typeset minus', (i) => `−${i + 1}.5 °C`, [-1.5, -2.5]],
    ['brackets', (i) => `(${i + 1}.5) °C`, [-1.5, -2.5]],
    ['spaces between thousands', (i) => `${i + 1}\u202f250 kg`, [1250, 2250]],
    ['apostrophes between thousands', (i) => `${i + 1}'250 kg`, [1250, 2250]],
    ['an exponent', (i) => `${i + 1}e-1 mol`, [0.1, 0.2]],
    ['full-width digits', (i) => `${i + 1}.５ mm`, [1.5, 2.5]],
    ['two spaces before the unit', (i) => `${i + 1}.5  mm`, [1.5, 2.5]],
    ['decimal commas', (i) => `"${i + 1},5 mm"`, [1.5, 2.5]],
  ])('a unit is found after numbers with %s', async (_, cell, values) => {
    const plan = await planOf(csvOf(60, { c: cell }));
    expect(cellsOf(plan.features[0]).slice(0, 2)).toEqual(values);
    expect(codesOf(plan)).toEqual(['unit']);
  });

  test.each([
    ['an amount of money', (i) => `$${i % 15}.5M`],
    ['a version', (i) => `1.2.${i % 15}b`],
  ])('the letter after %s is no unit', async (_, cell) => {
    expect((await withColumn(cell)).features[0].type).toBe('categorical');
  });

  test.each(['', ' mm'])('a column with the other decimal mark is named, with the unit "%s"', async (unit) => {
    const plan = await withColumn((i) => `"${i >> 1},25${unit}"`, { csv: { decimal: '.' } });
    expect(noteOf(plan, 'decimal-mark').message).toContain(`c (such as "0,25${unit}")`);
  });

  test('mixed currencies are flagged', async () => {
    expect(noteOf(await withColumn((i) => '$€'[i % 2] + noise(i)), 'mixed-units').message).toContain('$ and €');
  });

  test('missing words match in any case, and the config replaces them', async () => {
    const cell = cycle('na', 'N/A', '#n/a', 'NAN', 'Null', '?', '', 'None', 'Foot', '-999');
    expect((await withColumn(cell)).features[0]).toMatchObject({ levels: ['-999', 'Foot', 'None'], missing: 42 });
    const coded = await withColumn(cycle(1, 2, -999), { csv: { missingValues: [-999] } });
    expect(cellsOf(coded.features[0]).slice(0, 3)).toEqual([1, 2, null]);
  });

  test('come from the rows that remain', async () => {
    const plan = await planOf(`${csvOf(20, { c: cycle(1, 2, 3) })}Unknown,\n`);
    expect([plan.rowsRead, plan.rows.length, plan.features[0].type]).toEqual([21, 20, 'numeric']);
  });
});

describe('levels', () => {
  test.each([
    ['3+ makes a category', cycle(0, 1, 2, '3+', 1), {}, ['0', '1', '2', '3+']],
    ['numbers sort by value', cycle(10, '2.0', 2, 1, 1), { categorical: ['c'] }, ['1', '2', '10']],
    ['codes keep their zeros', cycle('010', '02', '2'), { categorical: ['c'] }, ['02', '2', '010']],
    ['percentages keep their sign', cycle('10%', '5%', '5%'), { categorical: ['c'] }, ['5%', '10%']],
    ['text sorts by code point', cycle('😀', '\ue000', 'b', 'Z', 'b'), {}, ['Z', 'b', '\ue000', '😀']],
    ['spaces and forms merge', cycle('é', ' é ', 'e\u0301', 'ｆ', 'f', 'f', 'f'), {}, ['f', 'é']],
    ['a slip of case merges', (i) => (i === 3 ? 'RED' : i % 3 ? 'tan' : 'red'), {}, ['red', 'tan']],
    ['unless one value would remain', (i) => (i % 7 ? 'r' : 'R'), {}, ['R', 'r']],
    [
      'or the config forbids it',
      (i) => (i === 3 ? 'R' : i % 3 ? 't' : 'r'),
      { csv: { caseSensitive: true } },
      ['R', 'r', 't'],
    ],
    ['genotypes stay apart', cycle('AA', 'Aa', 'aa'), {}, ['AA', 'Aa', 'aa']],
    ['until the config merges them', cycle('hid', 'hid', 'hId', 'u', 'u'), { csv: { mergeCase: ['C'] } }, ['hid', 'u']],
  ])('%s', async (_, cell, settings, levels) => {
    expect((await withColumn(cell, settings)).features[0].levels).toEqual(levels);
  });

  test('a stray period is named', async () => {
    expect(noteOf(await withColumn(cycle('red', 'tan', 'red.')), 'similar-labels').message).toContain('"red." in c');
  });

  test.each([
    ['the response', { response: 'c' }],
    ['a column behind the response', { derive: { r: "c == 'red'" }, response: 'r' }],
    ['a response that the filter reads', { response: 'c', filter: "c %in% c('red', 'tan')" }],
    ['a column that the filter leaves constant', { filter: "c == 'red'" }],
    ['a feature that the filter reads', { filter: "c != 'tan'" }],
  ])('other spellings are named once in %s', async (_, settings) => {
    const plan = await withColumn(cycle('red', 'tan', 'red.', 'Red', 'tan'), settings);
    expect(noteOf(plan, 'similar-labels').message).toContain('period: "red" and "red." in c. Correct');
    expect(noteOf(plan, 'case-variants').message).toContain('case: "Red" and "red" in c. Merge');
  });

  test('a note offers the merge', async () => {
    const { fixes } = noteOf(await withColumn(cycle('hid', 'hId', 'u')), 'case-variants');
    expect(fixes[0].edits).toEqual([{ path: ['csv', 'mergeCase'], value: ['c'] }]);
  });
});

describe('default features', () => {
  const scattered = (i) => 1000 + ((i * 7919) % 5003);

  test.each([
    ['c', (i) => i + 1, 'row numbers'],
    ['c', (i) => (i * 37) % 60, 'row numbers'],
    ['patientID', scattered, 'looks like an id'],
    ['Unnamed: 0', scattered, 'looks like an id'],
    ['', scattered, 'looks like an id'],
    ['order_no', (i) => `9000000000000000${scattered(i)}`, 'looks like an id'],
    ['c', (i) => `name ${i}`, 'text that is mostly distinct'],
    ['c', cycle('2024-03-01', '2024-03-02T10:00:00Z', '1/4/2024'), 'dates'],
    ['c', (i) => `${i % 24}:${10 + (i % 47)}`, 'times of day'],
    ['start_date', cycle(20240301, 20231130, 20240102), 'dates'],
    ['Date', cycle(45352, 45260.5, 45293), 'dates'],
    ['spend to date', cycle(45352, 45260.5, 45293), undefined],
    ['c', () => 7, 'constant'],
    ['c', () => 'NA', 'empty'],
    ['paid', scattered, undefined],
    ['number of visits', scattered, undefined],
    ['site_id', cycle(1, 2, 3), undefined],
    ['Kundennummer', scattered, 'looks like an id'],
    ['c', (i) => `17442547544271${scattered(i)}1`, 'looks like an id'],
    ['c', (i) => 1004285194 + 7919 * i, 'looks like an id'],
    ['c', (i) => `00${scattered(i)}`, 'looks like an id'],
    ['revenue', (i) => 1004285194 + 7919 * i, undefined],
    ['c', (i) => 1e9 + 1000 * scattered(i), undefined],
    ['c', (i) => Math.round(1.2 ** i * 1e8), undefined],
    ...['id', 'Subject', 'patient_id', 'ParticipantNo', 'record_id', 'customerID', 'Sample Number'].flatMap((name) => [
      [name, (i) => 100 + (i % 20), REASONS.subject],
      [name, (i) => `S-${i % 20}`, REASONS.subject],
    ]),
    ['patient_id', (i) => scattered(i % 57), REASONS.subject],
    ['patient_id', (i) => `P${i % 57}`, REASONS.subject],
    ['patient_id', (i) => i % 19, undefined],
    ['store_id', (i) => i % 20, undefined],
    ['loan', (i) => 500 * (i % 20), undefined],
    ['c', cycle('x', '', ''), undefined],
  ])('%s, %#', async (name, cell, reason) => {
    const plan = await withColumn(cell, {}, name);
    expect(plan.reading.columns[0]).toMatchObject({ role: reason ? 'unused' : 'feature', reason });
    expect(noteOf(plan, 'left-out')?.message).toBe(reason && `Left out ${name || 'V1'} (${reason}).`);
  });

  const twenty = (i) => 100 + (i % 20);
  test.each([
    ...['store_id', 'zip_code', 'StoreNumber', 'customer_type_id'].map((name) => [name, twenty, 'categorical']),
    ...['room_number_of_guests', 'num_children', 'education_num', 'lines_of_code', 'patients', 'paid'].map((name) => [
      name,
      twenty,
      'numeric',
    ]),
    ['area', cycle('01002', '02139', 10027, 19104), 'categorical'],
    ['age', cycle('07', '09', 35, 62), 'numeric'],
    ['c', (i) => (i === 7 ? '07' : i % 13), 'numeric'],
    ['risk_code', cycle(0.5, 1.5, 2), 'numeric'],
  ])('%s, %#, is a code or a number', async (name, cell, type) => {
    const plan = await withColumn(cell, {}, name);
    expect(plan.features[0]).toMatchObject({ name, type });
    expect(noteOf(plan, 'codes')?.fixes[0].edits).toEqual(
      type === 'numeric' ? undefined : [{ path: ['numeric'], value: [name] }],
    );
    expect((await withColumn(cell, { numeric: [name] }, name)).features[0].type).toBe('numeric');
  });

  test('naming a column overrides the rules, in any case and in the order given', async () => {
    const { features } = await withColumn((i) => i, { features: ['X', 'c'] });
    expect(features.map(({ name }) => name)).toEqual(['x', 'c']);
  });

  test.each([
    [{ features: ['x', 'sizee'] }, /"sizee".*Did you mean "size"/, ['features', 1]],
    [{ exclude: ['q'] }, /Its columns are "size", "x" and "y"/, ['exclude', 0]],
    [{ features: ['y', 'x'] }, /y is the response/, ['features']],
    [{ exclude: ['size', 'x'] }, /No column is left/, ['features']],
    [{ numeric: ['size'] }, /holds no number/, ['numeric']],
  ])('%j is refused', async (settings, pattern, path) => {
    const { message, place } = await problemOf(withColumn(cycle('S', 'M', 'L'), settings, 'size'));
    expect([message, place.path]).toEqual([expect.stringMatching(pattern), path]);
  });
});

test('a name that a row holds points to the true header', async () => {
  const { fixes } = await problemOf(planOf(`Source,Survey\n${csvOf(20, { x: noise })}`));
  expect(fixes[0].edits).toEqual([{ path: ['csv', 'headerLine'], value: 2 }]);
});

test('a change of features or threshold keeps the columns', async () => {
  const table = await read(csvOf(40, { c: cycle('u', 'v', 'w'), x: noise, y: cycle('a', 'b', '') }));
  const first = resolvePlan(configOf({}), table);
  const other = resolvePlan(configOf({ response: 'c' }), table, undefined, [first]);
  const [moved, fewer] = [{ threshold: 0.3 }, { features: ['x'] }].map((keys) =>
    resolvePlan(configOf(keys), table, undefined, [other, first]),
  );
  expect(moved.features).toBe(first.features);
  expect(fewer.features[0]).toBe(first.features[1]);
  expect(fewer.y).toBe(first.y);
});

test('the outline ranks likely responses, and sums up each column', async () => {
  const text = csvOf(40, {
    id: (i) => i,
    churn: cycle('No', 'No', 'Yes'),
    x: (i) => i / 2,
    sex: cycle('f', 'm'),
    y: noise,
  });
  const { responses, columns } = outlineOf(await read(text));
  expect(responses).toEqual([1, 3]);
  expect(columns[1].values).toEqual([
    { label: 'No', count: 27 },
    { label: 'Yes', count: 13 },
  ]);
  expect(columns[2]).toMatchObject({ distinct: 40, range: { min: 0, median: 9.75, max: 19.5 } });
});
