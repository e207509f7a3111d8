import type { Config } from '../config/schema';
import { sum } from '../math/vector';
import { MOST_LEVELS } from '../prepare/coding';
import { designOn, type Design } from '../prepare/expansion';
import { configFault, setTo, type Fix } from '../problem';
import { once } from '../remembered';
import type { Column } from '../table/column';
import { findColumn } from '../table/find-column';
import { LIMITS } from '../table/limits';
import type { Profile } from '../table/profile';
import type { Cells, Table } from '../table/table';
import { isUnread, REASONS } from '../table/usable';
import { countText, listed, quote, shortened } from '../text/wording';
import { scopeOn, treatAs, typedColumns } from './column-types';
import { givingAway, type FileFormulas } from './derive';
import { columnsBehind, featureTerms, formulaFeatures, isPlain, type FeatureTerms } from './feature-terms';
import { checkColumnKeys, namedColumns, oneColumn } from './names';
import type { Reading } from './plan';
import { responseProfile } from './response';

/** What becomes of one column. */
export interface ColumnUse extends Pick<Reading['columns'][number], 'type' | 'missing' | 'role' | 'reason'> {
  profile: Profile;
  /** True when the config, not the cells, gave the type. */
  isTypeGiven: boolean;
  /** True when a rule, not the config, left it out. */
  isLeftOut: boolean;
}

export interface FeatureSelection {
  /** In file order. */
  choices: ColumnUse[];
  /** In the order of the model's terms. */
  features: ColumnUse[];
  /** The other columns that a formula in use reads. */
  behind: ColumnUse[];
  /** Where some feature is a formula: the terms as written, and those that are left, unless they are plain columns. */
  terms?: FeatureTerms;
  design?: Design;
  /** The rows that the columns were judged on. */
  rows: Int32Array;
}

export const columnOf = ({ profile, type }: ColumnUse): Column =>
  type === 'numeric' ? profile.numeric() : profile.categorical();

/** The `choices` of all the table's columns, as plain data for a report. */
export function readingColumns(choices: ColumnUse[], { table, derived }: FileFormulas): Reading['columns'] {
  return choices.map(({ profile: { name }, type, missing, role, reason }, j) => {
    return { name, type, missing, role, reason, formula: derived.get(table.columns[j])?.text };
  });
}

/** What the features are chosen among. `rows` have a class, and are some of the `filtered`. */
interface Candidates {
  formulas: FileFormulas;
  filtered: Int32Array;
  rows: Int32Array;
  response: Cells;
  /** The columns that the validation names. */
  markers: Set<Cells>;
}

export function selectFeatures(config: Config, candidates: Candidates): FeatureSelection {
  const { formulas, filtered, rows, response, markers } = candidates;
  const { table, derived } = formulas;
  const hasTerms = formulaFeatures(config, table).length > 0;
  const named = config.features && !hasTerms ? namedColumns(table, config.features, ['features']) : undefined;
  const excluded = namedColumns(table, config.exclude, ['exclude']);
  const typed = typedColumns(config, table, rows);
  namedColumns(table, config.csv.mergeCase ?? [], ['csv', 'mergeCase']);
  for (const key of ['missingNumbers', 'fractions'] as const) checkColumnKeys(table, config.csv[key], ['csv', key]);

  const givesAway = givingAway(formulas, response);
  const byDefault = (cells: Cells): ColumnUse => {
    const choice = typed(cells);
    if (cells === response) {
      const { filled } = responseProfile(
        table,
        cells,
        choice.isTypeGiven && choice.type !== 'numeric',
        filtered,
      ).census;
      return { ...choice, type: 'categorical', missing: filtered.length - filled, role: 'response' };
    }
    if (markers.has(cells)) return { ...choice, role: 'validation' };
    if (excluded.has(cells)) return { ...choice, role: 'unused', reason: EXCLUDED };
    const { barredBy, isInline } = derived.get(cells) ?? {};
    if (named || isInline) return { ...choice, role: 'unused', reason: UNLISTED };
    const reason = givesAway(cells)
      ? derived.get(response)?.uses.has(cells)
        ? `${shortened(response.name)} is made from it`
        : `made from the same cells as ${shortened(response.name)}`
      : barredBy
        ? `made with ${barredBy}()`
        : reasonAgainst(choice.profile, choice.type, rows);
    return reason ? { ...choice, role: 'unused', reason, isLeftOut: true } : { ...choice, role: 'feature' };
  };
  const defaults = once(() => table.columns.filter((cells) => byDefault(cells).role === 'feature'));
  const terms = hasTerms ? featureTerms(config.features!, table, scopeOn(table, typed), defaults) : undefined;
  const design =
    terms &&
    designOn(
      terms.design,
      table.columns.filter((cells) => !excluded.has(cells)),
    );
  const wanted = terms
    ? (design ? columnsBehind(design) : []).map((name) => findColumn(table, name)!)
    : (named ?? defaults());
  const asked = new Set([...wanted].filter((cells) => !excluded.has(cells)));
  checkAsked(asked, config, candidates);

  const usedIn = new Map(
    [...asked].flatMap((cells) => [...(derived.get(cells)?.uses ?? [])].map((used) => [used, cells.name] as const)),
  );
  const choose = (cells: Cells): ColumnUse => {
    if (asked.has(cells)) return { ...typed(cells), role: 'feature' };
    const choice = byDefault(cells);
    if (choice.role === 'response' || choice.role === 'validation' || excluded.has(cells)) return choice;
    if (!usedIn.has(cells) && choice.role === 'unused' && (!terms || terms.hasDefaults)) return choice;
    return {
      ...choice,
      role: 'unused',
      isLeftOut: false,
      reason: usedIn.has(cells) ? `used through ${shortened(usedIn.get(cells)!)}` : UNLISTED,
    };
  };
  const choices = new Map(table.columns.map((cells) => [cells, choose(cells)]));
  const features = [...asked].map((cells) => choices.get(cells)!);
  const sources = new Set([
    ...usedIn.keys(),
    ...[derived.get(response), formulas.filter, formulas.where].flatMap((one) => [...(one?.uses ?? [])]),
  ]);
  const behind = [...sources]
    .filter((cells) => !asked.has(cells) && cells !== response)
    .map((cells) => choices.get(cells)!);
  const selection = {
    choices: [...choices.values()],
    features,
    behind,
    rows,
    terms,
    design: design && !isPlain(design) ? design : undefined,
  };
  checkFeatures(selection, config, table);
  return selection;
}

export const EXCLUDED = 'excluded in the config';
export const UNLISTED = 'not among the features in the config';

function checkAsked(asked: Set<Cells>, config: Config, { response, formulas: { table, derived } }: Candidates): void {
  if (asked.has(response)) {
    const listedNames = config.features ?? [];
    const others = listedNames.filter((name) => findColumn(table, name) !== response);
    const fix = setTo(
      `Remove ${response.name} from the features`,
      ['features'],
      others.length > 0 ? others : undefined,
    );
    throw configFault(
      `${response.name} is the response, so it cannot also be a feature.`,
      ['features'],
      others.length < listedNames.length ? [fix] : undefined,
    );
  }
  for (const cells of asked) {
    const barredBy = derived.get(cells)?.barredBy;
    if (!barredBy) continue;
    const cause =
      barredBy === 'row'
        ? "since a row's place in a new file means nothing. Use a column of times"
        : 'since that looks at every row, held-out rows too. Write the number itself';
    const message = `${shortened(cells.name)} is made with ${barredBy}(), and cannot be a feature, ${cause}.`;
    throw configFault(message, ['features'], [leaveOut(config, [cells.name])]);
  }
}

/** Why a column is left out. Where the config gives it another type, the reasons that came from its own type lapse. */
function reasonAgainst(profile: Profile, type: Column['type'], rows: Int32Array): string | undefined {
  const reason = profile.leftOut();
  if (type === profile.type || profile.census.cells.overflowed || isUnread(profile.census.cells)) return reason;
  if (type === 'numeric') return reason === REASONS.empty ? reason : undefined;
  return reason === REASONS.constant && profile.census.filled < rows.length ? undefined : reason;
}

function checkFeatures({ choices, features, rows }: FeatureSelection, config: Config, table: Table): void {
  if (features.length === 0) {
    if (choices.length === 1)
      throw configFault(`${table.file} has nothing to predict from. ${oneColumn(table)}`, ['response']);
    const unused = choices.flatMap(({ profile, reason }) => (reason ? `${shortened(profile.name)} (${reason})` : []));
    const why = unused.length > 0 ? `: ${listed(unused)}` : '';
    throw configFault(`No column is left to predict from${why}. Name one or more under features.`, ['features']);
  }
  for (const { profile, type } of features) {
    const { name, census } = profile;
    if (isUnread(census.cells)) {
      const message = `${shortened(name)} holds ${REASONS[census.cells.stored]}, which no model can use. Leave it out.`;
      throw configFault(message, ['features'], [leaveOut(config, [name])]);
    }
    if (census.cells.overflowed) {
      throw configFault(
        `${name} has more distinct texts than memory allows. Leave it out.`,
        ['features'],
        [leaveOut(config, [name])],
      );
    }
    if (census.cells.derived && census.filled === 0) {
      throw configFault(`${shortened(name)} is missing or undefined in every row. Check its formula.`, ['derive']);
    }
    if (type === 'numeric' && census.numbers === 0) {
      const example = census.cells.texts.find((_, t) => !census.absent[t]);
      const holds = example ? `holds no number, only such text as ${quote(example)}` : 'is empty';
      throw configFault(
        `${name} is under numeric, but ${holds}.`,
        ['numeric'],
        [treatAs('categorical', config, name), leaveOut(config, [name])],
      );
    }
  }
  const terms = sum(features.map((choice) => termCount(choice, rows)));
  if (Math.min(terms, rows.length) > LIMITS.terms) {
    const size = `The ${countText(features.length)} features make ${countText(terms)} terms, and the limit is ${countText(LIMITS.terms)} for a table of over ${countText(LIMITS.terms)} rows.`;
    throw configFault(`${size} Name fewer under features; a category makes a term for each level but one.`, [
      'features',
    ]);
  }
}

function termCount({ profile, type }: ColumnUse, rows: Int32Array): number {
  if (type === 'numeric') return 1;
  const levels = profile.labels().levels.length + Number(profile.census.filled < rows.length);
  return Math.min(levels, MOST_LEVELS) - 1;
}

export function leaveOut(config: Config, names: string[]): Fix {
  return setTo(`Leave out ${listed(names.map(shortened), 3)}`, ['exclude'], [...config.exclude, ...names]);
}
