import { expect, it } from 'vitest';
import { textKindOf } from '../../../src/platform/utf8-check';

it.each([
  [[], 'ascii', false],
  [['61', '62'], 'ascii', false],
  [['61c3', 'a9'], 'utf-8', false],
  [['61c3'], 'other', false],
  [['61', 'e961'], 'other', false],
  [['efbbbf61'], 'utf-8', true],
  [['61', 'efbbbf'], 'utf-8', false],
  [['fffe6100'], 'other', true],
])('takes the chunks %j for %s', async (chunks, kind, isMarked) => {
  expect(await textKindOf(chunks.map((hex) => Buffer.from(hex, 'hex')))).toEqual({ kind, isMarked });
});

it('reads no further than the first byte that is not UTF-8', async () => {
  async function* chunks() {
    yield Buffer.from('café,1', 'latin1');
    throw new Error('read on');
  }
  expect((await textKindOf(chunks())).kind).toBe('other');
});
