import type { Config } from '../config/schema';
import { sum } from '../math/vector';
import { MOST_LEVELS } from '../prepare/coding';
import type { Fix } from '../problem';
import type { Column } from '../table/column';
import { LIMITS } from '../table/limits';
import { profileOf, type Profile } from '../table/profile';
import type { Cells, Table } from '../table/table';
import { caseKey } from '../table/text';
import { REASONS } from '../table/usable';
import { figure, listed, quote, shortened } from '../text/wording';
import { checkColumnKeys, configFault, namedColumns, oneColumn, setTo } from './names';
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
  /** The rows that the columns were judged on. */
  rows: Int32Array;
}

export const columnOf = ({ profile, type }: ColumnUse): Column =>
  type === 'numeric' ? profile.numeric() : profile.categorical();

export function selectFeatures(
  config: Config,
  table: Table,
  rows: Int32Array,
  response: Cells,
  validation?: Cells,
): FeatureSelection {
  const asked = config.features && namedColumns(table, config.features, ['features']);
  const excluded = namedColumns(table, config.exclude, ['exclude']);
  const categorical = namedColumns(table, config.categorical, ['categorical']);
  const numeric = namedColumns(table, config.numeric, ['numeric']);
  namedColumns(table, config.csv.mergeCase ?? [], ['csv', 'mergeCase']);
  for (const key of ['missingNumbers', 'fractions'] as const) checkColumnKeys(table, config.csv[key], ['csv', key]);
  if (asked?.has(response) && !excluded.has(response)) {
    const others = [...asked].filter((cells) => cells !== response).map(({ name }) => name);
    const fix = setTo(
      `Remove ${response.name} from the features`,
      ['features'],
      others.length > 0 ? others : undefined,
    );
    throw configFault(`${response.name} is the response, so it cannot also be a feature.`, ['features'], [fix]);
  }

  const choose = (cells: Cells): ColumnUse => {
    const profile = profileOf(table, cells, rows);
    if (numeric.has(cells) && categorical.has(cells)) {
      const fixes = (['numeric', 'categorical'] as const).map((type) => treatAs(type, config, cells.name));
      throw configFault(
        `${shortened(cells.name)} is under both numeric and categorical. Keep one.`,
        ['numeric'],
        fixes,
      );
    }
    const given = numeric.has(cells) ? 'numeric' : categorical.has(cells) ? 'categorical' : undefined;
    const type = given ?? profile.type;
    const missing = type === 'numeric' ? profile.numeric().missing : rows.length - profile.census.filled;
    const choice = { profile, type, missing, isTypeGiven: !!given, isLeftOut: false };
    if (cells === response) {
      const { filled } = responseProfile(table, cells, categorical.has(cells)).census;
      return { ...choice, type: 'categorical', missing: table.rows - filled, role: 'response' };
    }
    if (asked?.has(cells) && !excluded.has(cells)) return { ...choice, role: 'feature' };
    if (cells === validation) return { ...choice, role: 'validation' };
    if (excluded.has(cells)) return { ...choice, role: 'unused', reason: 'excluded in the config' };
    if (asked) return { ...choice, role: 'unused', reason: 'not among the features in the config' };
    const reason = reasonAgainst(profile, choice.type, rows);
    return reason ? { ...choice, role: 'unused', reason, isLeftOut: true } : { ...choice, role: 'feature' };
  };
  const choices = new Map(table.columns.map((cells) => [cells, choose(cells)]));
  const features = [...(asked ?? table.columns)]
    .flatMap((cells) => choices.get(cells) ?? [])
    .filter(({ role }) => role === 'feature');
  const selection = { choices: [...choices.values()], features, rows };
  check(selection, config, table);
  return selection;
}

/** Why a column is left out. Where the config gives it another type, the reasons that came from its own type lapse. */
function reasonAgainst(profile: Profile, type: Column['type'], rows: Int32Array): string | undefined {
  const reason = profile.leftOut();
  if (type === profile.type || profile.census.cells.overflowed) return reason;
  if (type === 'numeric') return reason === REASONS.empty ? reason : undefined;
  return reason === REASONS.constant && profile.census.filled < rows.length ? undefined : reason;
}

function check({ choices, features, rows }: FeatureSelection, config: Config, table: Table): void {
  if (features.length === 0) {
    if (choices.length === 1)
      throw configFault(`${table.file} has nothing to predict from. ${oneColumn(table)}`, ['response']);
    const unused = choices.flatMap(({ profile, reason }) => (reason ? `${shortened(profile.name)} (${reason})` : []));
    const why = unused.length > 0 ? `: ${listed(unused)}` : '';
    throw configFault(`No column is left to predict from${why}. Name one or more under features.`, ['features']);
  }
  for (const { profile, type } of features) {
    const { name, census } = profile;
    if (census.cells.overflowed) {
      throw configFault(
        `${name} has more distinct texts than memory allows. Leave it out.`,
        ['features'],
        [leaveOut(config, [name])],
      );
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
  const terms = sum(features.map((choice) => termsOf(choice, rows)));
  if (Math.min(terms, rows.length) > LIMITS.terms) {
    const size = `The ${figure(features.length)} features make ${figure(terms)} terms, and the limit is ${figure(LIMITS.terms)} for a table of over ${figure(LIMITS.terms)} rows.`;
    throw configFault(`${size} Name fewer under features; a category makes a term for each level but one.`, [
      'features',
    ]);
  }
}

function termsOf({ profile, type }: ColumnUse, rows: Int32Array): number {
  if (type === 'numeric') return 1;
  const levels = profile.labels().levels.length + Number(profile.census.filled < rows.length);
  return Math.min(levels, MOST_LEVELS) - 1;
}

export function leaveOut(config: Config, names: string[]): Fix {
  return setTo(`Leave out ${listed(names.map(shortened), 3)}`, ['exclude'], [...config.exclude, ...names]);
}

/** Lists the column under one type, and takes it off the other's list. */
export function treatAs(type: Column['type'], config: Config, name: string): Fix {
  const other = type === 'numeric' ? 'categorical' : 'numeric';
  const without = (key: Column['type']) => config[key].filter((item) => caseKey(item.trim()) !== caseKey(name));
  const title = `Treat ${shortened(name)} as ${type === 'numeric' ? 'numbers' : 'a category'}`;
  const fix = setTo(title, [type], [...without(type), name]);
  if (without(other).length < config[other].length) fix.edits.push({ path: [other], value: without(other) });
  return fix;
}
