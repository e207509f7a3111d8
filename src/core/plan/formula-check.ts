// A config's formulas, judged as a fit would judge them, but each on its own and with no need of a response.
import { partialConfig } from '../config/partial';
import type { Config } from '../config/schema';
import { tokensOf } from '../formula/tokens';
import { unlessFault, type Problem } from '../problem';
import { outlineColumn } from '../table/describe';
import { findColumn } from '../table/find-column';
import type { ColumnOutline } from '../table/outline';
import { profileOf } from '../table/profile';
import type { Table } from '../table/table';
import { scopeOn, typedColumns } from './column-types';
import { resolveFormulas, type FileFormulas } from './derive';
import { featureTerms, formulaFeatures } from './feature-terms';
import { filteredRows } from './filter';
import { resolveResponse } from './response';
import type { Attempt } from './written';

export interface FormulaCheck {
  /** The columns under `derive` that could be made. */
  derived: ColumnOutline[];
  /** At most one for each formula. */
  mistakes: Problem[];
}

/** The keys that decide what a formula's names mean. */
const TYPING_KEYS = ['csv', 'derive', 'filter', 'numeric', 'categorical', 'dateOrder'];

const keeping =
  (problems: Problem[]): Attempt =>
  (step) =>
    unlessFault(step, (problem) => problems.push(problem));

const pathOf = ({ place }: Problem) => (place?.file === 'config' ? place.path : []);

function termMistakes(config: Config, { table, filter }: FileFormulas): Problem[] {
  const unmade = Object.keys(config.derive ?? {}).filter((name) => !findColumn(table, name));
  const lost = { columns: unmade.map((name) => ({ name })) };
  const judged = formulaFeatures(config, { columns: [...table.columns, ...lost.columns] }).filter(
    ({ text }) => !tokensOf(text).some((token) => token.kind === 'name' && findColumn(lost, token.text)),
  );
  if (judged.length === 0) return [];

  // A term's columns take their types from the rows in use.
  const filtered = unlessFault(() => filteredRows(table, filter)) ?? filteredRows(table);
  const response = findColumn(table, config.response);
  const isCategory = config.categorical.some((name) => findColumn(table, name) === response);
  const labelled = response && unlessFault(() => resolveResponse(table, response, config, isCategory, filtered.rows));
  const typed = unlessFault(() => typedColumns(config, table, (labelled ?? filtered).rows));
  if (!typed) return [];
  const found: Problem[] = [];
  featureTerms(config.features!, table, scopeOn(table, typed), () => [], keeping(found));
  // Without the filter a type may be wrong, so only a slip that has a fix is sure.
  const knowsRows = config.filter === undefined || filter !== undefined;
  return found.filter((one) => judged.some(({ path }) => path[1] === pathOf(one)[1]) && (knowsRows || one.fixes));
}

export function checkFormulas(configText: string, file: Table): FormulaCheck {
  const { config, problem } = partialConfig(configText);
  const found: Problem[] = [];
  const attempt = keeping(found);
  const formulas = attempt(() => resolveFormulas(config, file, attempt));
  if (formulas) found.push(...termMistakes(config, formulas));
  const derived = [...(formulas?.derived ?? [])]
    .filter(([, { isInline }]) => !isInline)
    .map(([cells, { text, barredBy }]) => {
      const column = outlineColumn(profileOf(formulas!.table, cells), formulas!.table);
      return { ...column, formula: text, barredBy };
    });
  if (problem && TYPING_KEYS.includes(String(pathOf(problem)[0]))) return { derived, mistakes: [] };
  const places = new Set<string>();
  return { derived, mistakes: found.filter((one) => places.size < places.add(JSON.stringify(pathOf(one))).size) };
}
