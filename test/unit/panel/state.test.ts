import { describe, expect, it } from 'vitest';
import { parseConfig } from '../../../src/core/config/parse';
import { typeEdits, usageEdits } from '../../../webview/column-edits';
import { OPENING, reduce } from '../../../webview/state';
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

describe('overriding a column', () => {
  const { data } = reported(0.5).report;
  const config = (keys) => parseConfig(JSON.stringify({ response: 'Churn', ...keys }));
  it.each([
    [usageEdits(config({ exclude: 'id' }), data, 'age', false), 'exclude', ['id', 'age']],
    [usageEdits(config({ features: ['AGE', 'plan'] }), data, 'age', false), 'features', ['plan']],
    [usageEdits(config({ exclude: ['zip'] }), data, 'zip', true), 'exclude', undefined],
    [usageEdits(config({}), data, 'id', true), 'features', ['age', 'plan', 'id']],
    [typeEdits(config({}), 'age', 'categorical'), 'categorical', ['age']],
    [typeEdits(config({ categorical: ['age'] }), 'age', 'numeric'), 'categorical', undefined],
  ])('makes the least edit (%#)', (edits, key, value) => expect(edits).toEqual([{ path: [key], value }]));
});
