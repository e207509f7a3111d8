import { expect, it } from 'vitest';
import { atThreshold, nearestThreshold, sweptCounts } from '../../../webview/threshold';
import { analysed } from './analysed';
import { madeReport } from './made-report';

it.each(['female', 'male'])('a slider step shows what a refit would, with %s positive', async (positive) => {
  const keys = { response: 'sex', positive, features: ['bill_depth_mm', 'body_mass_g'], knn: { k: 10 } };
  const { report } = await analysed('penguins.csv', keys);
  for (const threshold of [0, 0.3, 1]) {
    const refit = await analysed('penguins.csv', { ...keys, threshold });
    report.models.forEach((model, i) => {
      const { confusion, metrics, intervals, undefinedMetrics, trainingError } = refit.report.models[i];
      expect(atThreshold(report, model, threshold, sweptCounts(report, model, threshold))).toEqual(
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
  expect(sweptCounts(report, { ...model, sweep }, 0.29)).toBeUndefined();
});
