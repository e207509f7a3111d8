import type { Config } from '../../config/schema';
import { MOST_FIXES, setTo, type Note } from '../../problem';
import { twinSpellings } from '../../table/forms';
import { caseChoice, type Profile } from '../../table/profile';
import type { Table } from '../../table/table';
import { counted, listed, quote, shortened } from '../../text/wording';

const phraseOf = ({ phrase }: { phrase: string }) => phrase;
const otherSets = (count: number) => (count > 0 ? ` (and ${counted(count, 'more such set')})` : '');

/** A column may have two profiles, on different rows. Only the first that has something to tell is kept. */
function oncePerColumn<T extends { name: string }>(found: T[]): T[] {
  const told = new Set<string>();
  return found.filter(({ name }) => !told.has(name) && told.add(name));
}

/** Spellings that differ only in case: those merged, and those kept apart, unless the config has spoken. */
export function spellingNotes(config: Config, table: Table, profiles: Profile[]): Note[] {
  const open = profiles.filter(({ name }) => caseChoice(table, name) === undefined);
  const merging = oncePerColumn(open.filter(({ labels }) => labels().merged.length > 0));
  const merged = merging.flatMap((profile) =>
    profile
      .labels()
      .merged.map(
        ({ text, label, count }) =>
          `${quote(text)} as ${quote(label)} in ${shortened(profile.name)} (${counted(count, 'row')})`,
      ),
  );
  const split = oncePerColumn(open.filter(({ labels }) => labels().apart.length > 0));
  const keepApart = setTo('Keep spellings apart that differ in case', ['csv', 'caseSensitive'], true);
  const place = { file: 'config', path: ['csv', 'caseSensitive'] } satisfies Note['place'];
  const notes: Note[] = [];
  if (merged.length > 0) {
    notes.push({
      code: 'merged-labels',
      columns: merging.map(({ name }) => name),
      severity: 'info',
      message: `Read ${listed(merged, 4)}.`,
      place,
      fixes: [keepApart],
    });
  }
  if (split.length > 0) {
    const phrases = split.map(
      ({ name, labels }) =>
        `${listed(labels().apart[0].map(quote), 3) + otherSets(labels().apart.length - 1)} in ${shortened(name)}`,
    );
    const merge = (name: string) =>
      setTo(`Merge the spellings in ${shortened(name)}`, ['csv', 'mergeCase'], [...(config.csv.mergeCase ?? []), name]);
    notes.push({
      code: 'case-variants',
      columns: split.map(({ name }) => name),
      severity: 'info',
      message: `Kept apart, though they differ only in case: ${listed(phrases, 4)}. Merge them if they mean the same.`,
      place,
      fixes: split.slice(0, MOST_FIXES).map(({ name }) => merge(name)),
    });
  }
  return [...notes, ...periodNotes(profiles), ...equalNumberNotes(profiles)];
}

/** 1 and 1.0 need no remark, but 3.1 and 3.10 may be two versions. */
function equalNumberNotes(profiles: Profile[]): Note[] {
  const found = profiles.flatMap(({ name, census, labels }) => {
    const twins = labels().asWritten ? undefined : twinSpellings(census.cells);
    return twins ? { name, phrase: `${listed(twins.map(quote))} in ${shortened(name)}` } : [];
  });
  const pairs = oncePerColumn(found);
  if (pairs.length === 0) return [];
  const message = `Read as one label, since they are equal numbers: ${listed(pairs.map(phraseOf), 4)}. If they differ, start the column's cells with a letter.`;
  return [{ code: 'merged-labels', columns: pairs.map(({ name }) => name), severity: 'warning', message }];
}

function periodNotes(profiles: Profile[]): Note[] {
  const found = profiles.flatMap(({ name, labels }) => {
    const levels = new Set(labels().levels);
    const label = labels().levels.find((level) => level.endsWith('.') && levels.has(level.slice(0, -1)));
    return label === undefined
      ? []
      : { name, phrase: `${quote(label.slice(0, -1))} and ${quote(label)} in ${shortened(name)}` };
  });
  const pairs = oncePerColumn(found);
  if (pairs.length === 0) return [];
  const message = `Kept apart, though they differ only by a period: ${listed(pairs.map(phraseOf), 4)}. Correct the file if they mean the same.`;
  return [{ code: 'similar-labels', columns: pairs.map(({ name }) => name), severity: 'warning', message }];
}
