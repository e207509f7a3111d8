/** Controls, line breaks, and the marks that reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** A user's text with whatever a terminal would obey spelt out. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (mark) =>
    /[\t\r\n]/.test(mark) ? ' ' : `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
