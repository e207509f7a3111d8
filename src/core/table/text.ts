export const MISSING_WORDS = ['NA', 'N/A', '#N/A', 'NaN', 'null', '?', '.'];

/** Of Excel in English, German, French, Spanish, Portuguese, Italian and Dutch; of Sheets; and of LibreOffice. */
export const SPREADSHEET_ERRORS = `#NULL! #DIV/0! #VALUE! #REF! #NAME? #NUM! #SPILL! #CALC!
  #NV #WERT! #BEZUG! #ZAHL! #NUL! #VALEUR! #NOM? #NOMBRE! #N/D #¡NULO! #¡DIV/0! #¡VALOR! #¡REF! #¿NOMBRE? #¡NUM!
  #NULO! #VALOR! #NOME? #NÚM! #VALORE! #RIF! #N/B #LEEG! #DEEL/0! #WAARDE! #VERW! #NAAM? #GETAL!
  #ERROR! Err:502 Err:504 Err:522`.split(/\s+/);

/** Spaces, and the unseen characters that exports leave: NUL, Ctrl-Z, zero-width space. */
function isPadding(code: number): boolean {
  return code <= 32 || (code >= 160 && /[\s\u200B]/.test(String.fromCharCode(code)));
}

/** A cell without its outer padding. The parser leaves the quotes on a cell that has spaces after them. */
export function trimmed(cell: string): string {
  let [start, end] = [0, cell.length];
  while (start < end && isPadding(cell.charCodeAt(start))) start++;
  while (end > start && isPadding(cell.charCodeAt(end - 1))) end--;
  const text = cell.slice(start, end);
  return end < cell.length && /^"[^"]*"$/.test(text) ? text.slice(1, -1).trim() : text;
}

export const isBlank = (cell: string) => cell === '' || trimmed(cell) === '';

/** Equal for spellings that differ only in Unicode form. */
export const formKey = (text: string) => text.normalize('NFKC');

/** Equal for spellings that differ only in Unicode form or case. */
export const caseKey = (text: string) => formKey(text).toLowerCase();

/** Tells whether a trimmed text stands for a missing cell. `words` replace all of the default ones. */
export function missingTest(
  words: readonly string[] = [...MISSING_WORDS, ...SPREADSHEET_ERRORS],
): (text: string) => boolean {
  const folded = new Set(['', ...words.map((word) => word.trim().toLowerCase())]);
  const longest = words.reduce((most, word) => Math.max(most, word.length), 0);
  return (text) => text.length <= longest && folded.has(text.toLowerCase());
}

export const isSpreadsheetError = (text: string) => SPREADSHEET_ERRORS.includes(text);

/** JavaScript's own order is by UTF-16 unit, which puts emoji before U+E000 to U+FFFF. */
export function byCodePoint(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

export function lineBreaks(text: string): number {
  return text.includes('\n') || text.includes('\r') ? text.split(/\r\n|\r|\n/).length - 1 : 0;
}

export function countOf(char: string, text: string): number {
  return text.split(char).length - 1;
}

/** The value that occurs most often; the first to get there on a tie. */
export function commonest<T>(values: Iterable<T>): T | undefined {
  const counts = new Map<T, number>();
  let [best, most]: [T | undefined, number] = [undefined, 0];
  for (const value of values) {
    const count = (counts.get(value) ?? 0) + 1;
    counts.set(value, count);
    if (count > most) [best, most] = [value, count];
  }
  return best;
}
