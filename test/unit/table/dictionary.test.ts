import { expect, test } from 'vitest';
import { dictionaryReader } from '../../../src/core/formats/parquet/dictionary';

/** A run of one value: twice its length, and then the value. */
const run = (length, value) => [2 * length, value];

/** Four cells from a page of version 2, whose places take two bits each. */
function cellsOf({ repetition = [], levels = [], places, isOptional = true }) {
  const bytes = Uint8Array.from([...repetition, ...levels, 2, ...places]);
  const header = {
    uncompressed_page_size: bytes.length,
    data_page_header_v2: {
      repetition_levels_byte_length: repetition.length,
      definition_levels_byte_length: levels.length,
    },
  };
  const chunk = { codec: 'UNCOMPRESSED', compressors: {}, isOptional };
  return [...dictionaryReader([10, 20, 30], chunk)(bytes, header, 4)];
}

test('a page may hold levels of no bits, which its column has no use for', () => {
  const levels = [...run(1, 0), ...run(3, 1)];
  expect(cellsOf({ repetition: [8], levels, places: run(3, 2) })).toEqual([NaN, 30, 30, 30]);
  expect(cellsOf({ repetition: [8], levels: [8], places: run(4, 1), isOptional: false })).toEqual([20, 20, 20, 20]);
});

test.each([
  ['a place past the dictionary', run(4, 1), run(4, 3)],
  ['a level that is neither 0 nor 1', run(4, 2), run(4, 1)],
  ['too few places', run(4, 1), run(3, 1)],
])('a page with %s is damaged', (_, levels, places) => {
  expect(() => cellsOf({ levels, places })).toThrow();
});
