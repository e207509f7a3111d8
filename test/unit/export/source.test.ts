import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bracketed, comment, literal } from '../../../src/core/export/source/lines';

const anyText = fc.string({
  unit: fc.oneof(
    fc.constantFrom('"', '\\', '\n', '\r', '\u2028', '\u202e', ' '),
    fc.string({ unit: 'binary', maxLength: 1 }),
  ),
});

test('a literal is one line that reads back as its text', () => {
  const property = fc.property(anyText, (text) => {
    const asJson = literal(text).replace(/\\(?:U(.{8})|.)/gu, (all, hex) =>
      hex ? String.fromCodePoint(parseInt(hex, 16)) : all,
    );
    expect(JSON.parse(asJson)).toBe(text);
    expect(literal(text)).not.toMatch(/[\n\r\u2028\u202e]/);
  });
  fc.assert(property, { seed: 1 });
});

test('no text ends a comment', () => {
  const property = fc.property(anyText, (text) =>
    comment(text)
      .split(/[\n\r\u2028]/)
      .every((line) => line.startsWith('#')),
  );
  fc.assert(property, { seed: 1 });
});

test('a long list wraps between its items, never within one', () => {
  const items = ['a', 'b', 'c'].map((letter) => literal(`${letter}, `.repeat(20)));
  expect(bracketed('c(', items, ')', '  ')).toBe(`c(\n  ${items.join(',\n  ')}\n)`);
});
