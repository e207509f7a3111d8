import type { Json } from '../problem';

const isPlain = (value: Json) => value === null || typeof value !== 'object';
const isPlainList = (value: Json) => Array.isArray(value) && value.every(isPlain);

/** Indented JSON in which a list of plain values, or a list's item that is made of such, stays on one line. */
export function readableJson(value: Json, indent = '', isItem = false): string {
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  const isList = Array.isArray(value);
  const children = Object.values(value);
  const inner = `${indent}  `;
  const parts = isList
    ? value.map((item) => readableJson(item, inner, true))
    : Object.entries(value).map(([key, child]) => `${JSON.stringify(key)}: ${readableJson(child, inner)}`);
  const isOneLine = children.every((child) =>
    isList ? isPlain(child) : isItem && (isPlain(child) || isPlainList(child)),
  );
  const body = isOneLine ? parts.join(', ') : `\n${inner}${parts.join(`,\n${inner}`)}\n${indent}`;
  return isList ? `[${body}]` : `{${body}}`;
}
