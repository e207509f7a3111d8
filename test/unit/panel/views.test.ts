import { h } from 'preact';
import { render } from 'preact-render-to-string';
import { expect, it } from 'vitest';
import { parseConfig } from '../../../src/core/config/parse';
import { Results } from '../../../webview/app/results';
import { EditorContext } from '../../../webview/components/context';
import { ThemeContext } from '../../../webview/components/use-theme';
import { OPENING, TABS } from '../../../webview/state/state';
import { analysed } from './analysed';

const KEYS = { response: 'Species', model: 'lda', models: ['lda', 'qda'], validation: { method: 'loo' } };
const { report } = await analysed('iris.csv', KEYS);

function htmlOf(tab, shown = report) {
  const state = { ...OPENING, tab, report: shown, model: 'lda', config: parseConfig(JSON.stringify(KEYS)) };
  const results = h(Results, { state: { ...state, work: { type: 'done' } }, report: shown });
  const themed = h(ThemeContext.Provider, { value: { dark: false } }, results);
  return render(h(EditorContext.Provider, { value: { report: shown } }, themed));
}

const textOf = (tab) => htmlOf(tab).replace(/(<[^>]*>|\s)+/g, ' ');

// With CV = TRUE, MASS::lda gets 147 of the 150 rows right, and MASS::qda 146.
it.each([
  [
    'Overview',
    /iris\.csv Species, 3 classes 150 rows.* Accuracy 98\.0%; .* 33\.3%.* versicolor: 96% found, and 2 rows taken for virginica/,
  ],
  ['Metrics', /Accuracy 0\.980 0\.943–0\.993 0\.333 .* versicolor 50 0\.960 0\.990 .* virginica 50 0\.980 0\.980/],
  ['Compare', /Accuracy 0\.980 0\.973 0\.333/],
])('the %s tab says what R finds', (tab, expected) => {
  expect(textOf(tab)).toMatch(expected);
});

it.each(TABS.filter((tab) => tab !== 'Explore'))("the %s tab keeps a table's text as text", async (tab) => {
  const hostile = JSON.parse(JSON.stringify(report).replace(/setosa|Sepal\.Length|iris\.csv/g, '<img src=$&>'));
  const html = htmlOf(tab, hostile);
  expect(html).toContain('&lt;img src=iris.csv>');
  expect(html).not.toMatch(/<img|undefined|NaN/);
});

it('says once that the positive class is rare', () => {
  const notes = [{ code: 'rare-positive', severity: 'info', message: 'From the plan.' }];
  const said = (betterThreshold) =>
    htmlOf('Overview', { ...report, notes, models: [{ ...report.models[0], betterThreshold }] }).match(/From the \w+/g);
  expect(said({ message: 'From the model.', fix: { title: 'Tune', edits: [] } })).toEqual(['From the model']);
  expect(said(undefined)).toEqual(['From the plan']);
});
