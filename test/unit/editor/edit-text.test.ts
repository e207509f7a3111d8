import fc from 'fast-check';
import { parse, visit } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import { editedText } from '../../../src/core/config/edit-text';
import { rebased } from '../../../src/editor/config/rebase';

describe('editedText', () => {
  it.each([
    ['changes a value in place', '{ "a":1 /* one */ }', ['a'], 2, '{ "a":2 /* one */ }'],
    ['adds a key on the same line', '{ "a": 1 }', ['b'], { c: [1] }, '{ "a": 1, "b": { "c": [1] } }'],
    ['leaves a comment on its line', '{\n\t"a": 1 // one\n}', ['b'], 2, '{\n\t"a": 1, // one\n\t"b": 2\n}'],
    ['keeps trailing commas and CRLF', '{\r\n  "a": 1,\r\n}', ['b'], 2, '{\r\n  "a": 1,\r\n  "b": 2,\r\n}'],
    ['fills an empty object', '{\n}', ['csv', 'encoding'], 'x', '{\n  "csv": { "encoding": "x" }\n}'],
    ['turns a number into a rule', '{"t": 0.5}', ['t', 'min'], 0.8, '{"t": { "min": 0.8 }}'],
    [
      'removes a line, not its comment',
      '{\n  // why\n  "a": 1,\n  "b": 2\n}',
      ['a'],
      undefined,
      '{\n  // why\n  "b": 2\n}',
    ],
    ['removes a last key', '{\n  "a": 1, // one\n  "b": 2\n}', ['b'], undefined, '{\n  "a": 1 // one\n}'],
    ['removes an item', '{"a": [1, 2, 3]}', ['a', 1], undefined, '{"a": [1, 3]}'],
    ['removes a last item', '{"a": [1, 2]}', ['a', 1], undefined, '{"a": [1]}'],
    ['removes nothing that is absent', '{"a": 1}', ['b', 'c'], undefined, '{"a": 1}'],
    ['extends a list', '{"a": [\n  "x" // ex\n]}', ['a'], ['x', 'y'], '{"a": [\n  "x", // ex\n  "y"\n]}'],
    ['takes any key', '{}', ['__proto__'], '"', '{"__proto__": "\\""}'],
  ])('%s', (_, text, path, value, expected) => {
    expect(editedText(text, [{ path, value }])).toBe(expected);
  });

  it.each([
    ['{"n": ["a", "Age", "b"]}', '{"n": ["a", "b"]}'],
    ['{"m": 1, "n": ["AGE"]}', '{"m": 1}'],
    ['{"m": 1, "n": "age"}', '{"m": 1}'],
    ['{"n": ["a"]}', '{"n": ["a"]}'],
    ['{"m": 1}', '{"m": 1}'],
  ])('takes a name off the list in %s', (text, expected) => {
    const edits = rebased([{ path: ['n'], without: 'age' }], '{}', text);
    expect(parse(editedText(text, edits))).toEqual(parse(expected));
  });

  it('refuses a config that is broken', () => {
    expect(() => editedText('{"a": }', [{ path: ['b'], value: 1 }])).toThrow(/not valid JSON/);
  });

  it('gives the asked value and keeps every comment, however the text is laid out', () => {
    const list = fc.array(fc.constantFrom('p', 'q', ',', '//'), { maxLength: 4 });
    const key = fc.constantFrom('a', 'b', 'c');
    const gaps = fc.infiniteStream(fc.constantFrom('', ' ', '\n  ', ' // x, ]\n', ' /* ,\n */ '));
    const comments = (text) => {
      let found = 0;
      visit(text, { onComment: () => void found++ });
      return found;
    };
    const check = (config, gap, trailing, at, value) => {
      const joined = (parts) => [...parts.flatMap((part) => [...part, ','])].slice(0, trailing ? undefined : -1);
      const members = Object.entries(config).map(([name, items]) => [
        `"${name}":`,
        '[',
        ...joined(items.map((item) => [`"${item}"`])),
        ']',
      ]);
      const text = ['{', ...joined(members), '}'].map((token) => token + gap.next().value).join('');
      const edited = editedText(text, [{ path: [at], value }]);
      const errors = [];
      expect(parse(edited, errors, { allowTrailingComma: true })).toEqual({ ...config, [at]: value });
      expect(errors).toEqual([]);
      if (value) expect(comments(edited)).toBe(comments(text));
    };
    const value = fc.option(list, { nil: undefined });
    fc.assert(fc.property(fc.dictionary(key, list), gaps, fc.boolean(), key, value, check), { seed: 1, numRuns: 2000 });
  });
});

describe('rebased', () => {
  const base = '{"exclude": ["a", "b"]}';
  it.each([
    ['keeps what the user added', '{"exclude": ["a", "b", "u"]}', ['exclude'], ['a', 'b', 'c'], ['a', 'b', 'u', 'c']],
    ['keeps out what the user removed', '{"exclude": ["b"]}', ['exclude'], ['a', 'b', 'c'], ['b', 'c']],
    ['follows an item that moved', '{"exclude": ["u", "a", "b"]}', ['exclude', 1], undefined, ['u', 'a']],
    ['spares the item now in its place', '{"exclude": ["a", "u"]}', ['exclude', 1], undefined, ['a', 'u']],
  ])('%s', (_, now, path, value, expected) => {
    expect(parse(editedText(now, rebased([{ path, value }], base, now))).exclude).toEqual(expected);
  });
});
