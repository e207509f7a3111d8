// The columns that `derive`, `filter` and `where` read. A script reads them apart from the features, and on every row,
// as the analysis did: a column may be a category before the filter and a number after it.
import { neededFor, sourceKey, type Derivation, type FormulaSource } from '../../formula/derivation';
import type { Plan } from '../../plan/plan';
import { columnsNamed } from '../../predict/match';
import type { Table } from '../../table/table';
import { unused } from '../source/model-source';
import { dateFormatOf } from './date-formats';
import { isPlainFor, readingOf, type ColumnSpellings, type FileReading, type SurveyedFile } from './file-reading';

export interface ScriptFormulas extends Derivation {
  /** The derived columns that join the table, and whether each is a number that does so as labels. */
  joined: { name: string; labelsNumber: boolean }[];
  /** The name in the script of a source, or of a reference to one. */
  nameOf(source: { type: string; name: string }): string;
  /** The column that holds the outcome of `validation.where`. */
  testColumn: string;
}

export interface InputsReading extends FileReading {
  dates: { name: string; format: string }[];
  /** Some line between the rows may be one of empty cells, which row() does not count. */
  hasGaps: boolean;
}

export const whereOf = ({ validation }: Plan) => ('where' in validation ? validation.where : undefined);

/** `uses` are the columns that the rest of the script works with. Undefined when it needs no such formula. */
export function scriptFormulasOf(plan: Plan, uses: { name: string; role: string }[]): ScriptFormulas | undefined {
  const conditions = [plan.filter, whereOf(plan)].flatMap((condition) => condition?.formula ?? []);
  const needed = neededFor(
    plan.derivation,
    uses.map(({ name }) => name),
    conditions,
  );
  if (needed.columns.length + conditions.length === 0) return undefined;
  const names = new Set(plan.reading.columns.map(({ name }) => name));
  const isTaken = (name: string) => names.has(name);
  const isReadTwice = (name: string) => needed.sources.some((one) => one.name === name && one.type !== 'date');
  return {
    ...needed,
    joined: uses.flatMap(({ name, role }) => {
      const derived = needed.columns.find((one) => one.name === name);
      return derived ? { name, labelsNumber: derived.formula.type === 'number' && role !== 'number' } : [];
    }),
    nameOf: ({ type, name }) => (type === 'date' && isReadTwice(name) ? unused(`${name} as a date`, isTaken) : name),
    testColumn: unused('is_test', isTaken),
  };
}

/** Gathers how one file spells the formulas' sources. `held` are the sources as the analysis read them from it. */
export function inputsSurvey({ sources: wanted, nameOf }: ScriptFormulas, held: FormulaSource[], table: Table) {
  const sources = wanted.map((source) => held.find((one) => sourceKey(one) === sourceKey(source))!);
  const positions = columnsNamed(
    table,
    sources.map(({ name }) => name),
  ).map((cells) => table.columns.indexOf(cells));
  const spellings = sources.map(() => new Map<string, number>());
  let padded = false;
  return {
    see(cells: string[], row: number): void {
      sources.forEach((source, j) => {
        const text = cells[positions[j]].trim();
        padded ||= text !== cells[positions[j]];
        const value = source.type === 'categorical' ? source.codes[row] : source.values[row];
        if (source.type !== 'numeric' || !isPlainFor(text, value, table.dialect.decimal)) spellings[j].set(text, value);
      });
    },
    reading(file: Omit<SurveyedFile, 'columns'>): InputsReading {
      const dates: InputsReading['dates'] = [];
      const columns = sources.map((source, j): ColumnSpellings => {
        const place = { name: nameOf(source), position: positions[j] };
        if (source.type === 'numeric') return { ...place, numbers: spellings[j] };
        if (source.type === 'categorical') {
          return {
            ...place,
            labels: new Map(Array.from(spellings[j], ([text, code]) => [text, source.levels[code] ?? null])),
          };
        }
        const { format, labels } = dateFormatOf(spellings[j], source.hasDays);
        dates.push({ name: place.name, format });
        return { ...place, labels };
      });
      const hasGaps = table.lines[table.rows - 1] - table.layout.firstDataLine >= table.rows;
      return { ...readingOf({ ...file, padded: file.padded || padded, columns }), dates, hasGaps };
    },
  };
}
