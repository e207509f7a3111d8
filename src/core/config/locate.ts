// Where a formula's characters stand in the config's text.
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import type { Span } from '../formula/mistake';
import type { ConfigPath } from '../problem';

/** The place of a span of the string at `path`. An escape such as \" is one character of the string, and more of the text. */
export function spanInConfig(text: string, path: ConfigPath, span: Span): Span | undefined {
  // The parser would take a byte order mark for a stray symbol.
  const root = parseTree(text.replace(/^\uFEFF/, ' '));
  // One item may stand for a list of one.
  const node = root && (findNodeAtLocation(root, path) ?? findNodeAtLocation(root, path.slice(0, -1)));
  if (node?.type !== 'string') return undefined;
  const placeOf = (offset: number) => {
    let at = node.offset + 1;
    for (let i = 0; i < offset; i++) at += text[at] !== '\\' ? 1 : text[at + 1] === 'u' ? 6 : 2;
    return at;
  };
  const start = placeOf(span.start);
  return { start, end: Math.max(start + 1, placeOf(span.end)) };
}
