import { describe, expect, it } from 'vitest';
import { analysed } from '../unit/engine/analysed';
import values from './values.json';

/** R ranks rows by probabilities, which round into ties, and its optimisers stop a little early. */
const toleranceAt = (place) => (/_auc|average_precision|comparisons/.test(place) ? 3e-4 : 1e-5);

/** The places where `actual` is not what R found. Its objects may hold more keys. */
function departures(expected, actual, place = '') {
  if (expected !== null && typeof expected === 'object') {
    const entries = Object.entries(expected);
    // R lists only the first few held-out rows.
    const isWholeList = Array.isArray(expected) && !place.endsWith('/heldOut');
    if (isWholeList && actual?.length !== entries.length)
      return [`${place}: R has ${entries.length} items, we have ${actual?.length}`];
    if (!isWholeList && entries.length === 0) return [`${place}: R gives nothing to compare`];
    return entries.flatMap(([key, value]) => departures(value, actual?.[key], `${place}/${key}`));
  }
  const close =
    typeof expected === 'number' && Math.abs(actual - expected) <= toleranceAt(place) * Math.abs(expected) + 1e-9;
  return actual === expected || (close && actual !== null) ? [] : [`${place}: R has ${expected}, we have ${actual}`];
}

describe("R's values", () => {
  it.each(values.cases)('$about', async ({ file, config, expected }) => {
    expect(expected.models.map(({ fit, metrics }) => Boolean(fit ?? metrics))).toEqual(config.models.map(() => true));
    expect(departures(expected, (await analysed(file, config)).report)).toEqual([]);
  });

  it.each([
    [{}, { a: 1 }],
    [{ a: {} }, { a: { b: 1 } }],
    [{ a: [] }, { a: [1] }],
    [{ a: 1 }, {}],
    [{ a: 0 }, { a: null }],
    [{ a: 1 }, { a: 1.001 }],
  ])('%j is not met by %j', (expected, actual) => expect(departures(expected, actual)).toHaveLength(1));
});
