import { findNodeAtLocation, getNodePath, parseTree, type Node } from 'jsonc-parser';
import type { Config } from '../../core/config/schema';
import type { Span } from '../../core/formula/mistake';
import { keysAt } from '../../core/config/keys';
import { MODEL_NAMES } from '../../core/models/registry';
import type { ConfigPath } from '../../core/problem';
import { nameKey } from '../../core/table/find-column';
import type { Outline } from '../../core/table/outline';
import { configValueAt } from './value-at';

/** A place in the config that names a column or a label. */
export interface Mention extends Span {
  path: ConfigPath;
  name: string;
  /** True when the name is the last key of `path`, and not the value there. */
  isKey?: boolean;
}

const COLUMN_KEYS = [
  ['response'],
  ['features'],
  ['exclude'],
  ['categorical'],
  ['numeric'],
  ['by'],
  ['validation', 'column'],
  ['validation', 'keepTogether'],
  ['csv', 'mergeCase'],
];

/** Objects whose keys are columns. */
const BY_COLUMN = [
  ['csv', 'missingNumbers'],
  ['csv', 'fractions'],
];

const span = ({ offset, length }: Node): Span => ({ start: offset, end: offset + length });

/** A path's keys without its list indexes, joined by dots. */
export const dottedKey = (path: ConfigPath) => path.filter((step) => typeof step === 'string').join('.');

export function takesColumn(path: ConfigPath, isKey: boolean): boolean {
  const [keys, at] = isKey ? [BY_COLUMN, path.slice(0, -1)] : [COLUMN_KEYS, path];
  return keys.some((key) => dottedKey(key) === dottedKey(at));
}

/** The texts and numbers at a node, or in its list. */
function valuesAt(path: ConfigPath, node: Node | undefined): Mention[] {
  if (node?.type === 'array') return node.children!.flatMap((item, i) => valuesAt([...path, i], item));
  return node?.type === 'string' || node?.type === 'number' ? [{ ...span(node), path, name: `${node.value}` }] : [];
}

/** The values at each of `valuePaths`, and the keys of the object at each of `keyPaths`. */
function mentions(text: string, valuePaths: ConfigPath[], keyPaths: ConfigPath[]): Mention[] {
  const root = parseTree(text);
  const nodeAt = (path: ConfigPath) => root && findNodeAtLocation(root, path);
  const keys = keyPaths.flatMap((path) =>
    (nodeAt(path)?.children ?? [])
      .filter(({ type }) => type === 'property')
      .flatMap(({ children: [key] = [] }) => valuesAt([...path, key.value], key)),
  );
  return [
    ...valuePaths.flatMap((path) => valuesAt(path, nodeAt(path))),
    ...keys.map((key) => ({ ...key, isKey: true })),
  ];
}

export function columnMentions(text: string): Mention[] {
  const isAuto = ({ path, name }: Mention) => path.at(-1) === 'keepTogether' && name === 'auto';
  return mentions(text, COLUMN_KEYS, BY_COLUMN).filter((mention) => !isAuto(mention));
}

/** Whether the table has the config's response, or the config derives it. */
export function hasResponse(outline: Outline, { response, derive = {} }: Config): boolean {
  const names = [...outline.columns.map(({ name }) => name), ...Object.keys(derive)];
  return names.some((name) => nameKey(name) === nameKey(response));
}

/** The keys of `derive`. */
export const derivedMentions = (text: string) => mentions(text, [], [['derive']]);

/** The column whose labels belong at `path`, as its key or as its value. */
export function labelledColumn(text: string, path: ConfigPath, isKey = false): string | undefined {
  const named = (...key: string[]) => configValueAt(text, key)?.toString();
  if (isKey) return path.length >= 3 && path.at(-2) === 'priors' ? named('response') : undefined;
  if (dottedKey(path) === 'positive') return named('response');
  const isSplit = dottedKey(path) === 'validation.test' && named('validation', 'method') === 'split';
  return isSplit ? named('validation', 'column') : undefined;
}

export function labelMentions(text: string): (Mention & { column: string })[] {
  const variants = [configValueAt(text, ['models'])].flat().map((_, i) => ['models', i, 'priors']);
  const priors = [...MODEL_NAMES.map((model) => [model, 'priors']), ...variants];
  return mentions(text, [['positive'], ['validation', 'test']], priors).flatMap((mention) => {
    const column = labelledColumn(text, mention.path, mention.isKey);
    return column === undefined ? [] : [{ ...mention, column }];
  });
}

/**
 * What to underline for a path: its value; or its key, if that is unknown or holds a list or a section; failing those,
 * the opening brace.
 */
export function spanOf(text: string, path: ConfigPath): Span {
  const root = parseTree(text);
  const nearestFirst = path.map((_, i) => path.slice(0, path.length - i));
  // Either key may be the one that chooses the features.
  if (path[0] === 'features' || path[0] === 'exclude') nearestFirst.push(['features'], ['exclude']);
  const node = root && nearestFirst.map((at) => findNodeAtLocation(root, at)).find(Boolean);
  if (!node) return { start: root?.offset ?? 0, end: (root?.offset ?? 0) + 1 };
  const key = node.parent?.type === 'property' ? node.parent.children![0] : undefined;
  return span(key && (node.children || !keysAt(getNodePath(node).slice(0, -1)).includes(key.value)) ? key : node);
}
