import type { Config } from '../core/config/schema';
import { sum } from '../core/math/vector';
import { Fault } from '../core/problem';
import type { Table, TableForm } from '../core/table/table';
import { throwIfCancelled, type TaskContext } from '../core/task-context';
import type { Source } from '../protocol/calls';
import { sourceStamp, type ReadFile } from './ports/sources';
import { polling } from './ports/waiting';
import { readTable } from './reading/read-table';
import type { Reader } from './reading/read-text';

interface Entry {
  /** The file, and whether it is read as the data or as a second table. */
  key: string;
  stamp: string;
  /** The options that decide how bytes become cells. The others only decide what the cells mean. */
  parsing: string;
  table: Table;
}

export interface CachedFile extends ReadFile, Entry {}

const MOST_TABLES = 8;
const ATTEMPTS = 3;
const SETTLE_MS = 100;

/** The tables last used, one for each file. */
export class TableCache {
  private readonly entries = new Map<string, Entry>();
  private readonly turns = new Map<string, Promise<unknown>>();

  constructor(
    private readonly reader: Reader,
    private readonly mostCells: number,
  ) {}

  /** The same object for as long as the file and the options stay the same. */
  async load(source: Source, csv: Config['csv'] | undefined, context: TaskContext): Promise<Table> {
    return (await this.read(source, csv, context)).table;
  }

  /**
   * The same, for a caller that will read the file again. For a test file or new rows, `like` is the training table:
   * the second file then has its own delimiter, header line and decimal mark, and is `other` in faults. `held` are
   * earlier results that are still in use. One that is up to date is given again, even if the cache has since dropped
   * it or read its file another way.
   */
  async read(
    source: Source,
    csv: Config['csv'] | undefined,
    context: TaskContext,
    like?: TableForm,
    held: CachedFile[] = [],
  ): Promise<CachedFile> {
    const key = `${like ? 'other' : 'data'} ${this.reader.files.key(source.path)}`;
    const options = like ? optionsLike(like) : (csv ?? {});
    // Calls for one file take turns, so that it is read once and each can be cancelled alone.
    const earlier = this.turns.get(key) ?? Promise.resolve();
    const loading = polling(earlier, () => throwIfCancelled(context.cancelled)).then(() =>
      this.current(key, source, options, context, like, held),
    );
    const turn = Promise.allSettled([earlier, loading]).then(() => {
      if (this.turns.get(key) === turn) this.turns.delete(key);
    });
    this.turns.set(key, turn);
    return { ...(await loading), source };
  }

  private async current(
    key: string,
    source: Source,
    csv: Config['csv'],
    context: TaskContext,
    like: TableForm | undefined,
    held: Entry[],
  ): Promise<Entry> {
    const { files } = this.reader;
    const { delimiter, decimal, encoding, headerLine } = csv;
    const parsing = JSON.stringify([
      delimiter,
      decimal,
      encoding ?? source.encoding,
      headerLine,
      source.sheet,
      like?.dialect,
      like?.layout.header,
      like?.units,
    ]);
    for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
      const stamp = await sourceStamp(files, source);
      const kept = this.take({ key, stamp, parsing }, csv, held);
      if (kept) return this.keep({ key, stamp, parsing, table: kept });
      // A file that was being written may seem faulty, or sound, and be neither.
      const [outcome] = await Promise.allSettled([readTable(this.reader, source, csv, context, like)]);
      if (outcome.status === 'rejected') throwIfCancelled(context.cancelled);
      if ((await sourceStamp(files, source)) === stamp) {
        if (outcome.status === 'rejected') throw outcome.reason;
        return this.keep({ key, stamp, parsing, table: outcome.value });
      }
      await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    }
    throw new Fault(`${files.name(source.path)} kept changing while it was read. Try again once it is written.`);
  }

  /** Also removes the file's entry, so that a stale table's memory is free before the new one's is claimed. */
  private take({ key, stamp, parsing }: Omit<Entry, 'table'>, csv: Config['csv'], held: Entry[]): Table | undefined {
    const tables = [...held, ...this.entries.values()]
      .filter((entry) => entry.key === key && entry.stamp === stamp && entry.parsing === parsing)
      .map(({ table }) => table);
    this.entries.delete(key);
    if (tables.length === 0) return undefined;
    return tables.find((table) => JSON.stringify(table.csv) === JSON.stringify(csv)) ?? { ...tables[0], csv };
  }

  private keep(entry: Entry): Entry {
    this.entries.set(entry.key, entry);
    const cells = () => sum([...this.entries.values()].map(({ table }) => table.rows * table.columns.length));
    // The last two always stay: they may be one analysis's training and test files.
    for (const oldest of [...this.entries.keys()].slice(0, -2)) {
      if (this.entries.size > MOST_TABLES || cells() > this.mostCells) this.entries.delete(oldest);
    }
    return entry;
  }
}

function optionsLike({ csv }: TableForm): Config['csv'] {
  return { ...csv, delimiter: undefined, decimal: undefined, headerLine: csv.headerLine === 0 ? 0 : undefined };
}
