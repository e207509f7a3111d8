// The columns that a script reads to hold rows out.
import type { Validation } from '../../plan/plan';
import { valuesOrCodes } from '../../table/column';
import { PLAIN_NUMBER } from './file-reading';

interface Marker {
  name: string;
  /** By table row: a code for its group or subject, or 1 for a test row and 0 for the rest. */
  values: ArrayLike<number>;
}

export function markersOf(validation: Validation): Marker[] {
  switch (validation.method) {
    case 'cv':
    case 'holdout':
      return (validation.together?.subjects ?? []).map((column) => ({
        name: column.name,
        values: valuesOrCodes(column),
      }));
    case 'groups':
      return [{ name: validation.column, values: validation.group }];
    case 'split':
      return 'where' in validation ? [] : [{ name: validation.column, values: validation.isTest }];
    case 'time':
      return validation.orderedBy === undefined ? [] : [{ name: validation.orderedBy, values: validation.isTest }];
    default:
      return [];
  }
}

/**
 * The least of the test rows' cells, if it is above all the training rows' as a number or as ASCII text. One comparison
 * then stands for the whole list. `sides` has 1 for each spelling of a test row, and 0 for each of a training row.
 */
export function leastTestValue(sides: Map<string, number>): string | number | undefined {
  const [train, test] = [0, 1].map((side) => [...sides].filter(([, own]) => own === side).map(([text]) => text));
  const least = <T extends string | number>(valueOf: (text: string) => T) => {
    const first = test.map(valueOf).reduce((a, b) => (b < a ? b : a));
    return train.every((text) => valueOf(text) < first) ? first : undefined;
  };
  const allMatch = (pattern: RegExp) => test.length > 0 && [...train, ...test].every((text) => pattern.test(text));
  if (allMatch(PLAIN_NUMBER)) return least(Number);
  return allMatch(/^[ -~]+$/) ? least(String) : undefined;
}
