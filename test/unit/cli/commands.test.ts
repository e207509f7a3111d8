import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { MODEL_NAMES, MODEL_TITLES } from '../../../src/core/models/registry';
import { CLI, folderOf, packaged } from './folder';

const iris = { 'iris.csv': packaged('iris') };
const smarket = {
  'smarket.csv': packaged('smarket'),
  'smarket.classify.json': {
    response: 'Direction',
    features: ['Lag1', 'Lag2'],
    validation: { method: 'split', column: 'Year', test: [2005] },
  },
};
const flat = `x,z,y\n${[1, 2, 3, 4, 5, 6].map((x) => `${x},0,a\n${x + 2},${x % 4},b\n`).join('')}`;

describe('reports', () => {
  test('fit finds the config beside the table, and prints the matrix that R does', () => {
    const { status, stdout, stderr } = folderOf(smarket).classify('fit smarket.csv --model LDA');
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/Down +35 +76\n +Up +35 +106\n/);
    expect(stdout).not.toContain('\x1b');
  });

  test('compare prints every model, and marks the winners', () => {
    const { stdout } = folderOf(smarket).classify('compare smarket.csv');
    for (const name of MODEL_NAMES) expect(stdout).toMatch(new RegExp(`^  Metric .* ${MODEL_TITLES[name]}\\b`, 'm'));
    expect(stdout).toMatch(/^ {2}QDA +0\.562 .* 59\.9%$/m);
    expect(stdout).toMatch(/^ {2}Accuracy .*0\.599\*/m);
    expect(Math.max(...stdout.split('\n').map((line) => line.length))).toBeLessThanOrEqual(100);
  });

  test('the table is the argument, whatever an explicit config says', () => {
    const folder = folderOf({ ...iris, 'elsewhere/c.json': { data: 'gone.csv', response: 'Species' } });
    const report = JSON.parse(folder.classify('fit iris.csv --config elsewhere/c.json --json').stdout);
    expect(report.data.rowsRead).toBe(150);
  });

  test("--response replaces the config's, and what it said of the old classes", () => {
    const config = { response: 'sex', positive: 'male', features: ['species', 'body_mass_g'], model: 'lda' };
    const folder = folderOf({ 'p.csv': packaged('penguins'), 'p.classify.json': config });
    const { data, models } = JSON.parse(folder.classify('fit p.csv --response species --json').stdout);
    expect([data.response, data.features.map(({ name }) => name), models[0].name]).toEqual([
      'species',
      ['body_mass_g'],
      'lda',
    ]);
  });

  test('--html writes one page, which holds rows only when asked', () => {
    const folder = folderOf(smarket);
    const withRows = (flags) => {
      expect(folder.classify(`fit smarket.csv --html page.html ${flags}`).status).toBe(0);
      return JSON.parse(/id="snapshot">(.*?)<\/script>/.exec(String(folder.bytes('page.html')))[1]).withRows;
    };
    expect([withRows(''), withRows('--html-rows')]).toEqual([false, true]);
  });

  test('a label cannot command the terminal', () => {
    const folder = folderOf({ 'iris.csv': packaged('iris').replaceAll('setosa', 'set\x1b[2J\x9b0m\u202eosa') });
    for (const line of ['fit iris.csv -r Species', 'compare iris.csv -r Species --held-out', 'fit iris.csv']) {
      const { stdout, stderr } = folder.classify(line);
      expect(stdout + stderr).toContain('osa');
      expect(stdout + stderr).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
    }
  });
});

describe('pipes', () => {
  const big = () => {
    const { cwd } = folderOf({ 'default.csv': packaged('default') });
    return spawn(process.execPath, [CLI, ...'fit default.csv -r default --json --held-out'.split(' ')], { cwd });
  };

  test('long output arrives whole', async () => {
    expect(JSON.parse(await text(big().stdout)).models[0].heldOut).toHaveLength(10_000);
  });

  test('a reader that leaves early does not cost the page', async () => {
    const { cwd } = folderOf({ 'iris.csv': packaged('iris') });
    const child = spawn(process.execPath, [CLI, ...'fit iris.csv -r Species --html page.html'.split(' ')], { cwd });
    child.stdout.destroy();
    const [stderr] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    expect(stderr).toBe('Wrote page.html\n');
  });

  test('a reader that leaves early is no failure', async () => {
    const child = big();
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    expect([status, stderr]).toEqual([0, '']);
  });
});

describe('exit codes', () => {
  test.each([
    ['', /Usage/],
    ['fit', /missing required argument 'data'/],
    ['fit iris.csv --jsno', /Did you mean --json/],
    ['fit iris.csv -r Species --model svm', /logistic, lda, qda, knn, bayes/],
    ['export iris.csv', /--to/],
    ['fit iris.csv', /--response Species +"setosa"/],
    ['fit gone.csv -r Species', /gone\.csv: there is no such file/],
    ['fit iris.csv -r Specie', /Species/],
    ['fit iris.csv --config gone.json', /no config at gone\.json/],
    ['fit iris.csv --config typo.json', /typo\.json:3: .*"threshold"/],
    ['fit iris.csv -r Species --html-rows', /--html FILE/],
    ['fit iris.csv -r Species --html iris.csv', /overwrite the input iris\.csv/],
    ['export flat.csv --to r --out flat.classify.json', /overwrite the input flat\.classify\.json/],
    ['fit flat.csv --model qda', /QDA.* z /],
  ])('"classify %s" ends with 2 and a plain message', (line, message) => {
    const folder = folderOf({
      ...iris,
      'typo.json': { response: 'Species', treshold: 0.5 },
      'flat.csv': flat,
      'flat.classify.json': { response: 'y', qda: { regularization: 0 } },
    });
    const { status, stdout, stderr } = folder.classify(line);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  test('one failed model among others, and help, end with 0', () => {
    const folder = folderOf({ 'flat.csv': flat, 'flat.classify.json': { response: 'y', qda: { regularization: 0 } } });
    expect(folder.classify('compare flat.csv')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('QDA failed'),
    });
    expect(folder.classify('--help').status).toBe(0);
  });
});

describe('export', () => {
  const modelsIn = (script) => [...script.matchAll(/^predict_(\w+) <- /gm)].map((match) => match[1]);

  test.each([
    [{}, '', MODEL_NAMES],
    [{ model: 'qda' }, '', ['qda']],
    [{ model: 'qda', models: ['lda', 'knn'] }, '', ['lda', 'knn']],
    [{ models: ['lda', 'knn'] }, '--model qda', ['qda']],
  ])('the config %j with "%s" gives %j', (config, flags, models) => {
    const folder = folderOf({ ...iris, 'iris.classify.json': { response: 'Species', ...config } });
    expect(modelsIn(folder.classify(`export iris.csv --to r ${flags}`).stdout)).toEqual(models);
  });

  test('the script finds the table from its own folder', () => {
    const folder = folderOf({ 'data/iris.csv': packaged('iris'), 'code/keep': '' });
    folder.classify('export data/iris.csv -r Species --to python --out code/iris.py');
    expect(String(folder.bytes('code/iris.py'))).toContain('"../data/iris.csv"');
  });
});
