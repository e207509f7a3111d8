// A script cannot carry the reader's rules. So the cells as written are set beside what the analysis made of them, and
// the script is given just the steps that this table needs.
import { range } from '../../math/vector';
import type { Plan } from '../../plan/plan';
import { columnsNamed } from '../../predict/match';
import type { Table } from '../../table/table';
import { byCodePoint, missingTest, trimmed } from '../../table/text';
import type { Checkpoint } from '../../task-context';
import { isPlainFor, PLAIN_NUMBER, readingOf, type FileReading } from './file-reading';
import { inputsSurvey, scriptFormulasOf, type InputsReading, type ScriptFormulas } from './formula-inputs';
import { leastTestValue, markersOf } from './markers';
import type { Quoting } from './quoting';

interface SourceFile {
  /** As the script should name it. */
  path: string;
  /** The folder that `path` starts from, with ~ for the user's own. A script that cannot find itself looks there. */
  folder?: string;
  table: Table;
  quoting: Quoting;
  /** The table's rows as written, in batches. */
  records: AsyncIterable<string[][]>;
}

export interface CellSpellings {
  /** The data file, and then the test file if there is one. */
  files: FileReading[];
  formulas?: ScriptFormulas;
  /** Where there are such formulas, how each file gives their sources. */
  inputs: InputsReading[];
  /** The columns, other than features, that mark the test rows, the groups or the subjects. */
  markers: string[];
  /** The values of the column that marks the test rows, on those rows. */
  testValues: (string | number)[];
  /** The least of them, where it is above every training row's. */
  testFrom?: string | number;
  /** The columns whose levels do not sort as text: by their value as numbers, or else as listed. */
  orders: { name: string; levels?: string[] }[];
}

/** A column of the plan: `values` are numbers, or else codes of levels with -1 for missing. */
interface Use {
  name: string;
  role: 'response' | 'number' | 'category' | 'marker';
  values: ArrayLike<number>;
  levels?: string[];
  /** Of a derived column, which no file holds: its label in a row, as the script will have it. */
  labelAt?(row: number): string | undefined;
}

const NON_ASCII = /[^\0-\x7f]/;

function usesOf({ response, y, classes, features, validation, derivation }: Plan): Use[] {
  const uses = features.map((column): Use =>
    column.type === 'numeric'
      ? { name: column.name, role: 'number', values: column.values }
      : { name: column.name, role: 'category', values: column.codes, levels: column.levels },
  );
  for (const marker of markersOf(validation)) {
    if (!uses.some(({ name }) => name === marker.name)) uses.push({ ...marker, role: 'marker' });
  }
  return [{ name: response, role: 'response' as const, values: y, levels: classes }, ...uses].map((use: Use) => {
    const derived = derivation.columns.find(({ name }) => name === use.name);
    if (!derived) return use;
    // The plan's own codes go on into the test file's rows, where there is no marker.
    const { levels = [], codes } =
      use.role === 'marker' ? derived.asLabels() : { levels: use.levels, codes: use.values };
    return { ...use, labelAt: (row: number) => levels[codes[row]] };
  });
}

/** For each use, the value behind each spelling; of a number column, only those that are not plain. */
async function spellingsIn(
  file: SourceFile,
  plan: Plan,
  uses: Use[],
  firstRow: number,
  formulas: ScriptFormulas | undefined,
  checkpoint: Checkpoint,
) {
  const { table } = file;
  const inputs = formulas && inputsSurvey(formulas, firstRow > 0 ? plan.testSources! : formulas.sources, table);
  const isMissingWord = missingTest(table.csv.missingValues);
  const positions = uses.map(({ name, labelAt }) =>
    labelAt ? -1 : table.columns.indexOf(columnsNamed(table, [name])[0]),
  );
  const spellings = uses.map(() => new Map<string, number>());
  const facts = {
    padded: file.quoting.leadingSpaces,
    ascii: !NON_ASCII.test([file.path, file.folder, ...table.layout.headerRows.flatMap(({ cells }) => cells)].join()),
  };
  let row = firstRow;
  for await (const records of file.records) {
    for (const cells of records) {
      facts.ascii &&= !NON_ASCII.test(cells.join());
      inputs?.see(cells, row - firstRow);
      const isUsed = plan.y[row] >= 0;
      // A row that is dropped for a missing cell is known by that cell, so the script has to read it too.
      for (let j = 0; (isUsed || plan.missing === 'drop') && j < uses.length; j++) {
        const { role, values, labelAt } = uses[j];
        if (labelAt) {
          const label = isUsed ? labelAt(row) : undefined;
          if (label !== undefined) spellings[j].set(label, values[row]);
          continue;
        }
        const text = cells[positions[j]].trim();
        facts.padded ||= text !== cells[positions[j]];
        if (role === 'number') {
          if (!isPlainFor(text, values[row], table.dialect.decimal)) spellings[j].set(text, values[row]);
        } else if (role !== 'response' && isMissingWord(trimmed(text))) spellings[j].set(text, -1);
        else if (isUsed || (role === 'category' && values[row] < 0)) spellings[j].set(text, values[row]);
      }
      row++;
    }
    checkpoint((row - firstRow) / table.rows);
  }
  return { facts, positions, spellings, inputs };
}

/** By code. A level keeps the file's own spelling where the analysis has none like it, as 1.0 for 1, unless a term may name it. */
function labelsOf({ role, levels }: Use, spellings: Map<string, number>[], { design }: Plan): Map<number, string> {
  const labels = new Map<number, string>();
  for (const [text, code] of spellings.flatMap((found) => [...found])) {
    if (code >= 0 && (!labels.has(code) || text === levels?.[code]))
      labels.set(code, role === 'response' || (design && levels) ? levels![code] : text);
  }
  return new Map([...labels].sort(([a], [b]) => a - b));
}

function orderOf(name: string, levels: string[]): CellSpellings['orders'] {
  const ascends = (before: (a: string, b: string) => boolean) =>
    levels.every((level, i) => i === 0 || before(levels[i - 1], level));
  if (ascends((a, b) => byCodePoint(a, b) < 0)) return [];
  const areNumbers = levels.every((level) => level.length <= 15 && PLAIN_NUMBER.test(level));
  return [areNumbers && ascends((a, b) => Number(a) < Number(b)) ? { name } : { name, levels }];
}

export async function spellingsOf(plan: Plan, sources: SourceFile[], checkpoint: Checkpoint): Promise<CellSpellings> {
  const { validation } = plan;
  const uses = usesOf(plan);
  const formulas = scriptFormulasOf(plan, uses);
  const found: Awaited<ReturnType<typeof spellingsIn>>[] = [];
  for (const file of sources)
    found.push(await spellingsIn(file, plan, uses, found.length && sources[0].table.rows, formulas, checkpoint));

  // The codes of a split's own column say only whether a row is a test row, so its spellings stand as they are.
  const isSplitter = ({ role }: Use) => role === 'marker' && 'isTest' in validation;
  const labels = uses.map((use, j) =>
    labelsOf(use, use.role === 'number' ? [] : found.map(({ spellings }) => spellings[j]), plan),
  );
  const files = sources.map(({ path, folder, table, quoting }, f) => {
    const { facts, positions, spellings } = found[f];
    const columns = uses.map((use, j) => {
      const place = { name: use.name, position: positions[j] };
      if (use.role === 'number') return { ...place, numbers: spellings[j] };
      const labelFor = (text: string, code: number) =>
        code < 0 ? null : isSplitter(use) ? text : labels[j].get(code)!;
      return { ...place, labels: new Map([...spellings[j]].map(([text, code]) => [text, labelFor(text, code)])) };
    });
    const read = columns.filter(({ position }) => position >= 0);
    return readingOf({ path, folder, table, quoting, columns: read, ...facts });
  });
  const inputs = sources.flatMap(
    ({ path, folder, table, quoting }, f) =>
      found[f].inputs?.reading({ path, folder, table, quoting, ...found[f].facts }) ?? [],
  );

  const ordered = range(uses.length).filter(
    (j) => uses[j].role === 'category' || (uses[j].role === 'marker' && validation.method === 'groups'),
  );
  const orders = ordered.flatMap((j) => orderOf(uses[j].name, [...labels[j].values()]));
  const markers = uses.filter(({ role }) => role === 'marker').map(({ name }) => name);
  const splitter = markersOf(validation).at(0);
  if (!splitter || !('isTest' in validation)) return { files, formulas, inputs, orders, markers, testValues: [] };

  const at = uses.findLastIndex(({ name }) => name === splitter.name);
  const { name, role, values } = uses[at];
  const held = [
    ...new Set(
      Array.from(
        plan.rows.filter((row) => validation.isTest[row]),
        (row) => values[row],
      ),
    ),
  ];
  const isByValue = orders.some((order) => order.name === name && !order.levels);
  const testValues =
    role === 'marker'
      ? [...found[0].spellings[at]].filter(([, isTest]) => isTest === 1).map(([text]) => text)
      : held.map((value) =>
          role === 'number' ? value : isByValue ? Number(labels[at].get(value)) : labels[at].get(value)!,
        );
  const testFrom = role === 'marker' ? leastTestValue(found[0].spellings[at]) : undefined;
  return { files, formulas, inputs, orders, markers, testValues, testFrom };
}
