import { parse } from 'jsonc-parser';
import type { Config } from '../core/config/schema';
import { Fault } from '../core/problem';
import { quote } from '../core/text/wording';
import { ABSENT, type FileStore } from './file-store';
import { fileName, folderOf, inFolder, relativePath, resolvePath, withEnding } from './locations';

export const CONFIG_SUFFIX = '.classify.json';

/** `churn.classify.json` for `churn.csv`, whether or not it exists. */
export const ownConfigPath = (dataPath: string) => withEnding(dataPath, CONFIG_SUFFIX);

/** A config as it stood when it was read. */
export interface ConfigText {
  path: string;
  text: string;
}

export interface ConfigReader {
  files: FileStore;
  /** Undefined for no file. */
  readConfig(path: string): Promise<string | undefined>;
}

/** A table's own config; failing that, its folder's, unless that one names another file. */
export async function findConfig(
  dataPath: string,
  { files, readConfig }: ConfigReader,
): Promise<ConfigText | undefined> {
  const own = ownConfigPath(dataPath);
  const ownText = await readConfig(own);
  if (ownText !== undefined) return { path: own, text: ownText };

  const folder = folderOf(dataPath);
  const shared = inFolder(folder, CONFIG_SUFFIX);
  const text = await readConfig(shared);
  if (text === undefined) return undefined;
  // A lenient parse: a broken config is still this file's, and its fault is reported when it is used.
  const data: unknown = parse(text)?.data;
  const namesAnother = typeof data === 'string' && !(await files.sameFile(resolvePath(folder, data), dataPath));
  return namesAnother ? undefined : { path: shared, text };
}

/** A config that was found by the table's name, or that followed it through a rename, may be meant for another. */
export async function refuseOtherData(
  files: FileStore,
  configPath: string,
  { data }: Config,
  dataPath: string,
): Promise<void> {
  if (data === undefined) return;
  const folder = folderOf(configPath);
  const named = resolvePath(folder, data);
  if (await files.sameFile(named, dataPath)) return;
  const here = relativePath(folder, dataPath);
  const cause =
    (await files.stamp(named)) === ABSENT
      ? 'which does not exist'
      : `which is another table than ${fileName(dataPath)}`;
  throw new Fault(`In the config, data is ${quote(data)}, ${cause}. Change it to ${quote(here)} to fit this table.`, {
    place: { file: 'config', path: ['data'] },
    fixes: [{ title: `Change to ${quote(here)}`, edits: [{ path: ['data'], value: here }] }],
  });
}
