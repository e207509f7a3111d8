import { stringify } from 'csv-stringify/sync';
import { logger, parse, textMetrics, View, Warn } from 'vega';
import { compile } from 'vega-lite';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { fittedModels } from '../../../src/core/report/verdict';
import { calibrationChart } from '../../../webview/charts/calibration';
import { confusionChart } from '../../../webview/charts/confusion';
import { curveChart, GAINS, overlayChart, PRECISION_RECALL, ROC } from '../../../webview/charts/curves';
import { effectChart, effectScale } from '../../../webview/charts/effects';
import { errorChart } from '../../../webview/charts/error-curves';
import { tuningChart } from '../../../webview/charts/tuning-curves';
import { importanceChart } from '../../../webview/charts/importance';
import { oddsRatioChart } from '../../../webview/charts/odds-ratios';
import { projectionChart } from '../../../webview/charts/projection';
import { regionsChart } from '../../../webview/charts/regions';
import { standalone } from '../../../webview/charts/standalone';
import { atThreshold, reportedCounts } from '../../../webview/state/threshold';
import { analysed } from './analysed';

const theme = { ink: '#222', paper: '#fff', font: 'sans-serif', dark: false, highContrast: false };

function chartsOf({ report, views }) {
  const ofModels = fittedModels(report).flatMap((model) => {
    const view = views.find((one) => one.model === model.name);
    const particular = [
      regionsChart(report, model, view.regions),
      model.name === 'logistic' && oddsRatioChart(report, model.fit, true),
      view.projection && projectionChart(report, model.fit, view.projection),
      view.tuningCurve && tuningChart(report, model, view.tuningCurve),
    ];
    const alikeForAll = [
      confusionChart(report, model),
      ...[ROC, PRECISION_RECALL, GAINS].map((kind) => curveChart(kind, report, model)),
      calibrationChart(report, model),
      importanceChart(report, model, view.importance),
      ...view.effects.columns
        .slice(0, 3)
        .map((effect) => effectChart(report, effect, effectScale(report, view.effects.columns), 'Effects')),
      model.sweep && errorChart(report, model, model.sweep),
    ];
    return model.name === 'lda' ? [...particular, ...alikeForAll] : particular;
  });
  const label = report.data.positive ?? report.data.classes[0];
  return [...ofModels, overlayChart(ROC, report, label)].filter(Boolean);
}

/** The chart as it is saved, read back from JSON and drawn. Any warning fails the test. */
async function drawn(chart) {
  const warnings = [];
  const log = logger(Warn, undefined, (_method, _level, input) => warnings.push([...input].join(' ')));
  const spec = JSON.parse(JSON.stringify(standalone(chart, theme)));
  const view = new View(parse(compile(spec, { logger: log }).spec), { renderer: 'none', logger: log });
  const svg = await view.toSVG();
  expect(warnings, chart.name).toEqual([]);
  expect(svg, chart.name).not.toMatch(/NaN|undefined|Infinity/);

  const within = ({ role, marktype, name, items }) =>
    marktype === 'group'
      ? items.flatMap((group) => group.items.flatMap(within))
      : role === 'mark'
        ? items.map((item) => ({ item, dataset: spec.layer[/^layer_(\d+)/.exec(name)[1]].data.name }))
        : [];
  const marks = within(view.scenegraph().root);
  const [width, height] = [view.width(), view.height()];
  const itemsOf = (name) => marks.filter(({ dataset }) => dataset === name).map(({ item }) => item);
  return { svg, spec, width, height, itemsOf };
}

const svgOf = async (chart) => (await drawn(chart)).svg;

const entities = { lt: '<', gt: '>', amp: '&', quot: '"' };
const textsOf = (svg) =>
  [...svg.matchAll(/<text[^>]*>([^<]+)</g)].map(([, text]) => text.replace(/&(\w+);/g, (_, name) => entities[name]));

describe('every chart draws', () => {
  it.each([
    ['two classes', { response: 'sex', features: ['bill_depth_mm', 'body_mass_g', 'species'] }],
    ['three classes', { response: 'species', features: ['bill_length_mm', 'bill_depth_mm'] }],
    ['one number', { response: 'sex', features: ['body_mass_g'] }],
    ['one category', { response: 'species', features: ['island'] }],
    ['two categories', { response: 'sex', features: ['island', 'species'] }],
    ['three classes among many features', { response: 'species', exclude: ['fold'] }],
    ['a number and a category', { response: 'species', features: ['island', 'body_mass_g'] }],
  ])('%s', async (_, keys) => {
    const charts = chartsOf(await analysed('penguins.csv', keys));
    expect(charts.length).toBeGreaterThan(12);
    for (const chart of charts) {
      const { spec, width, height, itemsOf } = await drawn(chart);
      const places = new Set();
      for (const [name, values] of Object.entries(spec.datasets)) {
        const items = itemsOf(name);
        expect(items.length, `${chart.name}: ${name}`).toBeGreaterThanOrEqual(values.length);
        // The regions' colour key lies just above the plot.
        const inView = ({ x1, x2, y1, y2 }) => x2 >= 0 && x1 <= width && y2 >= -30 && y1 <= height;
        const shapes = items.filter(({ mark }) => mark.marktype !== 'text' && !mark.clip);
        const outside = shapes.map(({ bounds }) => bounds).filter((bounds) => !inView(bounds));
        expect(outside, `${chart.name}: ${name}`).toEqual([]);
        if (name !== 'guides') for (const { x, y, x2 } of items) places.add(`${x} ${y} ${x2}`);
      }
      expect(places.size, chart.name).toBeGreaterThan(1);
    }
  });

  it('a tree’s effect as steps, and a smooth model’s as slopes', async () => {
    const keys = { response: 'Species', features: ['Petal.Width'], models: ['tree', 'lda'] };
    const { report, views } = await analysed('iris.csv', keys);
    const slopesOf = async (name) => {
      const { columns } = views.find(({ model }) => model === name).effects;
      const svg = await svgOf(effectChart(report, columns[0], effectScale(report, columns, 2), ''));
      const paths = [...svg.matchAll(/class="mark-line role-mark[^>]*><path d="M([^"]+)"/g)];
      expect(paths).not.toEqual([]);
      return paths.flatMap(([, path]) => {
        const corners = path.split('L').map((corner) => corner.split(','));
        return corners.slice(1).filter(([x, y], i) => x !== corners[i][0] && y !== corners[i][1]);
      });
    };
    expect(await slopesOf('tree')).toEqual([]);
    expect(await slopesOf('lda')).not.toEqual([]);
  });

  it.each([
    ['whole', []],
    ['with gaps', [{ value: null, rows: 5, effects: [0, 0] }]],
  ])('a small effect chart of thousands, %s, with its tick labels apart', async (_, missing) => {
    const report = { data: { classes: ['no', 'yes'], positive: 'yes', response: 'y' } };
    const points = [...[100, 4900].map((value) => ({ value, rows: 50, effects: [0, 0], stretch: 0 })), ...missing];
    const effect = { feature: 'price', points, density: [50, 50], omitted: 0 };
    const chart = effectChart(report, effect, effectScale(report, [effect]), '');
    // Without a canvas, Vega takes letters to be much wider than they are.
    const measuring = vi.spyOn(textMetrics, 'width').mockImplementation((_, text) => 6.4 * String(text).length);
    onTestFinished(() => measuring.mockRestore());
    const view = new View(parse(compile(chart.spec({ theme, width: 222 })).spec), { renderer: 'none' });
    await view.runAsync();
    const labelsIn = ({ role, marktype, items }) =>
      marktype === 'group'
        ? items.flatMap((group) => group.items.flatMap(labelsIn))
        : role === 'axis-label'
          ? items
          : [];
    const boxes = labelsIn(view.scenegraph().root)
      .filter(({ baseline, opacity }) => baseline === 'top' && opacity !== 0)
      .map(({ bounds }) => bounds);
    expect(boxes.length).toBeGreaterThan(2);
    expect(Math.min(...boxes.slice(1).map(({ x1 }, i) => x1 - boxes[i].x2))).toBeGreaterThan(6);
  });

  it('the ROC curve, around the share of pairs that are in the right order', async () => {
    const rows = Array.from({ length: 60 }, (_, i) => [(i % 2) + 2 * Math.sin(i), i % 2 ? 'yes' : 'no']);
    const [yes, no] = ['yes', 'no'].map((label) => rows.filter(([, y]) => y === label).map(([x]) => x));
    const ordered = yes.flatMap((a) => no.filter((b) => a > b)).length / (yes.length * no.length);
    const keys = { response: 'y', models: 'lda', validation: { method: 'training' } };
    const { report } = await analysed(stringify([['x', 'y'], ...rows]), keys);
    const { width, height, itemsOf } = await drawn(curveChart(ROC, report, report.models[0]));
    const line = itemsOf('points');
    const area = line.slice(1).reduce((sum, { x, y }, i) => sum + (x - line[i].x) * (height - (y + line[i].y) / 2), 0);
    expect(area / (width * height)).toBeCloseTo(ordered, 6);
  });

  it("the confusion matrix of MASS::lda's leave-one-out on iris, with the truth in rows", async () => {
    const { report } = await analysed('iris.csv', {
      response: 'Species',
      models: 'lda',
      validation: { method: 'loo' },
    });
    const { itemsOf } = await drawn(confusionChart(report, report.models[0]));
    const counts = itemsOf('cells').filter(({ text }) => /^\d+$/.test(text));
    counts.sort((a, b) => a.y - b.y || a.x - b.x);
    expect(counts.map(({ text }) => Number(text))).toEqual([50, 0, 0, 0, 48, 2, 0, 1, 49]);
  });
});

it.each([[['a.b[0]', 'datum.x+"\\']], [['constructor', '__proto__']]])(
  'shows %j and other names literally',
  async (names) => {
    const labels = ['__proto__', 'constructor', `<i>"a'b`];
    const rows = Array.from({ length: 90 }, (_, i) => [
      (i % 3) + Math.sin(i),
      Math.cos(i * 5) - (i % 3),
      labels[i % 3],
    ]);
    const charts = chartsOf(await analysed(stringify([[...names, 'toString'], ...rows]), { response: 'toString' }));
    const texts = async (name) => textsOf(await svgOf(charts.find((chart) => chart.name === name)));
    expect(await texts('confusion')).toEqual(expect.arrayContaining(labels));
    expect(await texts('roc')).toEqual(expect.arrayContaining(labels));
    expect(await texts('regions')).toEqual(expect.arrayContaining([...labels, ...names]));
    const titles = (await svgOf(charts.find(({ name }) => name === 'regions'))).match(/role-axis-title.*?<\/text>/g);
    expect(titles.flatMap(textsOf).sort()).toEqual(names.toSorted());
    expect(await texts('importance')).toEqual(expect.arrayContaining(names));

    for (const chart of charts) {
      await svgOf(chart);
      JSON.stringify(compile(standalone(chart, theme)).spec, (key, value) => {
        if (['field', 'signal', 'expr'].includes(key))
          expect(JSON.stringify(value)).not.toMatch(/proto|<i>|a\.b|datum\.x\+/);
        return value;
      });
    }
  },
);

it('changes only data as the threshold moves, and marks exactly the matrix’s errors', async () => {
  const { report, views } = await analysed('penguins.csv', {
    response: 'sex',
    features: ['bill_depth_mm', 'body_mass_g'],
    models: 'lda',
  });
  const [model] = report.models;
  const shapes = [0.03, 0.5, 0.9].map((threshold) => {
    const moved = atThreshold(report, model, threshold, reportedCounts(report, model, threshold));
    const charts = [
      regionsChart(report, moved, views[0].regions),
      confusionChart(report, moved),
      curveChart(ROC, report, moved),
    ];
    const specs = charts.map((chart) => chart.spec({ theme, width: 300 }));
    expect(specs[0].datasets.errors).toHaveLength(moved.confusion[0][1] + moved.confusion[1][0]);
    return specs.map((spec) => ({ ...spec, datasets: Object.keys(spec.datasets) }));
  });
  expect(shapes[1]).toEqual(shapes[0]);
  expect(shapes[2]).toEqual(shapes[0]);
});

it('gives the positive class one colour, whether it sorts first or last', async () => {
  const colours = [];
  for (const positive of ['female', 'male']) {
    const { report } = await analysed('penguins.csv', { response: 'sex', positive, models: 'lda' });
    const { cells } = confusionChart(report, report.models[0]).spec({ theme, width: 300 }).datasets;
    colours.push(cells.find(({ outcome }) => outcome === 'found').color);
  }
  expect(colours[0]).toBe(colours[1]);
});

it('tells apart long class names that begin alike', async () => {
  const labels = ['Customer who renewed the contract after a call', 'Customer who renewed the contract unprompted'];
  const rows = Array.from({ length: 60 }, (_, i) => [(i % 2) + Math.sin(i), labels[i % 2]]);
  const { report } = await analysed(stringify([['x', 'y'], ...rows]), { response: 'y', models: 'lda' });
  const { params } = confusionChart(report, report.models[0]).spec({ theme, width: 250, height: 180 });
  for (const side of ['xLabels', 'yLabels']) {
    const [first, second] = params.find(({ name }) => name === side).value.map((lines) => lines.join(' '));
    expect([first, second]).toEqual([expect.stringContaining('after'), expect.stringContaining('unprom')]);
  }
});

it('deepens the shading of a rare class’s regions by steps that its rows reach', async () => {
  const { report, views } = await analysed('default.csv', {
    response: 'default',
    exclude: ['fold'],
    models: 'logistic',
  });
  const { tints, shadeLabels } = regionsChart(report, report.models[0], views[0].regions).spec({
    theme,
    width: 400,
  }).datasets;
  // 333 of 10,000 default, and the deepest step is at half of that share.
  expect(shadeLabels.map(({ text }) => text)).toEqual(['P(Yes)', '2%', '15%', '50%', '80%', '95%']);
  // Five tints in each of the two bands of student.
  expect(tints.filter(({ k }) => k === 0)).toHaveLength(10);
});
