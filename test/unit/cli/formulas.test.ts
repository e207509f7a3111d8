import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { parseSavedModel } from '../../../src/core/predict/saved-model';
import { csvOf, noise, problemOf } from '../table/tables';
import { folderOf } from './folder';

const fixture = (name) => fs.readFileSync(new URL(`../../fixtures/models/2/${name}`, import.meta.url), 'utf8');
const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const rowsOf = (text) => parse(text, { columns: true });

test('a mistake is shown at its character in the config, past any escapes', () => {
  const config = '{\n  "response": "y",\n  "filter": "g == \\"\\u0070\\" && x > 1"\n}';
  const { classify } = folderOf({ 't.csv': csvOf(20, { x: noise, g: (i) => 'pq'[i % 2] }), 't.classify.json': config });
  const { status, stderr } = classify('fit t.csv');
  const [message, line, marks] = stderr.split('\n');
  expect([status, line.indexOf('&&'), marks.trim()]).toEqual([2, marks.indexOf('^'), '^^']);
  expect(message).toMatch(/t\.classify\.json:3:30: In filter, at character 10: Write & in place of &&\.$/);
});

describe('a model saved in format 2', () => {
  // This file is as released. If this fails, mend the code: never save it again.
  test("opens and gives R's probabilities, from the source columns alone", () => {
    const { classify } = folderOf({ 'a.model.json': fixture('formulas.model.json'), 'rows.csv': fixture('rows.csv') });
    const { stdout, stderr, status } = classify('predict a.model.json rows.csv');
    expect(status, stderr).toBe(0);
    const [scored, expected] = [stdout, fixture('formulas.expected.csv')].map((text) =>
      rowsOf(text).map((row) => Number(row.p_TRUE)),
    );
    expect(expected).toHaveLength(6);
    expect(scored).toEqual(expected.map((p) => expect.closeTo(p, 8)));
  });

  test.each([
    ['code for a formula', ({ inputs }) => (inputs.derived.columns[0].formula = 'process.exit(1)')],
    ['an unknown column', ({ model }) => (model.expansion.variables[0].formula = 'constructor')],
    ['a formula of another type', ({ inputs }) => (inputs.derived.columns[0].formula = 'bill_depth_mm > 1')],
    ['a summary', ({ inputs }) => (inputs.derived.columns[0].formula = 'mean(bill_depth_mm)')],
    ['a term past the variables', ({ model }) => model.expansion.terms[0].push(99)],
    ['a term too few', ({ model }) => model.expansion.terms.pop()],
    ['knots out of order', ({ model }) => model.expansion.variables[2].basis.knots.reverse()],
    ['no response', ({ inputs }) => (inputs.derivedResponse.columns = [])],
  ])('is damaged if it has %s, whatever its checksum', async (_, change) => {
    const content = { ...JSON.parse(fixture('formulas.model.json')), checksum: undefined };
    change(content);
    const text = JSON.stringify({ ...content, checksum: sha256(JSON.stringify(content)) });
    const { message } = await problemOf(parseSavedModel(text, 'a.json', async (one) => sha256(one)));
    expect(message).toMatch(/is damaged: (?!it has changed)/);
  });
});

test("a new file's source columns may be spelt another way, but not its days and months swapped", () => {
  const day = (i) => `${1 + ((i * 5) % 28)}/${1 + (i % 3)}/2024`;
  const folder = folderOf({
    't.csv': csvOf(90, {
      d: day,
      paid: (i) => (i % 7 < 3 ? 'TRUE' : 'FALSE'),
      x: noise,
      who: (i) => (i % 9 ? `person ${i}` : ''),
    }),
    't.classify.json': {
      response: 'y',
      derive: { owed: 'ifelse(paid, 0, x)' },
      features: ['sqrt(owed)', 'month(d)', 'is.na(who)'],
    },
    'same.csv': 'd,paid,x,who\n3/2/2024,TRUE,5,\n1/3/2024,FALSE,400,Ann\n',
    'other.csv': 'X;who;paid;d\n5;;1;2024-02-03\n400;Bo;0;1 Mar 2024\n',
    'swapped.csv': 'd,paid,x,who\n2/25/2024,TRUE,5,\n',
  });
  expect(folder.classify('fit t.csv --save t.model.json').status).toBe(0);
  const saved = String(folder.bytes('t.model.json'));
  expect([JSON.parse(saved).formatVersion, saved.includes('person')]).toEqual([3, false]);
  const scored = (line, delimiter) =>
    parse(folder.classify(line).stdout, { columns: true, delimiter }).map((row) => row.p_a.replace(',', '.'));
  const expected = scored('predict t.csv same.csv', ',');
  expect(new Set(expected).size).toBe(2);
  expect(scored('predict t.model.json other.csv', ';')).toEqual(expected);
  expect(folder.classify('predict t.model.json swapped.csv').stderr).toMatch(
    /dates in d day first, which "2\/25\/2024" cannot be/,
  );
});
