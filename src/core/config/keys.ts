import type { ConfigPath } from '../problem';
import { once } from '../remembered';
import { configJsonSchema } from './schema';

interface Branch {
  properties?: Record<string, Branch>;
  anyOf?: Branch[];
  oneOf?: Branch[];
}

function pathsUnder(branch: Branch, path: string[]): string[][] {
  return [
    ...Object.entries(branch.properties ?? {}).flatMap(([key, child]) => [
      [...path, key],
      ...pathsUnder(child, [...path, key]),
    ]),
    ...(branch.anyOf ?? branch.oneOf ?? []).flatMap((choice) => pathsUnder(choice, path)),
  ];
}

// A variant's keys depend on its model, and are no home for a stray key.
const isListed = ([key, inner]: string[]) => key !== '$schema' && !(key === 'models' && inner);
const allPaths = once(() => pathsUnder(configJsonSchema(), []).filter(isListed));

/** The keys that an object at `parent` may hold, in any of its forms. */
export function keysAt(parent: ConfigPath): string[] {
  const children = allPaths().filter((path) => path.slice(0, -1).join('.') === parent.join('.'));
  return [...new Set(children.map((path) => path[path.length - 1]))];
}

/** Where a key of this name belongs. */
export function homesOf(key: string): string[][] {
  return allPaths().filter((path) => path.at(-1) === key);
}
