import { isTableName } from '../../core/table/file-kind';
import { CONFIG_SUFFIX, findConfig, ownConfigPath, type ConfigText } from '../../platform/find-config';
import { fileName, folderOf, locationKey, resolvePath, sameLocation } from '../../platform/locations';
import { readers } from '../workspace/documents';
import { filesIn } from '../workspace/files';
import { configValueAt } from './value-at';

/** The tables that a config is for: the one it names, the one it is named after, or its folder's that have no config. */
export async function tablesOf(config: ConfigText): Promise<string[]> {
  const folder = folderOf(config.path);
  const named = configValueAt(config.text, ['data']);
  if (typeof named === 'string') return [resolvePath(folder, named)];

  const files = await filesIn(folder);
  const tables = files.filter((file) => isTableName(fileName(file)));
  if (fileName(config.path) !== CONFIG_SUFFIX) {
    return tables.filter((file) => sameLocation(ownConfigPath(file), config.path));
  }
  const present = new Set(files.map(locationKey));
  return tables.filter((file) => !present.has(locationKey(ownConfigPath(file))));
}

/** The `csv.encoding` of a table's config. A config that cannot be read says so when it is used. */
export async function configuredEncoding(file: string): Promise<string | undefined> {
  const config = isTableName(fileName(file)) ? await findConfig(file, readers).catch(() => {}) : undefined;
  const encoding = config && configValueAt(config.text, ['csv', 'encoding']);
  return typeof encoding === 'string' ? encoding : undefined;
}
