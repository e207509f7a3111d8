import { isEqual } from 'es-toolkit';
import type { ConfigEdit, ConfigPath } from '../../core/problem';
import { configValueAt } from './value-at';

/**
 * Carries edits that were worked out for the text `base` over to the text `now`, so that what the user has since added
 * to a list or taken from it stays so.
 */
export function rebased(edits: ConfigEdit[], base: string, now: string): ConfigEdit[] {
  if (base === now) return edits;
  const listsAt = (path: ConfigPath) => [base, now].map((text) => [configValueAt(text, path) ?? []].flat());

  return edits.flatMap((edit) => {
    const { path, value } = edit;
    const depth = path.findIndex((step) => typeof step === 'number');
    if (depth >= 0) {
      const index = path[depth] as number;
      const [before, current] = listsAt(path.slice(0, depth));
      const moved = index < before.length ? current.findIndex((item) => isEqual(item, before[index])) : current.length;
      return moved < 0 ? [] : [{ path: path.with(depth, moved), value }];
    }
    const [before, current] = listsAt(path);
    if (!Array.isArray(value) || isEqual(before, current)) return [edit];
    const kept = current.filter((item) => value.includes(item) || !before.includes(item));
    const added = value.filter((item) => !before.includes(item) && !current.includes(item));
    return [{ path, value: [...kept, ...added] }];
  });
}
