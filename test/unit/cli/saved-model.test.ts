import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { MODEL_NAMES } from '../../../src/core/models/registry';
import { folderOf, packaged } from './folder';

const fixture = (name) => fs.readFileSync(new URL(`../../fixtures/models/1/${name}`, import.meta.url), 'utf8');
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

// These files are as released. If this fails, mend the code: never save them again. A new model adds its own.
test.each(MODEL_NAMES)("%s, saved in format 1, opens and gives R's probabilities", (model) => {
  const folder = folderOf({ 'a.model.json': fixture(`${model}.model.json`), 'rows.csv': fixture('rows.csv') });
  const { stdout, stderr, status } = folder.classify('predict a.model.json rows.csv');
  expect(status, stderr).toBe(0);
  const [scored, expected] = [stdout, fixture(`${model}.expected.csv`)].map((text) =>
    parse(text, { columns: true }).map((row) => Number(row.p_male)),
  );
  expect(expected).toHaveLength(6);
  expect(scored).toEqual(expected.map((p) => expect.closeTo(p, 8)));
});

describe('saving', () => {
  const PENGUINS = { 'p.csv': packaged('penguins'), 'p.classify.json': '// Ask Ann Lee\n{"response": "sex"}' };

  test('compare saves the suggested model, with where it came from and how it did', () => {
    const folder = folderOf(PENGUINS);
    const report = JSON.parse(folder.classify('compare p.csv --json --save p.model.json').stdout);
    const text = String(folder.bytes('p.model.json'));
    const { metrics, confusion } = report.models.find(({ name }) => name === report.choice.model);
    expect(JSON.parse(text)).toMatchObject({
      formatVersion: 3,
      config: { response: 'sex' },
      data: { file: 'p.csv', sha256: sha256(PENGUINS['p.csv']) },
      validation: { heldOut: true, metrics, confusion },
      model: { name: report.choice.model },
    });
    expect(text).not.toContain('Ann Lee');
  });

  test('compare saves nothing when it suggests nothing', () => {
    const folder = folderOf({
      ...PENGUINS,
      'p.classify.json': { response: 'sex', validation: { method: 'training' } },
    });
    const { status, stderr } = folder.classify('compare p.csv --save p.model.json');
    expect([status, folder.list()]).toEqual([2, ['p.classify.json', 'p.csv']]);
    expect(stderr).toContain('No model is suggested');
  });

  test('KNN alone says that it holds the rows', () => {
    const { classify } = folderOf(PENGUINS);
    expect(classify('fit p.csv -m knn --save a.json').stderr).toMatch(/every training row.*Wrote a\.json/s);
    expect(classify('fit p.csv -m lda --save a.json').stderr).toBe('Wrote a.json (LDA)\n');
  });

  test.each(['who', 'factor(who)'])("a feature that names each row's person is not saved: %s", (who) => {
    const rows = Array.from(
      { length: 40 },
      (_, i) => `${who === 'who' ? 'person ' : ''}${i},${(i * 7) % 11},${'ab'[i % 2]}\n`,
    ).join('');
    const folder = folderOf({
      't.csv': `who,x,y\n${rows}`,
      't.classify.json': { response: 'y', features: [who, 'x'] },
    });
    const { status, stderr } = folder.classify('fit t.csv --save t.model.json');
    expect([status, folder.list()]).toEqual([2, ['t.classify.json', 't.csv']]);
    expect(stderr).toContain(`their own ${who}`);
  });

  test.each([
    ['fit p.csv --save p.classify.json', /overwrite the input p\.classify\.json/],
    ['fit p.csv --save rows.csv', /ends in \.json/],
    ['fit p.csv --save a.json --html a.json', /overwrite/],
    ['predict a.json rows.csv --out ./a.json', /overwrite the input a\.json/],
    ['predict a.json rows.csv --model knn', /--model cannot change it/],
  ])('"classify %s" is refused, and changes no file', (line, message) => {
    const files = { ...PENGUINS, 'a.json': fixture('lda.model.json'), 'rows.csv': fixture('rows.csv') };
    const folder = folderOf(files);
    expect(folder.classify(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
    expect(Object.fromEntries(folder.list().map((name) => [name, String(folder.bytes(name))]))).toEqual(files);
  });
});

describe('opening', () => {
  const SOUND = fixture('lda.model.json');
  const predictWith = (text) => folderOf({ 'a.json': text, 'rows.csv': fixture('rows.csv') });

  /** Edited, and given the checksum that goes with the edit. */
  function resealed(edit) {
    const content = JSON.parse(SOUND);
    delete content.checksum;
    edit(content);
    return JSON.stringify({ ...content, checksum: sha256(JSON.stringify(content)) });
  }

  test('a byte order mark, other line ends and other spaces do no harm', () => {
    const text = `\uFEFF${JSON.stringify(JSON.parse(SOUND), null, '\t').replaceAll('\n', '\r\n')}`;
    expect(predictWith(text).classify('predict a.json rows.csv').status).toBe(0);
  });

  test.each([
    ['is cut short', SOUND.slice(0, 900), /damaged: it is cut short/],
    ['is empty', '', /damaged/],
    ['has a changed digit', SOUND.replace('"threshold": 0.5', '"threshold": 0.6'), /changed since it was saved/],
    ['is a config', '{"response": "y"}', /not a model saved by/],
    ['is null', 'null', /not a model saved by/],
    ['is not text', Buffer.from([0x80, 4, 0x95, 0, 0xff]), /not a model saved by/],
    ['is of a newer format', SOUND.replace('"formatVersion": 1', '"formatVersion": 4'), /format 4.*update/],
    ['holds a newer model', resealed(({ model }) => (model.name = 'oracle')), /newer release/],
    ['lacks its inputs', resealed((saved) => delete saved.inputs), /damaged: inputs is not valid/],
    ['lacks a column', resealed(({ inputs }) => inputs.features.pop()), /damaged: its inputs/],
    ['lacks its parameters', resealed(({ model }) => (model.parameters = {})), /damaged: parameters/],
  ])('a file that %s gets a plain message', (_, text, message) => {
    const run = predictWith(text).classify('predict a.json rows.csv');
    expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  });

  test('a huge file is not read', () => {
    const folder = predictWith(SOUND);
    fs.truncateSync(path.join(folder.cwd, 'a.json'), 201 * 2 ** 20);
    expect(folder.classify('predict a.json rows.csv').stderr).toContain('a.json is 201 MB');
  });
});
