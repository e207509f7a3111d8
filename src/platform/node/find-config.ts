import path from 'node:path';
import { parse } from 'jsonc-parser';
import type { Config } from '../../core/config/schema';
import { Fault } from '../../core/problem';
import { quote } from '../../core/text/wording';
import { relativePath, sameFile } from './paths';
import { statOf } from './stamp';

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
  const namesAnother = typeof data === 'string' && !(await sameFile(path.resolve(folder, data), dataPath));
  return namesAnother ? undefined : { path: shared, text };
}

/** A config that was found by the table's name, or that followed it through a rename, may be meant for another. */
export async function refuseOtherData(configPath: string, { data }: Config, dataPath: string): Promise<void> {
  if (data === undefined) return;
  const folder = path.dirname(configPath);
  const named = path.resolve(folder, data);
  if (await sameFile(named, dataPath)) return;
  const here = relativePath(folder, dataPath);
  const cause = (await statOf(named))
    ? `which is another table than ${path.basename(dataPath)}`
    : 'which does not exist';
  throw new Fault(`In the config, data is ${quote(data)}, ${cause}. Change it to ${quote(here)} to fit this table.`, {
    place: { file: 'config', path: ['data'] },
    fixes: [{ title: `Change to ${quote(here)}`, edits: [{ path: ['data'], value: here }] }],
  });
}
