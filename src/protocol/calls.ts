import type { ModelList } from '../core/config/compared';
import type { Config } from '../core/config/schema';
import type { TableAnswer, TableQuestion } from '../core/explore/exploration';
import type { ListChoice } from '../core/export/new-rows';
import type { SqlTarget } from '../core/export/sql/target';
import type { ModelId } from '../core/models/identity';
import type { FormulaCheck } from '../core/plan/formula-check';
import type { Answer, Question, ExportedRows, Snapshot } from '../core/report/questions';
import type { RegionsChoice } from '../core/report/regions';
import type { Report } from '../core/report/report';
import type { SavedModelSummary } from '../core/report/saved-summary';
import type { Scoring } from '../core/report/scoring';
import type { Outline } from '../core/table/outline';
import type { RowDetail } from '../core/table/row-detail';
import type { TaskContext } from '../core/task-context';

export interface Source {
  /** The file's location, which only the platform interprets. */
  path: string;
  /** The editor's unsaved text, read in place of the file. */
  text?: string;
  /** The encoding that the editor opens it in, used when neither a byte order mark nor the config names one. */
  encoding?: string;
  /** Of a workbook. A config's `sheet` replaces it. */
  sheet?: string;
}

export interface Job extends ModelList {
  data: Source;
  /** The test file of `file` validation, where the editor knows more of it than the config's path. */
  test?: Source;
  config: Config;
  /** Where the config's relative paths start. */
  configFolder: string;
}

/** What scores new rows: the first of a job's models, or the path of a saved model. */
export type ScoringModel = { job: Job } | { saved: string };

export interface RowsToScore {
  rows: Source;
  /** The encoding of `rows` alone. It overrides the config's and the editor's. */
  encoding?: string;
  /** Scores a column that lies far outside its training range, which is otherwise refused. */
  insist?: boolean;
}

/** A file that a model accepts, and what bears on the choice of rows to write. */
export interface Scorable {
  rows: number;
  classes: string[];
  positive: number | null;
  topShare?: number;
  givesReasons: boolean;
}

export interface CallContext extends TaskContext {
  /** Takes a report each time a model finishes while others are pending. */
  partial?(report: Report): void;
}

/**
 * What the engine does for the editor and the command line. `session` names one panel's analysis, which the engine
 * keeps until `close`. An `out` file is written whole or not at all, and never over an input.
 */
export interface Calls {
  outline: { input: { data: Source; csv?: Config['csv'] }; output: Outline };
  /** The sheets of a workbook that could hold a table. */
  sheets: { input: { path: string }; output: string[] };
  /** A row of the table behind the session's report or, with `latest`, of the one that it read last. */
  row: { input: { session: string; file: 'data' | 'other'; line: number; latest?: boolean }; output: RowDetail };
  checkFormulas: { input: { data: Source; csv?: Config['csv']; configText: string }; output: FormulaCheck };
  /** Fits nothing, and answers as far as it can whatever the config lacks or gets wrong. */
  explore: {
    input: { session: string; data: Source; configText: string; question: TableQuestion };
    output: TableAnswer;
  };
  /** Stops the session's earlier analysis, but takes over the fit that it has under way if the new job needs it. */
  analyse: { input: { session: string; job: Job; heldOut?: boolean; trial?: boolean }; output: Report };
  /** Hashes of the content of the files behind the session's report: the data, then any test file. */
  fileKeys: { input: { session: string }; output: string[] };
  ask: { input: { session: string; question: Question }; output: Answer };
  snapshot: {
    input: { session: string; configText: string; configPath?: string; withRows: boolean; regions?: RegionsChoice };
    output: Snapshot;
  };
  /** Throws the fault that `predict` would find in the columns of `rows`. */
  checkRows: { input: ScoringModel & RowsToScore; output: Scorable };
  /** Without `out`, writes to standard output. */
  predict: {
    input: ScoringModel & RowsToScore & ListChoice & { out?: string };
    output: { scoring: Scoring; encoding: string };
  };
  /** Writes one of the session's fitted models as a file that scores without the table. */
  saveModel: {
    input: { session: string; model: ModelId; configText: string; out: string };
    output: SavedModelSummary;
  };
  describeModel: { input: { path: string }; output: SavedModelSummary };
  /** With a `cell`, only its rows. `encoding`, here and above, is the written file's. */
  exportHeldOut: {
    input: { session: string; model: ModelId; cell?: ExportedRows; out?: string };
    output: { encoding: string };
  };
  copyHeldOut: { input: { session: string; model: ModelId; cell?: ExportedRows }; output: string };
  /** The script finds the table relative to `folder`. */
  exportScript: { input: { session: string; language: 'r' | 'python'; folder: string }; output: string };
  exportSql: { input: ScoringModel & SqlTarget; output: string };
  close: { input: { session: string }; output: void };
}

/** What the editor does for an engine that cannot reach a file by itself. */
export interface HostFiles {
  /** Differs whenever the file has been written, replaced, made or deleted. It never throws. */
  stamp(location: string): Promise<string>;
  size(location: string): Promise<number>;
  readIfThere(location: string): Promise<Uint8Array | undefined>;
  /** Never over one of `inputs`. */
  write(location: string, content: Uint8Array, inputs: string[]): Promise<void>;
}

export type Engine = {
  [K in keyof Calls]: (input: Calls[K]['input'], context: CallContext) => Promise<Calls[K]['output']>;
};
