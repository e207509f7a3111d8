import { groupedBy } from '../grouped';
import { sharedInts } from '../math/shared-arrays';
import { sum } from '../math/vector';
import type { Census } from './census';
import { dressedNumbers, writtenAt } from './forms';
import { readNumber, type Decimal } from './number';
import { byCodePoint, caseKey, formKey } from './text';

interface Spelling {
  text: string;
  count: number;
}

/** A column's cells as labels. */
export interface Labels {
  /** Sorted. */
  levels: string[];
  /** Each level's rows. */
  counts: number[];
  /** The level of each text and each number that the rows hold. */
  levelOf: Map<string | number, number>;
  asWritten: boolean;
  /** Spellings that were taken for slips of case, each with the label that it joined. */
  merged: (Spelling & { label: string })[];
  /** Sets of labels that differ only in case and were kept apart. */
  apart: string[][];
}

interface LabelRules {
  decimal: Decimal;
  /** Undefined for the default rule: merge when one spelling has 80% of the rows and two values remain. */
  mergeCase: boolean | undefined;
  /** True to keep 3.10 apart from 3.1, as R does in a column that also holds words. */
  asWritten: boolean;
}

/** A label, and the stored texts and numbers that it stands for. */
interface Group extends Spelling {
  keys: (string | number)[];
}

const byCount = (a: Spelling, b: Spelling) => b.count - a.count || byCodePoint(a.text, b.text);

export function labelsOf(census: Census, rows: Int32Array, rules: LabelRules): Labels {
  const { asWritten } = rules;
  const spellings = spellingsOf(census, rows, rules);
  // Numbers have no spellings to merge, which matters for a great many ids.
  const { groups, merged, apart } = spellings.every(({ keys }) => typeof keys[0] === 'number')
    ? { groups: spellings.sort((a, b) => Number(a.keys[0]) - Number(b.keys[0])), merged: [], apart: [] }
    : mergedAndSorted(spellings, rules);
  const levelOf: Labels['levelOf'] = new Map();
  groups.forEach(({ keys }, level) => keys.forEach((key) => levelOf.set(key, level)));
  const [levels, counts] = [groups.map(({ text }) => text), groups.map(({ count }) => count)];
  return { levels, counts, levelOf, asWritten, merged, apart };
}

function mergedAndSorted(spellings: Group[], { decimal, mergeCase }: LabelRules) {
  const forms = likeSets(spellings, formKey).map(joined);
  const families = likeSets(forms, caseKey);
  const isSlip = (family: Group[]) =>
    mergeCase ?? (families.length > 1 && 5 * family[0].count >= 4 * sum(family.map(({ count }) => count)));
  const [slips, kept] = [families.filter(isSlip), families.filter((family) => !isSlip(family))];

  const groups = [...slips.map(joined), ...kept.flat()];
  const order = labelOrder(
    groups.map(({ text }) => text),
    decimal,
  );
  return {
    groups: groups.sort((a, b) => order(a.text, b.text)),
    merged: slips.flatMap(([main, ...rest]) => rest.map(({ text, count }) => ({ text, count, label: main.text }))),
    apart: kept.filter((family) => family.length > 1).map((family) => family.map(({ text }) => text)),
  };
}

function spellingsOf({ cells, counts, absent }: Census, rows: Int32Array, { decimal, asWritten }: LabelRules): Group[] {
  const { numbers, texts } = cells;
  const tally = new Map<string | number, { count: number }>();
  for (let i = 0; numbers && i < rows.length; i++) {
    if (Number.isNaN(numbers[rows[i]])) continue;
    const key = asWritten ? writtenAt(cells, rows[i]) : numbers[rows[i]];
    const entry = tally.get(key);
    if (entry) entry.count++;
    else tally.set(key, { count: 1 });
  }
  const dressed: Map<string | number, string> = asWritten ? new Map() : dressedNumbers(cells, decimal);
  return [
    ...[...tally].map(([key, { count }]) => ({ text: dressed.get(key) ?? String(key), count, keys: [key] })),
    ...texts.flatMap((text, t) =>
      counts[t] && !absent[t] ? { text: text.normalize(), count: counts[t], keys: [text] } : [],
    ),
  ];
}

/** Each set of like spellings, commonest first. */
function likeSets(groups: Group[], keyOf: (text: string) => string): Group[][] {
  return [...groupedBy(groups, ({ text }) => keyOf(text)).values()].map((set) => set.sort(byCount));
}

function joined(set: Group[]): Group {
  if (set.length === 1) return set[0];
  return { text: set[0].text, count: sum(set.map(({ count }) => count)), keys: set.flatMap(({ keys }) => keys) };
}

/** A label's value. A bare number's label has a decimal point, whatever the file's mark. */
export function labelValue(label: string, decimal: Decimal): number {
  return String(Number(label)) === label && /\d/.test(label) ? Number(label) : readNumber(label, decimal);
}

const isWord = (label: string, decimal: Decimal) => Number.isNaN(labelValue(label, decimal));

/** Whether some training label is a number under neither decimal mark, so that cells must match as they are written. */
export const matchAsWritten = (levels: string[]) => levels.some((label) => isWord(label, '.') && isWord(label, ','));

/** By value when every label is a number, else by code point. */
export function labelOrder(labels: string[], decimal: Decimal): (a: string, b: string) => number {
  if (labels.some((label) => isWord(label, decimal))) return byCodePoint;
  const values = new Map(labels.map((label) => [label, labelValue(label, decimal)]));
  return (a, b) => (values.get(a) ?? 0) - (values.get(b) ?? 0) || byCodePoint(a, b);
}

/** Every row's level, or -1. */
export function levelCodes(
  { cells, absent }: Census,
  { levelOf, asWritten }: Pick<Labels, 'levelOf' | 'asWritten'>,
  length: number,
): Int32Array {
  const { numbers, codes, texts } = cells;
  const ofText = Int32Array.from(texts, (text, t) => (absent[t] ? -1 : (levelOf.get(text) ?? -1)));
  const levels = sharedInts(length);
  for (let i = 0; i < length; i++) {
    if (codes?.[i]) levels[i] = ofText[codes[i] - 1];
    else levels[i] = levelOf.get(asWritten ? writtenAt(cells, i) : (numbers?.[i] ?? NaN)) ?? -1;
  }
  return levels;
}

/** Finds the level that a label from elsewhere means: as written, else by value, else in any case if only one fits. */
export function levelFinder(
  levels: string[],
  decimal: Decimal,
  { ignoreCase = true, byValue = true } = {},
): (label: string) => number {
  const index = <K>(keyOf: (label: string) => K) => {
    let places: Map<K, number> | undefined;
    return (label: string) => {
      if (!places) {
        places = new Map();
        for (const [level, key] of levels.map(keyOf).entries()) places.set(key, places.has(key) ? -1 : level);
      }
      const key = keyOf(label);
      return Number.isNaN(key) ? undefined : places.get(key);
    };
  };
  const [asWritten, ofValue, inAnyCase] = [
    index(formKey),
    index((label) => labelValue(label, decimal)),
    index(caseKey),
  ];
  return (written) => {
    const label = written.trim();
    return (
      asWritten(label) ?? (byValue ? ofValue(label) : undefined) ?? (ignoreCase ? inAnyCase(label) : undefined) ?? -1
    );
  };
}
