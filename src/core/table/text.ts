export const MISSING_WORDS = ['NA', 'N/A', '#N/A', 'NaN', 'null', '?'];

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

/** Tells whether a trimmed text stands for a missing cell. */
export function missingTest(words: readonly string[] = MISSING_WORDS): (text: string) => boolean {
  const folded = new Set(['', ...words.map((word) => word.trim().toLowerCase())]);
  const longest = words.reduce((most, word) => Math.max(most, word.length), 0);
  return (text) => text.length <= longest && folded.has(text.toLowerCase());
}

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
