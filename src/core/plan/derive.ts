// The config's `derive`, `filter` and `where`, worked out on every row of the file.
import type { Config } from '../config/schema';
import { binderOf, varying } from '../formula/bind';
import { asLogical, operation } from '../formula/coerce';
import type { NamedFormula } from '../formula/derivation';
import { asCategories, asColumn } from '../formula/evaluate';
import type { Formula } from '../formula/formula';
import { SUMMARIES } from '../formula/functions';
import { FORMULA_LIMITS, Mistake } from '../formula/mistake';
import { callOf, namesIn, type Syntax } from '../formula/syntax';
import { configFault } from '../problem';
import { derivedCells } from '../table/derived';
import { findColumn, nameKey } from '../table/find-column';
import { LIMITS } from '../table/limits';
import { withColumns } from '../table/profile';
import type { Cells, Table } from '../table/table';
import { counted, countText, quote, shortened } from '../text/wording';
import { FileScope } from './file-scope';
import { inlineColumns } from './feature-terms';
import type { Plan } from './plan';
import { atPlace, parsed, strictly, type Attempt, type Parsed } from './written';

/** What a formula was made from. */
interface Lineage {
  /** The columns behind it, directly or through others, summaries included. */
  uses: Set<Cells>;
  /** The function behind it, if any, that no feature may use. */
  barredBy?: string;
  /** 1 in each row where some operation had no finite result. */
  undefinedAt: Uint8Array;
}

interface DerivedColumn extends NamedFormula, Lineage, Pick<Parsed, 'path'> {
  /** True for a variable in `features` that is made here, such as month(date). */
  isInline: boolean;
}

export interface Condition extends Omit<DerivedColumn, 'name' | 'isInline'> {
  /** 1, 0 or NaN for each row. */
  holds: Float64Array;
}

export interface FileFormulas {
  /** With the derived columns after the file's own. */
  table: Table;
  derived: Map<Cells, DerivedColumn>;
  derivation: Plan['derivation'];
  filter?: Condition;
  where?: Condition;
}

type Entry = Parsed & { name: string; isInline: boolean };

function entriesOf({ derive = {} }: Config, table: Table, attempt: Attempt): Entry[] {
  const written = Object.entries(derive);
  if (written.length > FORMULA_LIMITS.derived) {
    throw configFault(
      `derive has ${countText(written.length)} columns, and the limit is ${FORMULA_LIMITS.derived}. Keep fewer.`,
      ['derive'],
    );
  }
  const taken = new Set(table.columns.map(({ name }) => nameKey(name)));
  const entryOf = ([key, text]: [string, string]) => {
    const [name, path] = [key.trim().normalize(), ['derive', key]];
    if (name === '' || name === '.')
      throw configFault(`derive has a column named ${quote(key)}. Give it another name.`, path);
    if (taken.size === taken.add(nameKey(name)).size) {
      throw configFault(
        `derive makes ${quote(name)}, but there is a column of that name already. Give it another name.`,
        path,
      );
    }
    return { ...parsed({ text, path }), name, isInline: false };
  };
  return written.flatMap((one) => attempt(() => entryOf(one)) ?? []);
}

/** Each after those that it uses. */
function inOrderOfUse(entries: Entry[], attempt: Attempt): Entry[] {
  const named = { columns: entries.filter(({ isInline }) => !isInline) };
  const depths = new Map<Entry, number>();
  const visit = (entry: Entry, chain: Entry[]): number => {
    const below = depths.has(entry)
      ? []
      : namesIn(entry.syntax).map((mention) =>
          atPlace(entry, () => {
            const used = findColumn(named, mention.text);
            if (used && chain.includes(used)) {
              const circle = [...chain.slice(chain.indexOf(used)), used].map(({ name }) => shortened(name)).join(' → ');
              throw new Mistake(`A column cannot be made from itself: ${circle}.`, mention);
            }
            const depth = used ? visit(used, [...chain, used]) : 0;
            if (depth < FORMULA_LIMITS.chain) return depth;
            throw new Mistake(
              `Over ${FORMULA_LIMITS.chain} derived columns each use the one before. Join some into one formula.`,
              mention,
            );
          }),
        );
    return depths.get(entry) ?? depths.set(entry, 1 + Math.max(0, ...below)).get(entry)!;
  };
  for (const entry of entries) attempt(() => visit(entry, [entry]));
  return [...depths.keys()];
}

/** The type that the config lists a derived column under. */
function inGivenType(formula: Formula, { name }: Entry, scope: FileScope): Formula {
  const given = scope.givenType(name);
  if (given === 'categorical' && formula.type === 'number') return operation('factor', 'category', formula);
  if (given !== 'numeric' || formula.type === 'number') return formula;
  if (formula.type === 'logical') return operation('count', 'number', formula);
  const fix = { title: `Treat ${shortened(name)} as a category`, edits: [{ path: ['numeric'], without: name }] };
  throw configFault(
    `${shortened(name)} is under numeric, but its formula gives labels. Take it off that list.`,
    ['numeric'],
    [fix],
  );
}

export function resolveFormulas(config: Config, file: Table, attempt = strictly): FileFormulas {
  const own = entriesOf(config, file, attempt);
  const inline = inlineColumns(config, file, own).map((entry) => ({ ...entry, isInline: true }));
  const entries = inOrderOfUse([...own, ...inline], attempt);
  if (entries.length * file.rows * 16 > LIMITS.memoryBytes / 2) {
    const size = `${counted(entries.length, 'derived column')} of ${counted(file.rows, 'row')} would take over half of the 4 GB of working memory`;
    throw configFault(`${size}. Keep fewer.`, ['derive']);
  }
  const scope = new FileScope(config, file);
  const derived = new Map<Cells, DerivedColumn>();

  const lineageOf = (syntax: Syntax): Lineage => {
    const direct = namesIn(syntax).flatMap(({ text }) => scope.cellsOf(text) ?? []);
    const earlier = direct.flatMap((cells) => derived.get(cells) ?? []);
    return {
      uses: new Set([...direct, ...earlier.flatMap(({ uses }) => [...uses])]),
      barredBy: callOf(syntax, [...SUMMARIES, 'row'])?.text ?? earlier.find(({ barredBy }) => barredBy)?.barredBy,
      undefinedAt: new Uint8Array(file.rows),
    };
  };
  const bound = (written: Parsed) => {
    scope.path = written.path;
    return varying(binderOf(written.text, scope)(written.syntax));
  };

  const declared = { columns: Object.keys(config.derive ?? {}).map((name) => ({ name })) };
  /** A formula that uses a faulty one has no fault of its own to tell. */
  const isBlocked = ({ syntax }: Parsed) =>
    namesIn(syntax).some(({ text }) => findColumn(declared, text) && !scope.cellsOf(text));

  const make = (entry: Entry) => {
    const { name, path, isInline, syntax } = entry;
    const operand = atPlace(entry, () => bound(entry));
    const [formula, lineage] = [inGivenType(operand.formula, entry, scope), lineageOf(syntax)];
    const values = scope.evaluate(formula, lineage.undefinedAt);
    const column = asColumn(name, formula.type, values);
    const cells = derivedCells(column, () => ({
      ...column,
      type: 'categorical',
      ...asCategories(formula.type, values),
    }));
    scope.add(cells);
    derived.set(cells, { name, text: operand.text, formula, path, isInline, ...lineage });
  };
  for (const entry of entries) if (!isBlocked(entry)) attempt(() => make(entry));

  const conditionAt = (text: string | undefined, ...path: string[]): Condition | undefined => {
    if (text === undefined) return undefined;
    const written = parsed({ text, path });
    if (isBlocked(written)) return undefined;
    const formula = atPlace(written, () => {
      const operand = bound(written);
      if (operand.formula.type !== 'number') return asLogical(operand);
      throw new Mistake(
        `This is a number, but a condition is needed, such as ${shortened(operand.text)} > 0.`,
        operand,
      );
    });
    const lineage = lineageOf(written.syntax);
    return { text, path, formula, ...lineage, holds: scope.evaluate(formula, lineage.undefinedAt) as Float64Array };
  };
  const filter = attempt(() => conditionAt(config.filter, 'filter'));
  const heldOut = 'where' in config.validation ? config.validation.where : undefined;
  const where = attempt(() => conditionAt(heldOut, 'validation', 'where'));
  const derivation = {
    sources: scope.sources,
    columns: [...derived].map(([cells, { name, text, formula }]) => ({
      name,
      text,
      formula,
      asLabels: cells.derived!.asLabels,
    })),
  };
  return { table: withColumns(file, scope.derived), derived, derivation, filter, where };
}

/** Tells the columns that share a column of the file with the response. */
export function givingAway({ derived }: FileFormulas, response: Cells): (cells: Cells) => boolean {
  const behind = new Set([response, ...(derived.get(response)?.uses ?? [])]);
  return (cells) => behind.has(cells) || [...(derived.get(cells)?.uses ?? [])].some((used) => behind.has(used));
}
