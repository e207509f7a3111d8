import { describe, expect, it } from 'vitest';
import { editedText } from '../../../src/core/config/edit-text';
import { parseConfig } from '../../../src/core/config/parse';
import { chosenModel, modelOnShow, OPENING, reduce } from '../../../webview/state/state';
import { starterText } from '../../../src/editor/config/starter';
import { typeEdits, usageEdits } from '../../../webview/explore/column-edits';
import { madeReport } from './made-report';

function reported(threshold, changes = {}, classes = undefined) {
  const { report, model } = madeReport(
    [
      [8, 2],
      [3, 7],
    ],
    classes,
    changes,
  );
  return { type: 'report', model: 'logistic', report: { ...report, models: [{ ...model, threshold }] } };
}
const after = (...actions) => actions.reduce(reduce, reduce(OPENING, reported(0.5)));
const slide = (threshold) => ({ type: 'slide', threshold });
const release = (threshold) => ({ type: 'release', threshold });
const BEGUN = { type: 'working' };

describe('a moved threshold', () => {
  it.each([
    ['ends when the report agrees', [slide(0.3), release(0.3), BEGUN, reported(0.3)], undefined],
    ['outlasts the report of an earlier release', [release(0.3), release(0.4), BEGUN, reported(0.3)], 0.4],
    ['outlasts a report that was on its way', [BEGUN, release(0.3), reported(0.5)], 0.3],
    ['outlasts any report while it is held', [release(0.3), slide(0.31), reported(0.3), reported(0.9)], 0.31],
    ['yields to an edit of the config', [release(0.3), reported(0.8)], undefined],
    ['yields to an undo once it has landed', [release(0.3), reported(0.3), reported(0.5)], undefined],
    ['comes back to where it began', [release(0.3), release(0.5), reported(0.3)], 0.5],
    ['is nothing when dropped where it was', [slide(0.3), release(0.5)], undefined],
    ['replaces a rule of the same value', [reported(0.5, { thresholdRule: { maximize: 'mcc' } }), release(0.5)], 0.5],
    ['does not carry over to other classes', [slide(0.3), reported(0.5, {}, ['a', 'b'])], undefined],
  ])('%s', (_, actions, expected) => expect(after(...actions).threshold?.value).toBe(expected));
});

describe('a report is stale', () => {
  const progress = { type: 'working', progress: { stage: 'Fitting KNN', done: 0.5 } };
  const partial = reported(0.5, { pending: ['knn'] });
  it.each([
    ['once a new fit begins', [BEGUN, progress], true],
    ['when that fit is cancelled', [BEGUN, { type: 'cancelled' }], true],
    ['after a fault', [{ type: 'problem', problem: { message: 'No.' } }], true],
    ['not while its own models arrive', [BEGUN, partial, progress], false],
    ['not when only its last model is cancelled', [BEGUN, partial, progress, { type: 'cancelled' }], false],
  ])('%s', (_, actions, expected) => expect(after(...actions).stale).toBe(expected));
});

describe('the model in the header', () => {
  const fitting = (model) => ({ type: 'working', progress: { stage: 'Fitting' }, model });
  const choose = (model) => ({ type: 'choose', model });
  it.each([
    ['follows an edit of the config while it is fitted', [BEGUN, fitting('forest')], 'forest'],
    ['stays through a cancel', [BEGUN, fitting('forest'), { type: 'cancelled' }], 'forest'],
    ['is the one just chosen, whatever was being fitted', [fitting('forest'), choose('knn'), fitting('forest')], 'knn'],
    ['goes back to the one on show', [BEGUN, fitting('forest'), choose('logistic')], 'logistic'],
    ['outlasts a report that was on its way', [choose('forest'), reported(0.5)], 'forest'],
    ['yields to an undo during its fit', [choose('forest'), BEGUN, fitting('forest'), reported(0.5)], 'logistic'],
  ])('%s', (_, actions, expected) => {
    const state = after(...actions);
    expect([chosenModel(state), modelOnShow(state)]).toEqual([expected, 'logistic']);
  });
});

describe('overriding a column', () => {
  const { data } = reported(0.5).report;
  const config = (keys) => parseConfig(JSON.stringify({ response: 'Churn', ...keys }));
  it.each([
    [usageEdits(config({ exclude: 'id' }), data.features, 'age', false), 'exclude', ['id', 'age']],
    [usageEdits(config({ features: ['AGE', 'plan'] }), data.features, 'age', false), 'features', ['plan']],
    [usageEdits(config({}), data.features, 'id', true), 'features', ['age', 'plan', 'id']],
  ])('makes the least edit (%#)', (edits, key, value) => expect(edits).toEqual([{ path: [key], value }]));

  it.each([starterText({ response: 'y' }, 2), starterText({ response: 'y', exclude: ['zip'] }), '{ "response": "y" }'])(
    'ends as it began when a column is unticked and ticked again (%#)',
    (before) => {
      const tick = (text, use) => editedText(text, usageEdits(parseConfig(text), data.features, 'age', use));
      expect(parseConfig(tick(before, false)).exclude).toContain('age');
      expect(tick(tick(before, false), true)).toBe(before);
    },
  );

  it.each([
    ['a text column, though the number did not fit', {}, 'categorical', ['numeric', 'categorical'], {}],
    ['a number column', {}, 'numeric', ['categorical'], { categorical: ['Plan'] }],
    ['an overridden column', { categorical: ['plan'] }, 'categorical', ['numeric'], {}],
    [
      'a column under both keys',
      { numeric: ['Plan'], categorical: ['Plan'] },
      'categorical',
      ['categorical'],
      { categorical: ['Plan'] },
    ],
  ])('sets the type of %s', (_, keys, type, choices, expected) => {
    const edited = choices.reduce(
      (text, to) => editedText(text, typeEdits(config(keys), { name: 'Plan', type }, to)),
      JSON.stringify(keys),
    );
    expect(JSON.parse(edited)).toEqual(expected);
  });
});

describe('leaving Compare', () => {
  const config = { model: 'knn', models: ['logistic', 'qda'] };
  const reportOf = (...names) => {
    const { report } = reported(0.5);
    return {
      type: 'report',
      model: 'knn',
      config,
      report: { ...report, models: names.map((name) => ({ ...report.models[0], name })) },
    };
  };
  const opened = { type: 'open', identity: { mode: 'fit' }, tab: 'Overview' };
  const [compare, overview] = ['Compare', 'Overview'].map((tab) => ({ type: 'tab', tab }));
  const visited = [opened, reportOf('knn'), compare, reportOf('logistic', 'qda'), overview].reduce(reduce, OPENING);

  it('goes back to the config’s model, though the comparison lacks it', () => {
    expect([visited.identity.mode, modelOnShow(visited)]).toEqual(['fit', 'knn']);
  });

  it('shows nothing of the other models, their warnings included, until that model’s own report has come', () => {
    expect(reduce(visited, reportOf('logistic', 'qda')).switching).toBe(true);
    expect(reduce(visited, reportOf('knn')).switching).toBe(false);
  });
});

it('takes a column out of its terms by excluding it', () => {
  const config = { features: ['log(a)', 'a:b'], exclude: [] };
  const data = { features: [{ name: 'a' }, { name: 'b' }] };
  expect(usageEdits(config, data.features, 'a', false)).toEqual([{ path: ['exclude'], value: ['a'] }]);
});
