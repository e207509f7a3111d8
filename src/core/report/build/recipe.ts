// All that a fit is made from, and the difference of two fits in words.
import { optionText } from '../../config/variants';
import { neededFor } from '../../formula/derivation';
import type { ModelSpec } from '../../models/registry';
import type { Plan } from '../../plan/plan';
import { capitalised, counted, listed, shortened } from '../../text/wording';
import type { Report } from '../report';

/** What the models of one analysis share. The pairs are sorted by their names. */
export interface Recipe {
  response: string;
  validation: string;
  filter?: string;
  terms: string[];
  types: [name: string, type: 'numeric' | 'categorical'][];
  formulas: [name: string, text: string][];
  missing: Plan['missing'];
  seed: number;
}

export interface TitledSpec extends ModelSpec {
  title: string;
}

const byName = <T>(pairs: [string, T][]) => pairs.sort(([a], [b]) => (a < b ? -1 : 1));

export function recipeOf({ derivation, missing, seed }: Plan, { data, validation }: Report): Recipe {
  const names = data.features.map(({ name }) => name);
  return {
    response: data.response,
    validation: validation.label,
    filter: data.filter?.formula,
    terms: (data.terms ?? names).toSorted(),
    types: byName(data.features.map(({ name, type }) => [name, type])),
    formulas: byName(neededFor(derivation, [...names, data.response]).columns.map(({ name, text }) => [name, text])),
    missing,
    seed,
  };
}

const named = (names: string[]) => listed(names.map(shortened), 2);

function termChanges(before: string[], after: string[]): string[] {
  const [had, has] = [new Set(before), new Set(after)];
  const added = after.filter((term) => !had.has(term));
  const removed = before.filter((term) => !has.has(term));
  if (removed.length === 0) return added.length > 0 ? [`with ${named(added)}`] : [];
  if (removed.length > 3 && after.length <= 3) return [`with only ${named(after)}`];
  return [added.length > 0 ? `with ${named(added)} in place of ${named(removed)}` : `without ${named(removed)}`];
}

/** The pairs whose name was there before, with another value. */
function altered<T>(before: [string, T][], after: [string, T][]): [string, T][] {
  const earlier = new Map(before);
  return after.filter(([name, value]) => earlier.has(name) && earlier.get(name) !== value);
}

export function recipeChanges(before: Recipe, after: Recipe): string[] {
  if (before.response !== after.response) return [`predicting ${shortened(after.response)}`];
  const differs = (key: keyof Recipe) => before[key] !== after[key];
  const retyped = altered(before.types, after.types);
  const as = (wanted: string, words: string) => {
    const names = retyped.filter(([, type]) => type === wanted).map(([name]) => name);
    return names.length > 0 && `with ${named(names)} as ${words}`;
  };
  return [
    differs('validation') && `${after.validation.startsWith('tested') ? '' : 'with '}${after.validation}`,
    differs('filter') && (after.filter ? `only where ${shortened(after.filter)}` : 'without the filter'),
    ...termChanges(before.terms, after.terms),
    ...altered(before.formulas, after.formulas).map(([name, text]) => `with ${shortened(`${name} = ${text}`)}`),
    as('numeric', 'numbers'),
    as('categorical', 'categories'),
    differs('missing') && (after.missing === 'drop' ? 'without incomplete rows' : 'with missing cells filled in'),
    differs('seed') && `with seed ${after.seed}`,
  ].filter((phrase) => phrase !== false);
}

export function modelChanges(before: TitledSpec, after: TitledSpec): string[] {
  const [had, has] = [before, after].map(({ options }) => new Map<string, unknown>(Object.entries(options)));
  const keys = [...new Set([...has.keys(), ...had.keys()])];
  const changed = keys.filter((key) => JSON.stringify(had.get(key)) !== JSON.stringify(has.get(key)));
  if (before.name === after.name && changed.length === 0) return [];
  if (before.name !== after.name || before.title !== after.title)
    return [`with ${after.title} in place of ${before.title}`];
  const set = changed.filter((key) => has.has(key)).map((key) => optionText(key, has.get(key)));
  const unset = changed.filter((key) => !has.has(key));
  return [set.length > 0 && `with ${listed(set, 2)}`, unset.length > 0 && `without ${listed(unset)}`].filter(
    (phrase) => phrase !== false,
  );
}

/** "Without a, with k = 5, and 2 more changes". Every phrase starts with a word of ours. */
export function changesText(phrases: string[]): string {
  const rest = phrases.length > 2 ? `, and ${counted(phrases.length - 2, 'more change')}` : '';
  return capitalised(phrases.slice(0, 2).join(', ')) + rest;
}
