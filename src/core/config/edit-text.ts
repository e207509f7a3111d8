// jsonc-parser's own `modify` reflows the lines that it touches, and deletes or moves the comments beside them.
import {
  applyEdits,
  createScanner,
  getNodeValue,
  parseTree,
  type Edit,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { Fault, type ConfigEdit, type ConfigPath, type Json } from '../problem';
import { nameKey } from '../table/find-column';

/** The text with the edits made, and every other character left where it was. */
export function editedText(text: string, edits: ConfigEdit[]): string {
  return edits.reduce(withEdit, text);
}

/** JSON on one line, spaced as people write it. */
export function inline(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  const members = Object.entries(value).map(([key, member]) => `${inline(key)}: ${inline(member)}`);
  return members.length ? `{ ${members.join(', ')} }` : '{}';
}

const same = (a: Json | undefined, b: Json | undefined) => JSON.stringify(a) === JSON.stringify(b);

function withEdit(text: string, { path, value, without }: ConfigEdit): string {
  const errors: ParseError[] = [];
  let node = parseTree(text, errors, { allowTrailingComma: true });
  if (errors.length > 0 || node?.type !== 'object') {
    throw new Fault('The config is not valid JSON just now, so it was left alone. Mend it and try again.');
  }
  for (const [depth, step] of path.entries()) {
    if (node.type !== (typeof step === 'string' ? 'object' : 'array')) {
      return value === undefined ? text : replaced(text, node, nested(path.slice(depth), value));
    }
    const members: Node[] = node.children ?? [];
    const member = typeof step === 'number' ? members[step] : members.find((it) => it.children?.[0].value === step);
    if (!member) {
      if (value === undefined) return text;
      const key = typeof step === 'string' ? `${inline(step)}: ` : '';
      return appended(text, node, key + inline(nested(path.slice(depth + 1), value)));
    }
    node = member.type === 'property' ? member.children![1] : member;
  }
  if (without !== undefined) return withoutName(text, path, node, without);
  if (value === undefined) return removed(text, node.parent?.type === 'property' ? node.parent : node);
  if (node.type === 'array' && Array.isArray(value))
    return editedText(text, itemEdits(path, getNodeValue(node), value));
  return replaced(text, node, value);
}

/** A list that is left empty goes, unless a comment above speaks of it. No `features` is not the same as an empty one. */
function withoutName(text: string, path: ConfigPath, list: Node, name: string): string {
  const names = [getNodeValue(list) as Json].flat();
  const kept = names.filter((item) => nameKey(String(item)) !== nameKey(name));
  if (kept.length === names.length) return text;
  const lineAbove = text.slice(0, list.parent!.offset).trimEnd().split('\n').at(-1)!;
  const stays = kept.length > 0 || (path[0] !== 'features' && /^\s*\/\/|\*\/$/.test(lineAbove));
  return withEdit(text, { path, value: stays ? kept : undefined });
}

function nested(path: ConfigPath, value: Json): Json {
  return path.reduceRight<Json>((inner, step) => (typeof step === 'number' ? [inner] : { [step]: inner }), value);
}

/** Changes a list item by item, so that the items that stay keep their lines and comments. */
function itemEdits(path: ConfigPath, before: Json[], after: Json[]): ConfigEdit[] {
  const set = (value: Json, i: number) => ({ path: [...path, i], value });
  if (before.length === after.length) return after.map(set).filter((_, i) => !same(before[i], after[i]));
  const edits: ConfigEdit[] = [];
  let kept = 0;
  for (const item of before) {
    if (same(item, after[kept])) kept++;
    else edits.push({ path: [...path, kept] });
  }
  return [...edits, ...after.map(set).slice(kept)];
}

const endOf = (node: Node) => node.offset + node.length;
const insertion = (offset: number, content: string): Edit => ({ offset, length: 0, content });
const deletion = (offset: number, end: number): Edit => ({ offset, length: end - offset, content: '' });
const lineStart = (text: string, offset: number) => text.lastIndexOf('\n', offset - 1) + 1;
const indentAt = (text: string, offset: number) => /^[ \t]*/.exec(text.slice(lineStart(text, offset)))![0];

function replaced(text: string, { offset, length }: Node, value: Json): string {
  return applyEdits(text, [{ offset, length, content: inline(value) }]);
}

/** From `offset` to the next value or bracket, comments apart: where the comma lies, and the last line break past it. */
function gapFrom(text: string, offset: number): { comma?: number; lineBreak?: number } {
  const scanner = createScanner(text);
  scanner.setPosition(offset);
  let gap: { comma?: number; lineBreak?: number } = {};
  for (;;) {
    scanner.scan();
    const at = scanner.getTokenOffset();
    if (text[at] === ',') gap = { comma: at };
    else if (/[\r\n]/.test(text[at])) gap.lineBreak = at;
    else if (!/[\s/]/.test(text[at])) return gap;
  }
}

function appended(text: string, container: Node, member: string): string {
  const last = container.children?.at(-1);
  const end = last ? endOf(last) : container.offset + 1;
  const { comma, lineBreak } = gapFrom(text, end);
  if (lineBreak === undefined) return applyEdits(text, [insertion(end, last ? `, ${member}` : member)]);

  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const indent = last ? indentAt(text, last.offset) : `${indentAt(text, container.offset)}  `;
  const withLine = applyEdits(text, [insertion(lineBreak, newline + indent + member + (comma ? ',' : ''))]);
  return last && !comma ? applyEdits(withLine, [insertion(end, ',')]) : withLine;
}

function removed(text: string, member: Node): string {
  const siblings = member.parent!.children!;
  const previous = siblings[siblings.indexOf(member) - 1] as Node | undefined;
  const comma = gapFrom(text, endOf(member)).comma ?? (previous && gapFrom(text, endOf(previous)).comma);
  const takesComma = comma === endOf(member);
  let [start, end] = [member.offset, endOf(member) + Number(takesComma)];

  const before = text.slice(lineStart(text, start), start);
  const [after, spaces, lineBreak] = /^([ \t]*)(\r?\n)?/.exec(text.slice(end))!;
  if (before.trim() === '' && lineBreak) [start, end] = [start - before.length, end + after.length];
  else if (before.trim() === '' || (takesComma && !lineBreak)) end += spaces.length;
  else start -= before.length - before.trimEnd().length;
  return applyEdits(text, [deletion(start, end), ...(comma && !takesComma ? [deletion(comma, comma + 1)] : [])]);
}
