// Fixes that write a formula.
import { editedText, inline } from '../config/edit-text';
import { freeName, medianSplitEdits } from '../config/response-edits';
import type { Config } from '../config/schema';
import { tokensOf, writtenName } from '../formula/tokens';
import { MOST_FIXES, type ConfigEdit, type Fix, type Json } from '../problem';
import { MOST_COUNTED } from '../table/census';
import { dateReader, timeOfDay } from '../table/dates';
import { medianSign } from '../table/describe';
import { findColumn } from '../table/find-column';
import type { Profile } from '../table/profile';
import type { Table } from '../table/table';
import { REASONS } from '../table/usable';
import { listed, shortened } from '../text/wording';

/** A fix with its text, which gives the whole of each key that it changes, and so can take that key's place. */
function offer(title: string, { derive, features }: Config, edits: ConfigEdit[]): Fix {
  const before = JSON.stringify({ derive, features });
  const [old, now] = [before, editedText(before, edits)].map((text) => JSON.parse(text) as Record<string, Json>);
  const changed = Object.entries(now).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(old[key]));
  return { title, edits, text: changed.map(([key, value]) => `${inline(key)}: ${inline(value)}`).join(', ') };
}

const namesOf = ({ columns }: Table) => columns.map(({ name }) => name);

export const medianSplitOffer = (config: Config, profile: Profile, table: Table) =>
  offer(
    'Split at the median',
    config,
    medianSplitEdits(config, profile.name, namesOf(table), medianSign(profile, table)),
  );

/** The parts of a left-out date or time that could tell classes apart, with their formulas. A sample of cells decides. */
function timeParts(profile: Profile): [part: string, formula: string][] {
  const x = writtenName(profile.name);
  const isDate = profile.leftOut() === REASONS.dates;
  if (profile.type === 'numeric') {
    const isPacked = isDate && !profile.numeric().values.some((value) => value < 19_000_101 || value > 20_991_231);
    return isPacked ? [['month', `factor(floor(${x} / 100) %% 100)`]] : [];
  }
  const { cells, absent, counts } = profile.census;
  const step = Math.ceil(cells.texts.length / MOST_COUNTED);
  const texts = cells.texts.filter((_, t) => t % step === 0 && !absent[t] && counts[t] > 0);
  const read = isDate ? dateReader({ zones: false }) : timeOfDay;
  const readings = texts
    .map((text) => read(text))
    .map((one) => (typeof one === 'number' ? [one] : [one.dmy, one.mdy]).filter((time) => !Number.isNaN(time)))
    .filter(({ length }) => length > 0)
    .map((times) => times.map((time) => new Date(time)));
  if (readings.length === 0 || readings.length < 0.9 * texts.length) return [];
  const varies = (part: (date: Date) => number) => new Set(readings.flat().map(part)).size > 1;
  const hasDays = readings.some((dates) => dates.every((date) => date.getUTCDate() > 1));
  const parts = {
    month: varies((date) => date.getUTCMonth()),
    weekday: isDate && hasDays && varies((date) => date.getUTCDay()),
    hour: varies((date) => date.getUTCHours()),
  };
  return Object.entries(parts).flatMap(([part, isOffered]) => (isOffered ? [[part, `${part}(${x})`]] : []));
}

/** Derived columns are default features. Where day and month could be swapped, the next fit asks which comes first. */
function timePartsOffer(config: Config, profile: Profile, table: Table): Fix | undefined {
  const parts = timeParts(profile);
  if (parts.length === 0) return undefined;
  const edits = parts.map(([part, formula]) => ({
    path: ['derive', freeName(`${profile.name}_${part}`, formula, namesOf(table), config.derive)],
    value: formula,
  }));
  return offer(`Use the ${listed(parts.map(([part]) => part))} of ${shortened(profile.name)}`, config, edits);
}

/** One for each column, then one for them all. Only the last has a text, since two would each set `derive`. */
export function timePartsOffers(config: Config, profiles: Profile[], table: Table): Fix[] {
  const each = profiles.flatMap((profile) => timePartsOffer(config, profile, table) ?? []).slice(0, MOST_FIXES);
  if (each.length < 2) return each;
  const all = offer(
    'Use the parts of each date and time',
    config,
    each.flatMap(({ edits }) => edits),
  );
  return [...each.map(({ title, edits }) => ({ title, edits })), all];
}

/** Puts the logarithm in the column's place. There is none for a column that some term already uses or crosses. */
export function logarithmOffer(config: Config, name: string, hasZeros: boolean, table: Table): Fix | undefined {
  const x = writtenName(name);
  const term = hasZeros ? `log(${x} + 1)` : `log(${x})`;
  const isIt = (text: string) => findColumn(table, text)?.name === name;
  const entries = config.features ?? ['.'];
  const isInTerm = (entry: string) =>
    !findColumn(table, entry) && tokensOf(entry).some(({ kind, text }) => kind === 'name' && isIt(text));
  const isDefaults = (entry: string) => /^\s*\.\s*($|-)/.test(entry);
  const crossesAll = (entry: string) => !isDefaults(entry) && tokensOf(entry).some(({ text }) => text === '.');
  if (entries.some((entry) => isInTerm(entry) || (!findColumn(table, entry) && crossesAll(entry)))) return undefined;
  const value = entries.map((entry) => (isIt(entry) ? term : isDefaults(entry) ? `${entry} - ${x}` : entry));
  if (!value.includes(term)) value.push(term);
  return offer(`Use ${shortened(term)}`, config, [{ path: ['features'], value }]);
}
