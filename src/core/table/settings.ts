import { nameKey } from './find-column';

/** What a key of the config such as `csv.fractions` says of one column, whose name it may give in another case. */
export function settingFor<T>(byColumn: Record<string, T> | undefined, name: string): T | undefined {
  const entries = Object.entries(byColumn ?? {}).filter(([key]) => nameKey(key) === nameKey(name));
  return (entries.find(([key]) => key === name) ?? entries[0])?.[1];
}
