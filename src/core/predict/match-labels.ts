// A second file's column as the levels of a training category.
import { sum } from '../math/vector';
import type { Problem } from '../problem';
import type { Census } from '../table/census';
import type { CategoricalColumn } from '../table/column';
import { labelsOf, levelCodes, levelFinder, matchAsWritten } from '../table/labels';
import { allRows, caseChoice } from '../table/profile';
import type { Table } from '../table/table';
import { isTruth, truthOf, truthsOf } from '../table/truth';
import { listed, quote, shortened } from '../text/wording';
import { refuseGarbled } from './garbled';
import { inputOf, type LabelInput } from './inputs';
import { doubt } from './refusal';

/** One or two cells may all be new by chance. */
const FEWEST_UNKNOWN = 3;
const LEAST_CHANCE = 0.01;

/** The false level and the true level, if there is exactly one of each. */
function truthLevels(levels: string[]): number[] | undefined {
  const found = [0, 1].map((truth) => levels.flatMap((label, level) => (truthOf(label) === truth ? level : [])));
  return found.every(({ length }) => length === 1) ? found.flat() : undefined;
}

/** The level that each label means as another way to write true or false. Beside a third level, only words are clear. */
export function levelsByTruth(levels: string[], labels: string[], column: string): (number | undefined)[] {
  const pair = truthLevels(levels);
  if (!pair) return [];
  const isClear = (texts: string[]) => levels.length === 2 || texts.every((text) => /^\p{L}{2}/u.test(text));
  return truthsOf(labels, column).map((truth, i) =>
    truth !== undefined && isClear([labels[i], levels[pair[truth]]]) ? pair[truth] : undefined,
  );
}

/** The column's levels start with the training levels, and go on with any that those lack. */
export function matchLabels(
  { name, levels }: Pick<LabelInput, 'name' | 'levels'>,
  table: Table,
  census: Census,
): CategoricalColumn {
  const { decimal } = table.dialect;
  // Case and the spelling of numbers are judged against the training labels, not by what this file holds.
  const asWritten = matchAsWritten(levels);
  const own = labelsOf(census, allRows(table), { decimal, mergeCase: false, asWritten });
  const find = levelFinder(levels, decimal, { ignoreCase: caseChoice(table, name) !== false, byValue: !asWritten });
  const truths = levelsByTruth(levels, own.levels, name);
  const all = [...levels];
  const moved = own.levels.map((label, i) => (find(label) >= 0 ? find(label) : (truths[i] ?? all.push(label) - 1)));
  refuseGarbled(table, all.slice(levels.length), levels);
  const levelOf = new Map([...own.levelOf].map(([key, level]) => [key, moved[level]]));
  const codes = levelCodes(census, { levelOf, asWritten }, table.rows);
  return { type: 'categorical', name, levels: all, codes, missing: table.rows - census.filled };
}

const unaccented = (label: string) => label.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** Doubts a column with no known level, or with new labels that may be its absent levels in another spelling. */
export function labelDoubt(input: LabelInput, table: Table, column: CategoricalColumn): Problem | undefined {
  const known = input.levels.length;
  const unknown = column.levels.slice(known);
  if (unknown.length === 0 || input.partial) return undefined;
  const { counts } = inputOf(column, allRows(table)) as LabelInput;
  const cells = sum(counts.slice(known));
  // Good and Turing's estimate of the chance that a cell is new: the share of the training cells that are one of a kind.
  const chance = input.counts.filter((count) => count === 1).length / sum(input.counts);
  if (cells < FEWEST_UNKNOWN || chance ** cells > LEAST_CHANCE) return undefined;
  const absent = new Set(input.levels.filter((_, level) => counts[level] === 0).map(unaccented));
  const isRespelt =
    sum(unknown.map((label, i) => (absent.has(unaccented(label)) ? counts[known + i] : 0))) >= FEWEST_UNKNOWN ||
    (unknown.every(isTruth) && truthLevels(input.levels)?.every((level) => counts[level] === 0));
  if (!isRespelt && sum(counts) > cells) return undefined;
  const some = (labels: string[]) => listed(labels.slice(0, 5).map(quote), 4, labels.length) || 'no level';
  return doubt(
    table,
    column.codes.findIndex((code) => code >= known),
    `In ${table.file}, ${shortened(input.name)} holds ${some(unknown)}, but the model knows ${some(input.levels)}. Write the levels as the training file does.`,
  );
}
