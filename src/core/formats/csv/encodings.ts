// The Encoding Standard's names, such as "windows-1252", and the editor's, such as "windows1252".
import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js';

/** Those that a question offers, each with what it is used for. */
export const COMMON_ENCODINGS = [
  ['windows-1252', 'Western European'],
  ['windows-1250', 'Central European'],
  ['windows-1251', 'Cyrillic'],
  ['shift_jis', 'Japanese'],
  ['gb18030', 'Chinese'],
  ['euc-kr', 'Korean'],
  ['utf-8', 'Unicode'],
];

const EDITOR_NAMES = new Map([
  ['big5', 'big5hkscs'],
  ['ibm866', 'cp866'],
  ['iso-8859-8-i', 'iso88598'],
  ['macintosh', 'macroman'],
  ['x-mac-cyrillic', 'maccyrillic'],
]);

/** From one of the standard's labels or the editor's name. Undefined for an encoding that the standard lacks. */
export function standardName(label: string): string | undefined {
  const hyphenated = label
    .replace(/bom$|hkscs$/, '')
    .replace(/^(utf|windows|koi8|euc|shift)(?=[a-z\d])/, '$1-')
    .replace(/^iso8859/, 'iso-8859-')
    .replace(/^cp950$/, 'big5')
    .replace(/^macroman$/, 'macintosh')
    .replace(/^maccyrillic$/, 'x-mac-cyrillic');
  const encoding = normalizeEncoding(label) ?? normalizeEncoding(hyphenated);
  return encoding && encoding !== 'replacement' ? encoding : undefined;
}

export function editorName(standard: string): string {
  return EDITOR_NAMES.get(standard) ?? standard.replace(/[-_]/g, '');
}
