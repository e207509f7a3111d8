import fc from 'fast-check';
import { expect, test } from 'vitest';
import { firstEqualRows } from '../../../src/core/plan/equal-rows';

test.each([2, 9])('each row is matched to the first that equals it, among %i columns', (width) => {
  const cell = fc.constantFrom(0, -0, NaN, 1.5);
  // Rows differ in one cell at most from a few patterns, so that many are equal, or nearly so.
  const row = fc.tuple(fc.nat(2), fc.nat(width), cell);
  fc.assert(
    fc.property(fc.array(row, { maxLength: 60 }), (drawn) => {
      const columns = Array.from({ length: width }, (_, j) =>
        Float64Array.from(drawn, ([pattern, changed, value]) => (j === changed ? value : pattern * j)),
      );
      const rows = Int32Array.from(drawn.keys()).filter((i) => i % 5 !== 1);
      const text = (i) => columns.map((cells) => cells[i]).join();
      expect(firstEqualRows(columns, rows)).toEqual(rows.map((i) => rows.find((other) => text(other) === text(i))));
    }),
    { seed: 1 },
  );
});
