import { writtenName } from '../formula/tokens';
import { MODEL_NAMES } from '../models/registry';
import type { ConfigEdit } from '../problem';
import { nameKey } from '../table/find-column';
import type { Config } from './schema';

/**
 * Makes a column the response. What the config said of another response's classes no longer holds, and neither the
 * column nor its `source` can stay a feature. Nor can the response make groups.
 */
export function responseEdits(config: Config, response: string, source = response): ConfigEdit[] {
  const edits: ConfigEdit[] = [{ path: ['response'], value: response }];
  if (nameKey(config.response) === nameKey(response)) return edits;
  edits.push({ path: ['positive'] });
  for (const model of MODEL_NAMES) if ('priors' in config[model]) edits.push({ path: [model, 'priors'] });
  for (const { path, written } of config.variants) if (written.priors) edits.push({ path: [...path, 'priors'] });
  for (const without of new Set([response, source])) edits.push({ path: ['features'], without });
  if (config.by.length > 0) edits.push({ path: ['by'], without: response });
  return edits;
}

/** Derives `mpg01` as `mpg > median(mpg)`, and makes it the response. `taken` are the names of the table's columns. */
export function medianSplitEdits(config: Config, column: string, taken: string[]): ConfigEdit[] {
  const formula = `${writtenName(column)} > median(${writtenName(column)})`;
  const keys = new Set(taken.map(nameKey));
  let name = `${column}01`;
  while (keys.has(nameKey(name)) && config.derive?.[name] !== formula) name += '_';
  return [{ path: ['derive', name], value: formula }, ...responseEdits(config, name, column)];
}
