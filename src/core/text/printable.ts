/** Controls, line breaks, and the marks that reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** A character as R, Python, PostgreSQL and Spark all write it within quotes. */
export function unicodeEscape(character: string): string {
  const hex = character.codePointAt(0)!.toString(16);
  return hex.length > 4 ? `\\U${hex.padStart(8, '0')}` : `\\u${hex.padStart(4, '0')}`;
}

/** A user's text with whatever a terminal would obey spelt out. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (mark) => (/[\t\r\n]/.test(mark) ? ' ' : unicodeEscape(mark)));
}
