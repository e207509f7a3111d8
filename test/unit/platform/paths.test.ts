import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { editorName, standardName } from '../../../src/core/formats/csv/encodings';
import { movedLocation, sameLocation } from '../../../src/platform/locations';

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
