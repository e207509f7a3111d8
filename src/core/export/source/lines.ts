import { unicodeEscape } from '../../text/printable';

/** A line, some lines, or nothing where a condition fails. */
export type Lines = string | false | undefined | Lines[];

const WIDTH = 100;

/** Controls, lone surrogates, invisible marks, and every kind of space but the plain one. */
const HIDDEN = /(?! )[\p{Cc}\p{Cf}\p{Cs}\p{Z}]/gu;
const SHORT_ESCAPES = new Map([
  ['\t', '\\t'],
  ['\n', '\\n'],
  ['\r', '\\r'],
]);

export function lines(...parts: Lines[]): string {
  return parts
    .map((part) => (Array.isArray(part) ? lines(...part) : part))
    .filter(Boolean)
    .join('\n');
}

/** Joins blocks of lines with blank lines. */
export function blocks(...parts: Lines[]): string {
  return parts
    .map((part) => lines(part))
    .filter(Boolean)
    .join('\n\n');
}

/** Literals hold no line break, so this cannot reach into a user's text. */
export function indented(indent: string, ...parts: Lines[]): string {
  return lines(...parts).replace(/^(?=.)/gm, indent);
}

/** A string literal that R and Python read alike. */
export function literal(text: string): string {
  const escaped = text
    .replace(/["\\]/g, '\\$&')
    .replace(HIDDEN, (mark) => SHORT_ESCAPES.get(mark) ?? unicodeEscape(mark));
  return `"${escaped}"`;
}

export const valueLiteral = (value: string | number) => (typeof value === 'string' ? literal(value) : String(value));

function filled(words: string[], width: number): string[] {
  const rows: string[] = [];
  for (const word of words) {
    if (rows.length > 0 && rows.at(-1)!.length + 1 + word.length <= width) rows[rows.length - 1] += ` ${word}`;
    else rows.push(word);
  }
  return rows;
}

/** A wrapped comment, which no text can break out of. */
export function comment(...sentences: Lines[]): string {
  const words = lines(...sentences)
    .replace(HIDDEN, ' ')
    .split(/ +/);
  return lines(filled(words, WIDTH - 2).map((row) => `# ${row}`));
}

export function heading(title: string): string {
  return `# ${title} `.padEnd(WIDTH, '-');
}

/** `open`, the items and `close`: on one line if they fit, and else with the items in an indented block. */
export function bracketed(open: string, items: Lines[], close: string, indent: string): string {
  const present = items.map((item) => lines(item)).filter(Boolean);
  const flat = `${open}${present.join(', ')}${close}`;
  if (flat.length <= WIDTH - indent.length && !flat.includes('\n')) return flat;
  const separated = present.map((item, i) => (i < present.length - 1 ? `${item},` : item));
  return lines(open, indented(indent, filled(separated, WIDTH - 2 * indent.length)), close);
}
