import { writtenName } from '../formula/tokens';
import { MODEL_NAMES } from '../models/registry';
import type { ConfigEdit } from '../problem';
import { nameKey } from '../table/find-column';
import type { MedianSign } from '../table/outline';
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

/** The name, or the first like it that is not among those `taken`. A column that has this very formula keeps its name. */
export function freeName(name: string, formula: string, taken: string[], derive: Config['derive'] = {}): string {
  const keys = new Set(taken.map(nameKey));
  while (keys.has(nameKey(name)) && derive[name] !== formula) name += '_';
  return name;
}

/** A number with more values than `few` is seldom a set of classes, and one with more than `most` hardly ever. */
export const CLASS_VALUES = { few: 10, most: 30 };

/** `mpg01`, as `mpg > median(mpg)`. `taken` are the names of the table's columns. */
export function medianSplit(column: string, sign: MedianSign, taken: string[], derive?: Config['derive']) {
  const formula = `${writtenName(column)} ${sign} median(${writtenName(column)})`;
  return { name: freeName(`${column}01`, formula, taken, derive), formula };
}

/** Derives a column's `medianSplit`, and makes it the response. */
export function medianSplitEdits(
  config: Config,
  column: string,
  taken: string[],
  sign: MedianSign = '>',
): ConfigEdit[] {
  const { name, formula } = medianSplit(column, sign, taken, config.derive);
  return [{ path: ['derive', name], value: formula }, ...responseEdits(config, name, column)];
}
