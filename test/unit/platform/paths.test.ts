import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { editorName, standardName } from '../../../src/core/formats/csv/encodings';
import { checkOutputName } from '../../../src/platform/file-store';
import {
  fileName,
  movedLocation,
  relativePath,
  resolvePath,
  sameLocation,
  withEnding,
} from '../../../src/platform/locations';

afterEach(() => vi.restoreAllMocks());

test.each([
  ['linux', false, false],
  ['win32', true, false],
  ['darwin', true, true],
])('on %s, case is ignored: %s; Unicode form is: %s', (platform, anyCase, anyForm) => {
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  expect(sameLocation('/d/Churn.CSV', '/d/e/../churn.csv')).toBe(anyCase);
  expect(sameLocation('/d/caf\u00e9.csv', '/d/cafe\u0301.csv')).toBe(anyForm);
});

test.each([
  ['/w/d/t.csv', '/w/d/t.csv', '/w/u.csv', '/w/u.csv'],
  ['/w/d/sub/t.csv', '/w/d', '/w/e', '/w/e/sub/t.csv'],
  ['/w/data/t.csv', '/w/d', '/w/e', undefined],
])('%s, once %s is %s, lies at %s', (...paths) => {
  const [file, from, to, expected] = paths.map((name) => name && path.resolve(name));
  expect(movedLocation(file, from, to)).toBe(expected);
});

test.each([
  [fileName, ['vfs://host/a/my%20%231.csv?ref=b'], 'my #1.csv'],
  [withEnding, ['vfs://host/a/my%20b.csv?c', '.R'], 'vfs://host/a/my%20b.R?c'],
  [resolvePath, ['vfs://host/a', '../50% #1.csv'], 'vfs://host/50%25%20%231.csv'],
  [resolvePath, ['vfs://host', 'https://other/b.csv'], 'vfs://host/https%3A/other/b.csv'],
  [relativePath, ['vfs://host/a/b', 'vfs://host/a/c/my%20d.csv'], '../c/my d.csv'],
  [relativePath, [path.resolve('a'), 'vfs://host/a/c/d.csv'], 'd.csv'],
  [relativePath, ['file:///', 'file:///project/d.csv'], 'd.csv'],
  [relativePath, ['file:///project', 'file:///d.csv'], 'd.csv'],
  [sameLocation, ['vfs://host/a/../my b.csv', 'vfs://host/my%20b.csv'], true],
  [sameLocation, ['vfs://host/b.csv', 'vfs://other/b.csv'], false],
  [movedLocation, ['vfs:/a/b/c.csv', 'vfs:/a', 'vfs:/d'], 'vfs:/d/b/c.csv'],
  [movedLocation, ['vfs:/a/b/c.csv', 'vfs:/e', 'vfs:/d'], undefined],
])('of URIs, %o %j is %j', (ask, locations, expected) => {
  expect(ask(...locations)).toBe(expected);
});

// The editor's names are those that its API lists for a document's encoding.
test.each([
  ['utf-8', 'utf8'],
  ['utf-16le', 'utf16le'],
  ['windows-1252', 'windows1252'],
  ['iso-8859-15', 'iso885915'],
  ['shift_jis', 'shiftjis'],
  ['euc-kr', 'euckr'],
  ['koi8-r', 'koi8r'],
  ['big5', 'big5hkscs'],
  ['ibm866', 'cp866'],
  ['macintosh', 'macroman'],
])("%s is the editor's %s", (standard, editors) => {
  expect([editorName(standard), standardName(editors)]).toEqual([editors, standard]);
});

test("an output's kind is told by its name, whatever the URI's query", async () => {
  const check = (location) => checkOutputName(location, [], async () => false);
  await expect(check('vfs://host/a.xlsx?ref=main')).rejects.toThrow('choose a name such as a.csv');
  await expect(check('vfs://host/a.csv?from=b.xlsx')).resolves.toBeUndefined();
});
