import type { Config } from '../../src/core/config/schema';
import { looksLikeFormula } from '../../src/core/formula/tokens';
import type { Reading } from '../../src/core/plan/plan';
import type { ConfigEdit } from '../../src/core/problem';
import { nameKey } from '../../src/core/table/find-column';

type List = 'features' | 'exclude' | 'categorical' | 'numeric';

/** Takes a column off one of the config's lists, or gives nothing if it is not there. */
function without(config: Config, list: List, name: string): ConfigEdit[] {
  const names = config[list] ?? [];
  // The config may spell a name in another case.
  const spelling = names.includes(name) ? name : names.find((one) => nameKey(one) === nameKey(name));
  if (spelling === undefined) return [];
  const rest = names.filter((one) => one !== spelling);
  return [rest.length ? { path: [list], value: rest } : { path: [list], without: spelling }];
}

/** `config` may not yet hold a type that was set a moment ago, so the name is always taken off the other list. */
export function typeEdits(config: Config, { name, type }: Reading['columns'][number], to: typeof type): ConfigEdit[] {
  const other = to === 'numeric' ? 'categorical' : 'numeric';
  const undo = { path: [other], without: name };
  const needsListing =
    without(config, other, name).length === 0 && (to !== type || without(config, to, name).length > 0);
  return needsListing ? [undo, { path: [to], value: [...new Set([...config[to], name])] }] : [undo];
}

export function usageEdits(config: Config, features: { name: string }[], name: string, use: boolean): ConfigEdit[] {
  // A column may stand within a term or ".", where only `exclude` reaches it.
  const isListed = config.features?.every(
    (one) => !looksLikeFormula(one) || features.some((feature) => feature.name === one),
  );
  if (!use) {
    return isListed ? without(config, 'features', name) : [{ path: ['exclude'], value: [...config.exclude, name] }];
  }
  const restored = without(config, 'exclude', name);
  if (restored.length && !isListed) return restored;
  // Only a list of features brings back a column that is left out by default.
  const listed = config.features ?? features.map((feature) => feature.name);
  return [...restored, { path: ['features'], value: [...new Set([...listed, name])] }];
}

/** Makes a column the one feature, for others to be added to. */
export function onlyEdits(name: string): ConfigEdit[] {
  return [
    { path: ['features'], value: [name] },
    { path: ['exclude'], without: name },
  ];
}
