import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { CLI, folderOf, packaged } from './folder';

const iris = packaged('iris');

test.each([
  ['other.csv', /iris\.classify\.json: .*"other\.csv", which is another table than iris\.csv/],
  ['gone.csv', /"gone\.csv", which does not exist/],
])("a table's own config cannot name %s", (data, message) => {
  const folder = folderOf({ 'iris.csv': iris, 'other.csv': iris, 'iris.classify.json': { data, response: 'Species' } });
  expect(folder.classify('fit iris.csv')).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test("a table's own config can name it in any spelling", () => {
  const folder = folderOf({
    'd/iris.csv': iris,
    'd/iris.classify.json': { data: '../d/./iris.csv', response: 'Species' },
  });
  expect(folder.classify('fit d/iris.csv --model lda').status).toBe(0);
});

test('--response copes with a trailing comma after what it removes', () => {
  const config = '{"response": "sex", "model": "lda", "lda": { "priors": {"male": 1, "female": 1}, }, }';
  const folder = folderOf({ 'p.csv': packaged('penguins'), 'p.classify.json': config });
  expect(JSON.parse(folder.classify('fit p.csv --response species --json').stdout).data.response).toBe('species');
});

test('only the comments of a config may be in another encoding', () => {
  const fit = (config) =>
    folderOf({
      'iris.csv': iris.replace('Species', 'Espèce'),
      'iris.classify.json': Buffer.from(config, 'latin1'),
    }).classify('fit iris.csv --model lda');
  expect(fit('{"response": "Espèce"}').stderr).toMatch(/is not UTF-8 text\. Save it as UTF-8/);
  expect(fit('// Espèce\n{"response": "Esp\\u00e8ce"}').status).toBe(0);
});

test.each(['utf8', 'utf16le'])('a config in %s may begin with a byte order mark', (encoding) => {
  const config = Buffer.from('\uFEFF{"response": "Species", "model": "lda"}', encoding);
  expect(folderOf({ 'iris.csv': iris, 'iris.classify.json': config }).classify('fit iris.csv').status).toBe(0);
});

// The response is wrong too, so any other message means that the fit came first.
test.each([
  ['nowhere/r.html', /its folder does not exist/],
  ['iris.csv/r.html', /Cannot write iris\.csv\/r\.html/],
  ['.', /it is a folder/],
  ['new/', /it is a folder/],
])('--html %s is refused before the fit', (file, message) => {
  expect(folderOf({ 'iris.csv': iris }).classify(`fit iris.csv -r Nothing --html ${file}`).stderr).toMatch(message);
});

test.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGTERM', 'SIGHUP'])(
  '%s leaves no rows behind',
  async (signal) => {
    const { cwd, list } = folderOf({ 'iris.csv': iris, 'new.csv': iris + iris.replace(/.*\n/, '').repeat(1000) });
    const watcher = fs.watch(cwd);
    const child = spawn(
      process.execPath,
      [CLI, ...'predict iris.csv new.csv -r Species -m lda -o out.csv'.split(' ')],
      { cwd },
    );
    await once(watcher, 'change');
    watcher.close();
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual([null, signal]);
    expect(list()).toEqual(['iris.csv', 'new.csv']);
  },
);
