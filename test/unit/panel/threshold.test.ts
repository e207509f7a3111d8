import { expect, it } from 'vitest';
import { editedText } from '../../../src/core/config/edit-text';
import { atThreshold, nearestThreshold, reportedCounts } from '../../../webview/state/threshold';
import { stepped, swapEdits, typedShare } from '../../../webview/state/threshold-edits';
import { analysed } from './analysed';
import { madeReport } from './made-report';

it.each(['female', 'male'])('a slider step shows what a refit would, with %s positive', async (positive) => {
  const keys = { response: 'sex', positive, features: ['bill_depth_mm', 'body_mass_g'], knn: { k: 10 } };
  const { report } = await analysed('penguins.csv', keys);
  for (const threshold of [0, 0.3, 1]) {
    const refit = await analysed('penguins.csv', { ...keys, threshold });
    report.models.forEach((model, i) => {
      const { confusion, metrics, intervals, undefinedMetrics, trainingError } = refit.report.models[i];
      expect(atThreshold(report, model, threshold, reportedCounts(report, model, threshold))).toEqual(
        expect.objectContaining({ threshold, confusion, metrics, intervals, undefinedMetrics, trainingError }),
      );
    });
  }
});

it('snaps a click to the nearest point of the curve, and to a round threshold there', () => {
  const { report, model } = madeReport([
    [8, 2],
    [3, 7],
  ]);
  const sweep = {
    thresholds: [0, 0.285, 0.3, 0.5, 1],
    truePositives: [10, 9, 9, 7, 0],
    falsePositives: [10, 4, 4, 2, 0],
  };
  expect(nearestThreshold(report, { ...model, sweep }, 0.38, 0.95)).toBe(0.3);
  expect(nearestThreshold(report, { ...model, sweep }, 0.1, 0.6)).toBe(0.5);
  expect(reportedCounts(report, { ...model, sweep }, 0.29)).toBeUndefined();
});

it('keeps each row’s prediction when the positive class is swapped under a cost rule', async () => {
  const threshold = { costs: { falsePositive: 1, falseNegative: 8 } };
  const keys = { response: 'sex', positive: 'male', features: ['body_mass_g'], models: 'lda', threshold };
  const { report } = await analysed('penguins.csv', keys);
  const swapped = JSON.parse(editedText(JSON.stringify(keys), swapEdits(report, report.models[0].threshold)));
  expect(swapped).toMatchObject({ positive: 'female', threshold: { costs: { falsePositive: 8, falseNegative: 1 } } });
  const { confusion } = (await analysed('penguins.csv', swapped)).report.models[0];
  // Missing a male is still the dear error.
  expect(confusion[1][0]).toBeLessThan(confusion[0][1] / 5);
});

it.each([
  ['0.8', 0.8],
  ['80', 0.8],
  ['97.5 %', 0.975],
  ['0,9', 0.9],
  ['0.5%', 0.005],
  ['1', 1],
  ['0', NaN],
  ['120', NaN],
  ['most', NaN],
])('reads %s as the share %s', (typed, share) => expect(typedShare(typed)).toBe(share));

it.each([
  [0.5, 1, 0.51],
  [0.29, -1, 0.28],
  [0.2734, 1, 0.28],
  [0.2734, -1, 0.27],
  [1, 1, 1],
])('steps from %s by %s to %s', (from, direction, to) => expect(stepped(from, direction)).toBe(to));
