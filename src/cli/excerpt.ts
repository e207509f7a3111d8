import type { Span } from '../core/formula/mistake';
import { widthOf } from './terminal';

/** The most characters shown on each side of a span's start. */
const MARGIN = 50;

/** The line and column where a span starts, and that line with marks under the span. */
export function excerptOf(text: string, { start, end }: Span): { position: string; excerpt: string } {
  const above = text.slice(0, start).split(/\r\n|\r|\n/);
  const before = above.at(-1)!;
  const shown = before.replaceAll('\t', ' ').trimStart();
  const lead = shown.length > MARGIN ? `…${shown.slice(-MARGIN)}` : shown;
  const [rest] = text.slice(start, start + MARGIN + 1).split(/[\r\n]/);
  const tail = rest.length > MARGIN ? `${rest.slice(0, MARGIN)}…` : rest;
  const marks = '^'.repeat(Math.min(widthOf(text.slice(start, end)), MARGIN) || 1);
  return {
    position: `${above.length}:${before.length + 1}`,
    excerpt: `  ${lead}${tail}\n  ${' '.repeat(widthOf(lead))}${marks}`,
  };
}
