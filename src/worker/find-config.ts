import path from 'node:path';
import { parse } from 'jsonc-parser';

export const CONFIG_SUFFIX = '.classify.json';

/** `churn.classify.json` for `churn.csv`, whether or not it exists. */
export function ownConfigPath(dataPath: string): string {
  const { dir, name } = path.parse(dataPath);
  return path.join(dir, name + CONFIG_SUFFIX);
}

/** A CSV's own config; failing that, its folder's, unless that one names another file. `read` gives undefined for no file. */
export async function findConfig(
  dataPath: string,
  read: (path: string) => Promise<string | undefined>,
): Promise<{ path: string; text: string } | undefined> {
  const own = ownConfigPath(dataPath);
  const ownText = await read(own);
  if (ownText !== undefined) return { path: own, text: ownText };

  const folder = path.dirname(dataPath);
  const shared = path.join(folder, CONFIG_SUFFIX);
  const text = await read(shared);
  if (text === undefined) return undefined;
  // A lenient parse: a broken config is still this file's, and its fault is reported when it is used.
  const data: unknown = parse(text)?.data;
  const namesAnother = typeof data === 'string' && path.relative(path.resolve(folder, data), dataPath) !== '';
  return namesAnother ? undefined : { path: shared, text };
}
