import { stringify } from 'csv-stringify/sync';
import { logger, parse, View, Warn } from 'vega';
import { compile } from 'vega-lite';
import { describe, expect, it } from 'vitest';
import { fittedModels } from '../../../src/core/report/verdict';
import { calibrationChart } from '../../../webview/charts/calibration';
import { confusionChart } from '../../../webview/charts/confusion';
import { curveChart, GAINS, overlayChart, PRECISION_RECALL, ROC } from '../../../webview/charts/curves';
import { errorChart, neighbourChart } from '../../../webview/charts/error-curves';
import { forestChart } from '../../../webview/charts/forest';
import { importanceChart } from '../../../webview/charts/importance';
import { intervalChart } from '../../../webview/charts/intervals';
import { projectionChart } from '../../../webview/charts/projection';
import { regionsChart } from '../../../webview/charts/regions';
import { standalone } from '../../../webview/charts/standalone';
import { atThreshold, sweptCounts } from '../../../webview/threshold';
import { analysed } from './analysed';

const theme = { ink: '#222', paper: '#fff', font: 'sans-serif', dark: false, highContrast: false };

function chartsOf({ report, views }) {
  const ofModels = fittedModels(report).flatMap((model) => {
    const view = views.find((one) => one.model === model.name);
    const particular = [
      regionsChart(report, model, view.regions),
      model.name === 'logistic' && forestChart(report, model.fit, true),
      view.projection && projectionChart(report, model.fit, view.projection),
      view.neighbourCurve && neighbourChart(report, view.neighbourCurve),
    ];
    const alikeForAll = [
      confusionChart(report, model),
      ...[ROC, PRECISION_RECALL, GAINS].map((kind) => curveChart(kind, report, model)),
      calibrationChart(report, model),
      importanceChart(report, model, view.importance),
      model.sweep && errorChart(report, model, model.sweep),
    ];
    return model.name === 'lda' ? [...particular, ...alikeForAll] : particular;
  });
  const label = report.data.positive ?? report.data.classes[0];
  return [...ofModels, intervalChart(report, 'accuracy'), overlayChart(ROC, report, label)].filter(Boolean);
}

/** The chart as it is saved, read back from JSON and drawn. Any warning fails the test. */
async function svgOf(chart) {
  const warnings = [];
  const log = logger(Warn, undefined, (_method, _level, input) => warnings.push([...input].join(' ')));
  const spec = JSON.parse(JSON.stringify(standalone(chart, theme)));
  const svg = await new View(parse(compile(spec, { logger: log }).spec), { renderer: 'none', logger: log }).toSVG();
  expect(warnings, chart.name).toEqual([]);
  expect(svg, chart.name).not.toMatch(/NaN|undefined|Infinity/);
  return svg;
}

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
    ['a number and a category', { response: 'species', features: ['island', 'body_mass_g'] }],
  ])('%s', async (_, keys) => {
    const charts = chartsOf(await analysed('penguins.csv', keys));
    expect(charts.length).toBeGreaterThan(12);
    for (const chart of charts) {
      expect(await svgOf(chart), chart.name).toMatch(/class="mark-(line|rect|symbol) role-mark[^>]*><path/);
    }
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
    const moved = atThreshold(report, model, threshold, sweptCounts(report, model, threshold));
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

it('warns of a slice that the held features overrule', async () => {
  const { report, views } = await analysed('wdbc.csv', { response: 'diagnosis', models: 'lda' });
  const { regions } = views[0];
  const caption = (logOdds) => {
    const shaded = [-logOdds, logOdds].map((value) => regions.logOdds[0].map(() => value));
    const rows = regions.points.rows.slice(0, 10).map((row, i) => ({ ...row, probability: i < 2 ? 0.9 : 0.1 }));
    return regionsChart(report, report.models[0], { ...regions, logOdds: shaded, points: { ...regions.points, rows } })
      .caption;
  };
  expect(caption(3)).toContain('only 20% of the points');
  expect(caption(-3)).not.toContain('only');
});
