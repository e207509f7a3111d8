import fs from 'node:fs/promises';
import path from 'node:path';
import { CONFIG_SUFFIX, findConfig, ownConfigPath } from '../../platform/node/find-config';
import { pathKey, samePath } from '../../platform/node/paths';
import { readConfig } from '../workspace/documents';
import type { ConfigText } from './config-file';
import { configValueAt } from './rebase';

export const TABLE_FILTERS = { Tables: ['csv', 'tsv', 'txt'], 'All files': ['*'] };
export const TABLE_NAME = /\.[ct]sv$/i;

/** The tables that a config is for: the one it names, the one it is named after, or its folder's that have no config. */
export async function tablesOf(config: ConfigText): Promise<string[]> {
  const folder = path.dirname(config.path);
  const named = configValueAt(config.text, ['data']);
  if (typeof named === 'string') return [path.resolve(folder, named)];

  const files = (await fs.readdir(folder).catch(() => [])).map((name) => path.join(folder, name));
  const tables = files.filter((file) => TABLE_NAME.test(file));
  if (path.basename(config.path) !== CONFIG_SUFFIX) {
    return tables.filter((file) => samePath(ownConfigPath(file), config.path));
  }
  const present = new Set(files.map(pathKey));
  return tables.filter((file) => !present.has(pathKey(ownConfigPath(file))));
}

/** The `csv.encoding` of a table's config. A config that cannot be read says so when it is used. */
export async function configuredEncoding(file: string): Promise<string | undefined> {
  const config = TABLE_NAME.test(file) ? await findConfig(file, readConfig).catch(() => {}) : undefined;
  const encoding = config && configValueAt(config.text, ['csv', 'encoding']);
  return typeof encoding === 'string' ? encoding : undefined;
}
