import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseConfig } from '../../../src/core/config/parse';
import { htmlReport } from '../../../src/core/export/html';
import { pageNotes } from '../../../src/core/export/page/notes';
import { openLabels } from '../../../src/core/export/page/open-labels';
import { silentContext } from '../../../src/core/task-context';
import { csvOf, dice, engine, times } from '../engine/analysed';
import { analysed } from '../panel/analysed';
import { folderWith } from '../platform/current';

const { folder, save } = folderWith();
const word = (i) => [...String(i)].map((digit) => 'bcdfghjklm'[digit]).join('');

/** Every cell that a page must not quote holds "canary", or the number 87654321. */
function tableOf(seed, rows) {
  const { normal, uniform, pick } = dice(seed);
  const k = times(rows, () => +(uniform() < 0.4));
  const but = (cells, odd) => cells.map((cell, i) => odd[i] ?? cell);
  return {
    id: times(rows, (i) => `canary-${seed}-${i}`),
    customer: k.map((own, i) => `Canary ${word(10 * own + (i % 8))}`),
    town: k.map((own, i) => (i % 3 ? `Canary${word(i)}` : `Canary${word(1000 + own)}ton`)),
    comment: times(rows, (i) => `call canary ${word(i)} back`),
    amount: but(
      k.map((own) => (own + normal()).toFixed(2)),
      { 3: 'ask canary', 9: 87654321 },
    ),
    plan: but(
      k.map((own) => pick(['Basic', 'Gold', own ? 'Gold' : 'Basic'])),
      { 4: 'canary plan', 5: 'canary plan.', 6: 'CANARY x', 7: 'canary X' },
    ),
    day: but(
      times(rows, (i) => `2024-0${1 + (i % 9)}-1${i % 7}`),
      { 11: 'canary day' },
    ),
    fixed: k.map((own, i) => (own ? 1 : i % 5)),
    y: but(
      k.map((own) => ['no', 'yes'][own]),
      { 13: 'canary class' },
    ),
  };
}

const data = save('people.csv', `Exported for canary\n\n${csvOf(tableOf(1, 240))}`);
const LATER = csvOf(tableOf(2, 60));
save('later.csv', LATER);

async function exported(settings, withRows = false, configPath = undefined) {
  const configText = `// Mind the canary. Click here.\n${JSON.stringify({ response: 'y', ...settings })}`;
  const config = parseConfig(configText);
  const job = { data, config, configFolder: folder, models: config.models ?? ['logistic'] };
  const report = await engine.analyse({ session: 'page', job }, silentContext());
  const path = configPath && save(configPath, configText).path;
  const input = { session: 'page', configText, configPath: path, withRows };
  const snapshot = await engine.snapshot(input, silentContext());
  return { report, snapshot, configText, html: htmlReport(snapshot, { script: '', style: '' }) };
}

const NAMED = ['customer', 'town', 'amount', 'plan'];
const QUICK = { method: 'cv', folds: 3, keepTogether: false };

describe('a page without rows', () => {
  test.each([
    ['the default features', {}],
    ['names as features', { features: NAMED, models: ['logistic', 'lda', 'bayes', 'tree', 'knn'], validation: QUICK }],
    [
      'a tree that keeps every level',
      { features: ['id', 'town'], models: ['tree'], tree: { cp: 0 }, validation: QUICK },
    ],
    ['groups', { features: ['amount'], by: ['customer', 'comment', 'plan'] }],
    ['a model that fails', { features: ['fixed', 'plan'], models: ['qda', 'lda'], qda: { regularization: 0 } }],
    ['a test file', { features: NAMED, validation: { method: 'file', test: 'later.csv' } }],
    ['time', { features: NAMED, validation: { method: 'time', column: 'day' } }],
    [
      'a split by name',
      { features: ['amount'], validation: { method: 'split', column: 'customer', test: ['Canary b', 'Canary cb'] } },
    ],
    [
      'a split by a condition',
      { features: ['amount'], validation: { method: 'split', where: 'customer %in% c("Canary b", "Canary cb")' } },
    ],
    [
      'formulas',
      {
        filter: "id != 'canary-1-20'",
        derive: { who: 'ifelse(amount > 0, customer, town)' },
        features: ['amount * customer', 'who', 'I(town == "Canarycbbbton")'],
        validation: QUICK,
      },
    ],
  ])('quotes no cell and has the same figures, with %s', async (_, settings) => {
    const { report, snapshot, html } = await exported(settings);
    expect(JSON.stringify(report)).toMatch(/canary/i);
    expect(html.match(/.{0,60}(canary|87654321).{0,30}/gi)).toBeNull();
    expect(html).not.toMatch(/click|"fixes":\[\{|Set \w+\.\w+/i);
    const counts = ({ models }) => models.map(({ name, confusion }) => [name, confusion]);
    expect(counts(snapshot.report)).toEqual(counts(report));
  });

  test('counts the hidden labels of a tree’s rule', async () => {
    const { snapshot } = await exported({ features: ['customer'], models: ['tree'], validation: QUICK });
    const rules = snapshot.report.models[0].fit.nodes.flatMap(({ rule }) => rule ?? []);
    expect(rules).toEqual(times(2, () => 'customer is one of 8 hidden labels'));
  });

  test('keeps ordinary labels, and names the columns of a note', async () => {
    const { snapshot } = await exported({ features: ['amount', 'plan'] });
    expect(snapshot.report.models[0].fit.coefficients.map(({ term }) => term)).toContain('plan=Gold');
    expect(snapshot.report.notes.map(({ message }) => message)).toContain(
      'Some cells of amount are not numbers, and were read as missing.',
    );
  });

  test('has a wording for every documented note, and quotes none that it does not know', () => {
    const docs = ['reading', 'methods'].map(
      (page) =>
        readFileSync(`docs/${page}.md`, 'utf8')
          .split(/^## Notes.*$/m)[1]
          .split(/^## /m)[0],
    );
    const codes = docs.flatMap((text) => text.match(/^\| `[^|]*/gm)).flatMap((cell) => cell.match(/[a-z-]+/g));
    const worded = (code) =>
      pageNotes({ data: { response: 'y' }, notes: [{ code, message: 'canary' }] })[0]?.message ?? '';
    expect(codes.length).toBeGreaterThan(40);
    expect(codes.filter((code) => worded(code).includes('not shown here'))).toEqual([]);
    expect(worded('new-check')).toMatch(/^(?!.*canary).*not shown here/);
  });
});

describe('labels that repeat, as a patient’s visits do', () => {
  const open = (name, levels, rows = 40, isGrouping = false) => {
    const codes = Int32Array.from(times(levels.length * rows, (i) => i % levels.length));
    return openLabels({ name, levels, codes }, isGrouping);
  };

  test.each([
    ['x', ['Alice Okafor', 'Emeka Novak', 'Farah Haddad']],
    ['x', ['Núñez, José', 'Okafor, Emeka']],
    ['x', ['Dr Adeyemi', 'Dr. Brandt']],
    ['x', ['E. Novak', 'Haddad F.']],
    ['x', ['enovak@example.com', '+44 20 7946 0000', '(202) 555-0100']],
    ['x', times(12, (i) => `PX70${i}`)],
    ['x', times(20, word), 12],
    ['x', times(12, word), 40, true],
    ['SalesRep', ['Novak', 'Haddad']],
    ['seen_by', ['Novak', 'Haddad', 'Byrne', 'Rossi']],
  ])('are hidden in %s with %j', (...column) => expect(open(...column)).toEqual([]));

  test.each([
    ['role', ['Sales Executive', 'Research Scientist', 'Manager']],
    ['city', ['San Jose', 'St. Louis', 'New York', 'Virginia Beach']],
    ['manager', ['Yes', 'No']],
    ['income', times(12, (i) => `${1000 * i}-${1000 * i + 999}`)],
    ['state', times(50, word)],
    ['site', ['North', 'South', 'East'], 40, true],
  ])('are shown in %s with %j', (...column) => expect(open(...column)).toEqual(column[1]));

  test('are hidden as numbers in a formula, and its other numbers are not', async () => {
    const filter = 'patient_no != 87654321 & !(patient_no %in% c(87654322, 87654323)) & x < 99';
    const table = {
      patient_no: times(200, (i) => 87654321 + (i % 40)),
      x: times(200, dice(1).normal),
      y: times(200, (i) => (i % 3 ? 'no' : 'yes')),
    };
    const snapshot = await analysed(csvOf(table), { response: 'y', models: ['lda'], filter }, false);
    expect(JSON.stringify(snapshot)).not.toMatch(/\b876543/);
    expect(snapshot.report.data.rowsUsed).toBe(185);
    expect(snapshot.configText).toContain("c('(hidden 2)', '(hidden 3)')) & x < 99");
  });
});

test('a page with rows shows the labels', async () => {
  expect((await exported({ features: NAMED, validation: QUICK }, true)).html).toContain('customer=Canary');
});

test('a test file’s rows are not counted among those left out', async () => {
  const { snapshot } = await exported({ features: ['amount'], validation: { method: 'file', test: 'later.csv' } });
  expect(snapshot.report.data).toMatchObject({ rowsRead: 240 + 60, testRowsRead: 60 });
  expect(snapshot.front.caveats.map(({ title }) => title)).not.toContain('Many rows were left out.');
});

test('a page hashes the test file and the config too', async () => {
  const sha256 = (text) => createHash('sha256').update(text).digest('hex');
  const settings = { features: ['amount'], validation: { method: 'file', test: 'later.csv' } };
  const { snapshot, configText } = await exported(settings, false, 'people.classify.json');
  expect(snapshot.inputs.slice(1)).toEqual([
    { role: 'Test file', file: 'later.csv', sha256: sha256(LATER) },
    { role: 'Config', file: 'people.classify.json', sha256: sha256(configText) },
  ]);
});
