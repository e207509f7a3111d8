import path from 'node:path';
import { h } from 'preact';
import { render } from 'preact-render-to-string';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { editedText } from '../../../src/core/config/edit-text';
import { parseConfig } from '../../../src/core/config/parse';
import { medianSplitEdits } from '../../../src/core/config/response-edits';
import { range, sum } from '../../../src/core/math/vector';
import { scattered } from '../../../src/core/math/random';
import { silentContext } from '../../../src/core/task-context';
import { createEngine } from '../../../src/engine/engine';
import { nodePlatform } from '../../../src/platform/node/platform';
import { classBars, scaleNote } from '../../../webview/charts/distribution';
import { EditorContext } from '../../../webview/components/context';
import { ColumnList } from '../../../webview/explore/column-list';
import { listedColumns } from '../../../webview/explore/column-order';
import { ExploringContext } from '../../../webview/explore/context';
import { ThemeContext } from '../../../webview/components/use-theme';
import { FIRST_VIEW } from '../../../webview/state/exploring';
import { folderOf, packaged } from '../cli/folder';

const engine = createEngine(nodePlatform(path.resolve('dist')));
const PENGUINS = packaged('penguins');
const csvOf = (header, rows, row) => [header, ...range(rows).map((i) => row(i).join(','))].join('\n');

function exploring(text, keys = {}) {
  const configText = typeof keys === 'string' ? keys : JSON.stringify(keys);
  return (topic, more = {}) =>
    engine.explore(
      { session: 's', data: { path: 'made.csv', text }, configText, question: { topic, ...more } },
      silentContext(),
    );
}
const distribution = async (ask, name) => (await ask('distributions', { names: [name] }))[0];

describe('classify describe', () => {
  it('gives R’s quantile, mean, sd, table and pairwise cor, and writes nothing', () => {
    const { classify, list } = folderOf({ 'p.csv': PENGUINS });
    const { columns, correlations, classes } = JSON.parse(classify('describe p.csv -r species --json').stdout);
    const of = (name) => columns.find((column) => column.name === name);
    const close = (figures) =>
      Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, expect.closeTo(value, 9)]));
    expect(classes).toEqual(['Adelie', 'Chinstrap', 'Gentoo']);
    expect(of('bill_length_mm').summaries[1]).toMatchObject(
      close({ min: 40.9, q1: 46.35, median: 49.55, q3: 51.075, max: 58, mean: 48.83382352941, sd: 3.33925589594 }),
    );
    expect(of('sex')).toMatchObject({
      levels: [
        { label: 'female', counts: [73, 34, 58] },
        { label: 'male', counts: [73, 34, 61] },
      ],
      missingByClass: [6, 0, 5],
    });
    const light = of('body_mass_g').histogram.filter(({ from, to }) => from >= 2800 && to <= 3000);
    expect(classes.map((_, k) => sum(light.map(({ counts }) => counts[k])))).toEqual([7, 1, 0]);
    expect(correlations.strongest[0]).toEqual({
      x: 'flipper_length_mm',
      y: 'body_mass_g',
      rows: 342,
      ...close({ r: 0.871201767306 }),
    });
    expect(list()).toEqual(['p.csv']);
  });

  it('needs no response, even in a config, but refuses one that it cannot split by', () => {
    const { classify } = folderOf({ 'p.csv': PENGUINS, 'p.classify.json': { filter: "island == 'Dream'" } });
    expect(classify('describe p.csv').stdout).toMatch(/124 rows\. Not shown: 220 that the filter leaves out/);
    expect(classify('describe p.csv -r bill_depth_mm')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('continuous'),
    });
  });
});

describe('AUC alone', () => {
  const ROWS = 1000;
  const table = csvOf('y,label,gap,ends', ROWS, (i) => {
    const noise = scattered(i, 'noise');
    return [i % 2, `L${Math.floor(400 * noise)}`, i % 2 ? '' : noise, i % 2 ? noise : (i % 4) * 5 - 5 + noise];
  });

  it('is near chance for many random levels, and sees missing cells and a class at both ends', async () => {
    for (const method of ['cv', 'training', 'loo', 'holdout']) {
      const [response, label, gap, ends] = (await exploring(table, { response: 'y', validation: { method } })('aucs'))
        .aucs;
      expect([response, gap, ends]).toEqual([null, 1, 1]);
      expect(Math.abs(label - 0.5)).toBeLessThan(0.07);
    }
  });

  it('sees classes that take turns along a very skewed number, and stays near chance on skewed noise', async () => {
    // Each of four classes holds two eighths of x. Of 32 bands, only those at the 7 borders can mix two classes.
    const names = range(10).map((j) => `noise${j}`);
    const turns = csvOf(`y,x,${names}`, 4000, (i) => [
      'abcd'[Math.floor(i / 500) % 4],
      ...[i / 4000, ...names.map((name) => scattered(i, name))].map((share) => Math.exp(40 * share)),
    ]);
    const [, x, ...noise] = (await exploring(turns, { response: 'y' })('aucs')).aucs;
    expect(x).toBeGreaterThan(0.98);
    // The standard error of one pair's AUC is √(2001 / 12) / 1000 = 0.013.
    for (const auc of noise) expect(Math.abs(auc - 0.5)).toBeLessThan(0.03);
  });

  it('owes nothing to the unit', async () => {
    const parted = csvOf('y,huge,tiny', 60, (i) => [+(i < 30), i * 1e300, i * 1e-300]);
    expect((await exploring(parted, { response: 'y' })('aucs')).aucs).toEqual([null, 1, 1]);
  });

  it('is the figure that importance gives', async () => {
    const keys = { response: 'species', exclude: ['fold'] };
    const job = {
      data: { path: 'made.csv', text: PENGUINS },
      config: parseConfig(JSON.stringify(keys)),
      models: ['lda'],
    };
    await engine.analyse({ session: 'fit', job }, silentContext());
    const { columns } = await engine.ask(
      { session: 'fit', question: { topic: 'importance', model: 'lda' } },
      silentContext(),
    );
    const ask = exploring(PENGUINS, keys);
    const [{ reading }, { aucs }] = [await ask('columns'), await ask('aucs')];
    const explored = columns.map(({ features }) => aucs[reading.columns.findIndex(({ name }) => name === features[0])]);
    expect([columns.length, explored]).toEqual([7, columns.map(({ alone }) => alone)]);
  });
});

describe('the rows on show', () => {
  const validation = { method: 'split', where: 'year == 2009' };

  // table(penguins$year) is 110, 114 and 120.
  it.each([
    ['a sound config', {}],
    ['a config that cannot be fitted', { features: ['nothing'] }],
    ['a config with a wrong key', { treshold: 2 }],
  ])('leave out the test rows of %s', async (_, keys) => {
    const ask = exploring(PENGUINS, { response: 'species', validation, ...keys });
    const { rowsShown, omitted, problem } = await ask('columns');
    expect([rowsShown, omitted.test, !problem]).toEqual([224, 120, Object.keys(keys).length === 0]);
    expect((await distribution(ask, 'year')).bins.map(({ counts }) => sum(counts))).toEqual([110, 114]);
  });

  it('are counted in the cells of a category and a number with few values', async () => {
    const table = csvOf('y,a,b', 60, (i) => [i < 12 ? 'yes' : 'no', 'pq'[i % 2], i % 3]);
    const { cells } = await exploring(table, { response: 'y' })('pair', { x: 'a', y: 'b' });
    expect(cells.map(({ counts }) => counts)).toEqual(range(6).map(() => [8, 2]));
  });
});

describe('a histogram', () => {
  const even = (i) => (i + 0.5) / 2000;
  it.each([
    ['a skewed column', (i) => Math.exp(12 * even(i)), { log: true }],
    ['one far value', (i) => (i ? even(i) : 1e12), { log: false, tails: [false, true] }],
    ['two long tails', (i) => Math.tan(Math.PI * (even(i) - 0.5)), { tails: [true, true] }],
    ['a large offset', (i) => 1.7e12 + i, { tails: [false, false] }],
    ['tiny values', (i) => even(i) * 1e-200, { tails: [false, false] }],
    ['mostly zeros', (i) => (i % 10 ? 0 : i * i), { crowded: { value: 0 } }],
  ])('spreads %s over its bins, and loses no row', async (_, value, expected) => {
    const { bins, scale } = await distribution(
      exploring(
        csvOf('x,z', 2000, (i) => [value(i), 1]),
        { numeric: ['x'] },
      ),
      'x',
    );
    const counts = bins.map((bin) => bin.counts[0]);
    const last = counts.length - 1;
    const within = (bin) => (cell) => cell >= scale.edges[bin] && (bin === last || cell < scale.edges[bin + 1]);
    expect(scale).toMatchObject(expected);
    expect(counts).toEqual(counts.map((_, bin) => range(2000).map(value).filter(within(bin)).length));
    expect(sum(counts)).toBe(2000);
    expect(Math.max(...counts.slice(scale.crowded ? 1 : 0))).toBeLessThan(600);
  });
});

describe('dates and times', () => {
  const day = (i) => new Date(Date.UTC(2024, 0, 1 + i)).toISOString().slice(0, 10);
  const clock = (i) => `${Math.floor((i % 360) / 15)}:${10 + (i % 15)}`;
  const table = csvOf('y,iso,uk,at,far', 366, (i) => {
    return [+(i < 183), day(i), day(i).split('-').reverse().join('/'), clock(i), i ? day(i) : '9999-12-31'];
  });
  const sizes = ({ bins }) => bins.map(({ counts }) => sum(counts));

  it('are counted along time', async () => {
    const ask = exploring(table, { response: 'y' });
    const [iso, uk, at, far] = await ask('distributions', { names: ['iso', 'uk', 'at', 'far'] });
    // Fortnights count from 5 January 1970, and 2024 starts 19,719 = 14 × 1,408 + 7 days later.
    expect(sizes(iso)).toEqual([7, ...range(25).map(() => 14), 9]);
    expect([iso.bins[0].label, iso.scale.time.ends]).toEqual(['2023-12-25 to before 2024-01-08', [day(0), day(365)]]);
    expect(uk).toEqual(iso);
    expect([sizes(at), at.bins[23].label]).toEqual([[21, ...range(23).map(() => 15)], '23:00 to before 24:00']);
    expect(sizes(far)).toEqual([6, ...range(25).map(() => 14), 9, 1]);
  });

  it('of whole months are not cut finer', async () => {
    const months = csvOf('m,z', 600, (i) => [`2024-0${1 + (i % 3)}-01`, i]);
    const { bins, scale } = await distribution(exploring(months), 'm');
    expect([sizes({ bins }), scale.time.labels]).toEqual([
      [200, 200, 200],
      ['2024-01', '2024-02', '2024-03', '2024-04'],
    ]);
  });

  it('take the order of day and month from the validation', async () => {
    const open = csvOf('y,d,z', 120, (i) => [i % 2, `0${1 + (i % 9)}/0${1 + (i % 7)}/2024`, i % 5]);
    const ask = exploring(open, { response: 'y', validation: { method: 'time', column: 'd', dateOrder: 'dmy' } });
    // The latest fifth is held out: July's 17 rows and the last of June's. Month first, the end would be in August.
    expect((await distribution(ask, 'd')).scale.time.ends).toEqual(['2024-01-01', expect.stringMatching(/^2024-06/)]);
  });

  it('are called so, and offer their parts until those are derived', async () => {
    const { columns } = (await exploring(table)('columns')).reading;
    expect([columns[1], columns[3]]).toMatchObject([
      { time: 'date', offers: [{ title: 'Use the month and weekday of iso' }] },
      { time: 'time', reason: 'times of day', offers: [{ title: 'Use the hour of at' }] },
    ]);
    const after = await exploring(table, editedText('{}', columns[3].offers[0].edits))('columns');
    expect([after.reading.columns[3].offers, after.reading.columns[5].name]).toEqual([[], 'at_hour']);
  });
});

describe('the bars', () => {
  it('leave out the rare levels, and say what share those hold', async () => {
    const ask = exploring(csvOf('ticket,z', 200, (i) => [`T${i >> 1}x`, i]));
    const tickets = await distribution(ask, 'ticket');
    expect(classBars(await ask('columns'), 'ticket', tickets).bars.map(({ y }) => y)).toEqual(
      range(23).map(() => 0.01),
    );
    expect(scaleNote(tickets)).toContain('The other 77 hold 77% of the rows');
  });

  it.each([
    [2, true],
    [4, false],
  ])('of %i overlaid classes are filled: %s', async (classes, isFilled) => {
    const ask = exploring(
      csvOf('y,x', 200, (i) => [i % classes, i + 0.5]),
      { response: 'y' },
    );
    const { overlaid, opacity } = classBars(await ask('columns'), 'x', await distribution(ask, 'x'));
    expect([overlaid, opacity > 0]).toEqual([true, isFilled]);
  });
});

it('splits at the median under a free name, and takes the source off the features', async () => {
  const table = csvOf('a b,a b01,c', 20, (i) => [i + 0.5, i % 3, i % 4]);
  const before = '{"response": "c", "positive": "1", "features": ["a b", "a b01"]}';
  const after = editedText(before, medianSplitEdits(parseConfig(before), 'a b', ['a b', 'a b01', 'c']));
  expect(JSON.parse(after)).toEqual({
    response: 'a b01_',
    features: ['a b01'],
    derive: { 'a b01_': '`a b` > median(`a b`)' },
  });
  const { classCounts, reading } = await exploring(table, after)('columns');
  expect([classCounts, reading.columns.at(-1).formula]).toEqual([[10, 10], '`a b` > median(`a b`)']);
});

it('draws only the rows in view of a wide table, searches them, and keeps names as text', async () => {
  const names = range(2000).map((j) => `<img ${j}>`);
  const exploration = await exploring(csvOf(names.join(','), 4, (i) => names.map((_, j) => i * j)))('columns');
  const html = (search) => {
    const view = { ...FIRST_VIEW, search };
    const listed = listedColumns(exploration.reading.columns, new Map(), view);
    const list = h(ColumnList, { exploration, listed, aucs: new Map() });
    const contexts = [
      [ThemeContext, {}],
      [EditorContext, {}],
      [ExploringContext, { view }],
    ];
    return render(contexts.reduce((inner, [{ Provider }, value]) => h(Provider, { value }, inner), list));
  };
  vi.stubGlobal('window', { innerHeight: 800 });
  onTestFinished(() => vi.unstubAllGlobals());
  expect(html('').match(/scope="row"/g).length).toBeLessThan(40);
  expect(html('').replace(/"[^"]*"/g, '')).not.toContain('<img');
  expect(html('IMG 1999').match(/scope="row"/g)).toHaveLength(1);
});
