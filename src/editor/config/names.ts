import { findNodeAtLocation, parseTree, type Node } from 'jsonc-parser';
import type { ConfigPath } from '../../core/problem';

export interface Span {
  start: number;
  end: number;
}

/** A place in the config that names a column. */
export interface Mention extends Span {
  path: ConfigPath;
  name: string;
}

const COLUMN_KEYS = [
  ['response'],
  ['features'],
  ['exclude'],
  ['categorical'],
  ['numeric'],
  ['validation', 'column'],
  ['csv', 'mergeCase'],
];

const span = ({ offset, length }: Node): Span => ({ start: offset, end: offset + length });

/** A path's keys without its list indexes, joined by dots. */
export const keyOf = (path: ConfigPath) => path.filter((step) => typeof step === 'string').join('.');

export function takesColumn(path: ConfigPath): boolean {
  return COLUMN_KEYS.some((key) => keyOf(key) === keyOf(path));
}

export function columnMentions(text: string): Mention[] {
  const root = parseTree(text);
  const mentionsAt = (path: ConfigPath, node: Node | undefined): Mention[] => {
    if (node?.type === 'array') return node.children!.flatMap((item, i) => mentionsAt([...path, i], item));
    return node?.type === 'string' || node?.type === 'number' ? [{ ...span(node), path, name: `${node.value}` }] : [];
  };
  return COLUMN_KEYS.flatMap((path) => mentionsAt(path, root && findNodeAtLocation(root, path)));
}

/** What to underline for a path: its value, or the key of a whole list or section; failing those, the opening brace. */
export function spanOf(text: string, path: ConfigPath): Span {
  const root = parseTree(text);
  const nearestFirst = path.map((_, i) => path.slice(0, path.length - i));
  // Either key may be the one that chooses the features.
  if (path[0] === 'features' || path[0] === 'exclude') nearestFirst.push(['features'], ['exclude']);
  const node = root && nearestFirst.map((at) => findNodeAtLocation(root, at)).find(Boolean);
  if (!node) return { start: root?.offset ?? 0, end: (root?.offset ?? 0) + 1 };
  return span(node.children && node.parent?.type === 'property' ? node.parent.children![0] : node);
}
