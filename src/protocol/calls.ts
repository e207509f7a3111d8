import type { Config } from '../core/config/schema';
import type { ScoredCell } from '../core/export/scored-rows';
import type { ModelName } from '../core/plan/plan';
import type { Answer, Question, RegionsChoice, Snapshot } from '../core/report/questions';
import type { Report } from '../core/report/report';
import type { Scoring } from '../core/report/scoring';
import type { Outline } from '../core/table/outline';
import type { TaskContext } from '../core/task-context';

export interface Source {
  path: string;
  /** The editor's unsaved text, read in place of the file. */
  text?: string;
  /** The encoding that the editor opens it in, used when neither a byte order mark nor the config names one. */
  encoding?: string;
}

export interface Job {
  data: Source;
  /** The test file of `file` validation, where the editor knows more of it than the config's path. */
  test?: Source;
  config: Config;
  /** Where the config's relative paths start. */
  configFolder: string;
  models: ModelName[];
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
  analyse: { input: { session: string; job: Job; heldOut?: boolean }; output: Report };
  ask: { input: { session: string; question: Question }; output: Answer };
  snapshot: {
    input: { session: string; configText: string; withRows: boolean; regions?: RegionsChoice };
    output: Snapshot;
  };
  /** Throws the fault that `predict` would find in the columns of `rows`. */
  checkRows: { input: { job: Job; rows: Source }; output: void };
  /** Scores `rows` with the first of the job's models. Without `out`, writes to standard output. */
  predict: { input: { job: Job; rows: Source; out?: string }; output: { scoring: Scoring; encoding: string } };
  /** With a `cell`, only its rows. `encoding`, here and above, is the written file's. */
  exportHeldOut: {
    input: { session: string; model: ModelName; cell?: ScoredCell; out?: string };
    output: { encoding: string };
  };
  copyHeldOut: { input: { session: string; model: ModelName; cell?: ScoredCell }; output: string };
  /** The script finds the CSV relative to `folder`. */
  exportScript: { input: { session: string; language: 'r' | 'python'; folder: string }; output: string };
  close: { input: { session: string }; output: void };
}

export type Engine = {
  [K in keyof Calls]: (input: Calls[K]['input'], context: CallContext) => Promise<Calls[K]['output']>;
};
