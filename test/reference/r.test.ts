import { describe, expect, it } from 'vitest';
import { analysed, TRAINING } from '../unit/engine/analysed';
import values from './values.json';

/** R ranks rows by probabilities, which round into ties, and its optimisers stop a little early. */
const toleranceAt = (place) => (/_auc|average_precision|comparisons/.test(place) ? 3e-4 : 1e-5);

/** The places where `actual` is not what R found. It may hold more. */
function departures(expected, actual, place = '') {
  if (expected !== null && typeof expected === 'object') {
    return Object.entries(expected).flatMap(([key, value]) => departures(value, actual?.[key], `${place}/${key}`));
  }
  const close =
    typeof expected === 'number' && Math.abs(actual - expected) <= toleranceAt(place) * Math.abs(expected) + 1e-9;
  return actual === expected || (close && actual !== null) ? [] : [`${place}: R has ${expected}, we have ${actual}`];
}

describe("R's values", () => {
  it.each(values.cases)('$about', async ({ file, config, expected }) => {
    expect(departures(expected, (await analysed(file, config)).report)).toEqual([]);
  });

  it("gives spam's exact deviance beside R's capped one", async () => {
    const { fit } = (await analysed('spam.csv', { response: 'isjunk', models: ['logistic'], validation: TRAINING }))
      .model;
    expect([fit.deviance, fit.asGlm.deviance].map((value) => value.toFixed(1))).toEqual(['4269.1', '4227.1']);
    expect([fit.residuals[0], fit.asGlm.residuals[0]].map((value) => value.toFixed(4))).toEqual(['-9.7997', '-8.4904']);
  });
});
