import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Fault } from '../../../src/core/problem';
import { stampOf } from '../../../src/platform/node/stamp';
import { writeWhole } from '../../../src/platform/node/write-file';

let folder;
const at = (name) => path.join(folder, name);
const read = (name) => fs.readFileSync(at(name), 'utf8');
const posix = test.skipIf(process.platform === 'win32');

beforeEach(() => {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'classify-write-'));
  fs.writeFileSync(at('input.csv'), 'input');
  fs.writeFileSync(at('old.csv'), 'old', { mode: 0o600 });
});
afterEach(() => {
  vi.restoreAllMocks();
  fs.rmSync(folder, { recursive: true });
});

async function* pieces(fails) {
  yield 'one ';
  if (fails) throw new Error('stopped');
  yield Buffer.from('two');
}

test('writes pieces in order, and leaves nothing else', async () => {
  await writeWhole(at('new.csv'), pieces(false), [at('input.csv')]);
  expect(read('new.csv')).toBe('one two');
  expect(fs.readdirSync(folder).sort()).toEqual(['input.csv', 'new.csv', 'old.csv']);
});

test.each(['old.csv', 'new.csv'])('a failure midway through %s changes nothing', async (name) => {
  await expect(writeWhole(at(name), pieces(true), [])).rejects.toThrow('stopped');
  expect(read('old.csv')).toBe('old');
  expect(fs.readdirSync(folder).sort()).toEqual(['input.csv', 'old.csv']);
});

posix.each([
  ['its own name', () => at('input.csv')],
  ['a symbolic link', () => (fs.symlinkSync(at('input.csv'), at('link')), at('link'))],
  ['a hard link', () => (fs.linkSync(at('input.csv'), at('link')), at('link'))],
  ['a linked folder', () => (fs.symlinkSync(folder, at('link')), at('link/input.csv'))],
])('refuses an input under %s', async (_, name) => {
  await expect(writeWhole(name(), 'new', [at('input.csv')])).rejects.toThrow(/overwrite the input input\.csv/);
  expect(read('input.csv')).toBe('input');
});

posix('a replaced file keeps its links and its permissions', async () => {
  fs.symlinkSync(at('old.csv'), at('link'));
  await writeWhole(at('link'), 'new', []);
  expect(read('old.csv')).toBe('new');
  expect(fs.statSync(at('old.csv')).mode & 0o777).toBe(0o600);
});

test.each(['nowhere/new.csv', '.'])('a path like %s is a fault that names it', async (name) => {
  const error = await writeWhole(at(name), 'new', []).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Fault);
  expect(error.message).toContain(`Cannot write ${at(name)}`);
});

posix('where every inode is 0, it replaces an old export and still refuses an input', async () => {
  const { stat } = fs.promises;
  vi.spyOn(fs.promises, 'stat').mockImplementation(async (...given) =>
    Object.assign(await stat(...given), { ino: 0n }),
  );
  await writeWhole(at('old.csv'), 'new', [at('input.csv')]);
  expect(read('old.csv')).toBe('new');
  fs.symlinkSync(at('input.csv'), at('link'));
  await expect(writeWhole(at('link'), 'new', [at('input.csv')])).rejects.toThrow(/overwrite the input/);
});

test("a write changes a file's stamp, and a change of permissions does not", async () => {
  const stamp = await stampOf(at('old.csv'));
  fs.chmodSync(at('old.csv'), 0o644);
  expect(await stampOf(at('old.csv'))).toBe(stamp);
  await writeWhole(at('old.csv'), 'new', []);
  expect(await stampOf(at('old.csv'))).not.toBe(stamp);
});

test('a mapped drive is written under its letter', async () => {
  vi.spyOn(fs.promises, 'realpath').mockResolvedValue(at('server/share/old.csv'));
  await writeWhole(at('old.csv'), 'new', []);
  expect(read('old.csv')).toBe('new');
});

const locked = (code) => Object.assign(new Error(code), { code, errno: -os.constants.errno[code] });

test('waits for a file that is held for a moment', async () => {
  vi.spyOn(fs.promises, 'rename').mockRejectedValueOnce(locked('EPERM')).mockRejectedValueOnce(locked('EBUSY'));
  await writeWhole(at('old.csv'), 'new', []);
  expect(read('old.csv')).toBe('new');
});

test('gives up on a file that stays held, and leaves it', async () => {
  vi.spyOn(fs.promises, 'rename').mockRejectedValue(locked('EBUSY'));
  await expect(writeWhole(at('old.csv'), 'new', [])).rejects.toThrow(/Close any program/);
  expect([read('old.csv'), fs.readdirSync(folder).length]).toEqual(['old', 2]);
});
