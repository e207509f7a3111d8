import type * as z from 'zod';
import {
  findNodeAtLocation,
  getNodePath,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { MODEL_NAMES } from '../models/registry';
import { Fault, type ConfigPath, type Fix, type Json } from '../problem';
import { oneOf } from '../schema-values';
import { nearest } from '../text/nearest';
import { quote } from '../text/wording';
import { homesOf, keysAt } from './keys';
import { modelName, optionKeys, variantSchemas } from './models-schema';
import { configSchema, type Config } from './schema';
import { modelsOf, type ModelItem } from './variants';

const SYNTAX: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'keys and text need straight double quotes',
  PropertyNameExpected: 'a key in double quotes should come here',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is text after the closing }',
  UnexpectedEndOfString: 'a quote is not closed',
  UnexpectedEndOfComment: 'a comment is not closed',
  InvalidEscapeCharacter: 'a backslash must be doubled, or written / in a path',
  InvalidCharacter: 'a tab within quotes must be written \\t',
};

/** Reads a config, with its defaults filled in. Throws a `Fault` at the first thing wrong. */
export function parseConfig(text: string): Config {
  try {
    return checked(text);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new Fault('The config is nested too deeply to read.', { place: { file: 'config', path: [], line: 1 } });
  }
}

function checked(text: string): Config {
  const fault = (message: string, path: ConfigPath, offset: number, fixes?: Fix[]) =>
    new Fault(message, { place: { file: 'config', path, line: lineAt(text, offset) }, fixes });

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0) {
    const cause = SYNTAX[printParseErrorCode(errors[0].error)] ?? 'a value is malformed';
    throw fault(`The config is not valid JSON: ${cause}.`, [], errors[0].offset);
  }
  if (root?.type !== 'object') {
    throw fault('The config must be an object that names the column to predict: {"response": "…"}.', [], 0);
  }
  const repeat = repeatedKey(root);
  if (repeat) {
    const path = getNodePath(repeat);
    throw fault(`The config sets ${path.join('.')} twice. Remove one of them.`, path, repeat.offset);
  }

  const refuse = (message: string, path: ConfigPath, fixes?: Fix[]): never => {
    const nodes = [path, path.slice(0, -1)].map((at) => findNodeAtLocation(root, at));
    throw fault(message, path, (nodes[0] ?? nodes[1] ?? root).offset, fixes);
  };
  /** `keys` are those that the object at `at` may hold, where the whole config's schema cannot say. */
  const read = <T>(schema: z.ZodType<T>, value: unknown, at: ConfigPath = [], keys?: string[]): T => {
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    const issue = firstIssue(result.error.issues);
    const { path, message, fixes } =
      keys && issue.code === 'unrecognized_keys'
        ? unknownOption(at, issue.keys[0], keys, value as Record<string, Json>)
        : explain({ ...issue, path: [...at, ...issue.path] }, root);
    return refuse(message, path, fixes);
  };

  // Each item of `models` is read by its own model's schema first, since their union cannot say what is wrong.
  const given = getNodeValue(root);
  const items = [given.models ?? []].flat().map((written, i): ModelItem => {
    const path = Array.isArray(given.models) ? ['models', i] : ['models'];
    if (findNodeAtLocation(root, path)?.type !== 'object')
      return { path, written, parsed: read(modelName, written, path) };
    const model = read(modelName, written.model, [...path, 'model']);
    return { path, written, parsed: read(variantSchemas[model], written, path, optionKeys(model)) };
  });
  const config = read(configSchema, given);
  const { models, variants } = modelsOf(items, config, refuse);
  read(oneOf([...MODEL_NAMES, ...variants.map(({ name }) => name)]), given.model ?? config.model, ['model']);
  return { ...config, models: config.models && models, variants };
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n|\r|\n/).length;
}

/** The value of the first key that its object has set already. */
function repeatedKey(node: Node): Node | undefined {
  if (node.type === 'array') return node.children?.map(repeatedKey).find(Boolean);
  if (node.type !== 'object') return undefined;
  const seen = new Set<string>();
  for (const [key, value] of (node.children ?? []).map((property) => property.children ?? [])) {
    const repeat = seen.has(key.value) ? value : repeatedKey(value);
    if (repeat) return repeat;
    seen.add(key.value);
  }
  return undefined;
}

/** A misspelt key comes first, since it causes others. Of a union, the branch that the user evidently meant. */
function firstIssue(issues: z.core.$ZodIssue[]): z.core.$ZodIssue {
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  if (issue.code !== 'invalid_union') return issue;
  const meant = issue.errors.filter((branch) => branch.every(({ path }) => path.length > 0));
  if (meant.length !== 1) return issue;
  const inner = firstIssue(meant[0]);
  return { ...inner, path: [...issue.path, ...inner.path] };
}

function explain(issue: z.core.$ZodIssue, root: Node): { path: ConfigPath; message: string; fixes?: Fix[] } {
  const path = issue.path as ConfigPath;
  const name = path.filter((step) => typeof step === 'string').join('.');
  const node = findNodeAtLocation(root, path);
  if (!node) return { path, message: `The config needs ${quote(name)}: ${issue.message}.` };

  const value: Json = getNodeValue(node);
  const keys = node.type === 'object' ? Object.keys(value as object) : [];
  const known = keysAt(path);
  const stranger =
    issue.code === 'unrecognized_keys' ? issue.keys[0] : keys.find((key) => known.length > 0 && !known.includes(key));
  if (stranger !== undefined) return unknownKey(path, stranger, root);

  const written = node.type === 'object' || node.type === 'array' ? '' : `, but it is ${shown(value)}`;
  const meant = likelyValue(issue, name, value);
  return {
    path,
    message: `In the config, ${name} must be ${issue.message}${written}.${meant === undefined ? '' : ` Did you mean ${shown(meant)}?`}`,
    fixes: meant === undefined ? undefined : [{ title: `Change to ${shown(meant)}`, edits: [{ path, value: meant }] }],
  };
}

const shown = (value: Json) => (typeof value === 'string' ? quote(value) : String(value));

function likelyValue(issue: z.core.$ZodIssue, name: string, value: Json): Json | undefined {
  if (typeof value === 'number') {
    const isShare = /threshold$|\.min|testFraction/.test(name);
    return isShare && value > 1 && value < 100 ? Number((value / 100).toPrecision(12)) : undefined;
  }
  if (typeof value !== 'string') return undefined;
  if (issue.code === 'invalid_value')
    return /^(tab|\\t)$/i.test(value) ? '\t' : nearest(value, issue.values.map(String));
  if ('options' in issue && issue.options) return nearest(value, issue.options.filter(Boolean).map(String));
  return /^\d*\.?\d+$/.test(value) && /number|share|probability/.test(issue.message) ? Number(value) : undefined;
}

function unknownKey(parent: ConfigPath, key: string, root: Node) {
  const path = [...parent, key];
  const name = quote(path.join('.'));
  const remove: Fix = { title: `Remove ${quote(key)}`, edits: [{ path }] };
  const known = keysAt(parent);
  if (known.includes(key)) {
    const cause = parent[0] === 'validation' ? 'does not go with this validation.method' : 'cannot join another rule';
    return { path, message: `In the config, ${name} ${cause}. Change one or the other.`, fixes: [remove] };
  }
  const near = nearest(key, known);
  const home = homesOf(key)[0] ?? (near === undefined ? undefined : [...parent, near]);
  if (!home) {
    return { path, message: `The config has an unknown key, ${name}. Use ${known.join(', ')}.`, fixes: [remove] };
  }
  const value: Json = structuredClone(getNodeValue(findNodeAtLocation(root, path) as Node));
  const move: Fix = { title: `Change to ${quote(home.join('.'))}`, edits: [{ path: home, value }, { path }] };
  return {
    path,
    message: `The config has an unknown key, ${name}. Did you mean ${quote(home.join('.'))}?`,
    fixes: findNodeAtLocation(root, home) ? [remove] : [move, remove],
  };
}

/** `options` are those of the variant's model. */
function unknownOption(parent: ConfigPath, key: string, options: string[], variant: Record<string, Json>) {
  const path = [...parent, key];
  const remove: Fix = { title: `Remove ${quote(key)}`, edits: [{ path }] };
  const message = `A variant of ${variant.model} has no option ${quote(key)}.`;
  const near = nearest(key, ['name', ...options]);
  if (near === undefined || near in variant)
    return { path, message: `${message} Use ${options.join(', ')}.`, fixes: [remove] };
  const edits = [{ path: [...parent, near], value: structuredClone(variant[key]) }, { path }];
  const fixes = [{ title: `Change to ${quote(near)}`, edits }, remove];
  return { path, message: `${message} Did you mean ${quote(near)}?`, fixes };
}
