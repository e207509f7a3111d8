// Where a formula's characters stand in the config's text.
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import type { Span } from '../formula/mistake';
import type { ConfigPath } from '../problem';

/** An escape such as \" is one character of a string, and more of the text. */
const widthAt = (text: string, at: number) => (text[at] !== '\\' ? 1 : text[at + 1] === 'u' ? 6 : 2);

/** The place in the text of a character of the string that opens at `quote`. */
export function placeInText(text: string, quote: number, character: number): number {
  let at = quote + 1;
  for (let i = 0; i < character; i++) at += widthAt(text, at);
  return at;
}

/** The inverse of `placeInText`. */
export function placeInString(text: string, quote: number, offset: number): number {
  let character = 0;
  for (let at = quote + 1; at < offset; at += widthAt(text, at)) character++;
  return character;
}

/** The place of a span of the string at `path`. */
export function spanInConfig(text: string, path: ConfigPath, span: Span): Span | undefined {
  const root = parseTree(text);
  // One item may stand for a list of one.
  const node = root && (findNodeAtLocation(root, path) ?? findNodeAtLocation(root, path.slice(0, -1)));
  if (node?.type !== 'string') return undefined;
  const start = placeInText(text, node.offset, span.start);
  return { start, end: Math.max(start + 1, placeInText(text, node.offset, span.end)) };
}
