import type { TuningCurve } from '../models/diagnostics';
import type { ModelId } from '../models/identity';
import type { Reason } from '../reasons/reason';
import type { Effects } from './effects';
import type { FrontPage } from './front-page';
import type { GroupReport } from './groups';
import type { Histogram, Points, ScoredRow } from './held-out';
import type { Importance } from './importance';
import type { Regions, RegionsChoice } from './regions';
import type { Report } from './report';
import type { CellChange, StartingRow, WhatIf } from './what-if';

/** LDA's discriminant scores: LD1 against LD2, or LD1's histograms when there is only one. */
export type Projection = { points: Points } | { histogram: Histogram };

/** Some held-out rows: a cell of the confusion matrix, or those that the final tree sends to a leaf of its diagram. */
export type RowFilter = ({ truth: number; predicted: number } | { leaf: number }) & { threshold?: number };

export interface CellRows {
  features: string[];
  /** A cell's most confident first, and a leaf's in the file's order. `values` follow `features`, and are null where the cell is missing. */
  rows: (ScoredRow & { values: (number | string | null)[] })[];
  total: number;
}

/** The rows to write as CSV, and whether with their reasons. */
export type ExportedRows = RowFilter & { reasons?: boolean };

/** What needs the rows or the live models. A `threshold` that is left out is the report's. */
interface Questions {
  regions: { ask: RegionsChoice; answer: Regions };
  counts: { ask: { threshold: number }; answer: { confusion: number[][]; trainingError: number } };
  cellRows: { ask: RowFilter & { limit: number }; answer: CellRows };
  rowReasons: { ask: { lines: number[] }; answer: [line: number, reasons: Reason[]][] };
  importance: { ask: object; answer: Importance };
  effects: { ask: { feature?: string }; answer: Effects };
  startingRow: { ask: { line?: number }; answer: StartingRow };
  whatIf: { ask: { line: number; changes: CellChange[] }; answer: WhatIf };
  groups: { ask: { threshold: number }; answer: GroupReport[] };
  projection: { ask: object; answer: Projection };
  tuningCurve: { ask: object; answer: TuningCurve };
}

export type Topic = keyof Questions;
export type Question<T extends Topic = Topic> = { [K in T]: { topic: K; model: ModelId } & Questions[K]['ask'] }[T];
export type Answer<T extends Topic = Topic> = Questions[T]['answer'];

/** Everything an HTML report shows. Without `withRows`, no answer holds a row of the table. */
export interface Snapshot {
  front: FrontPage;
  report: Report;
  /** Without its comments. */
  configText: string;
  /** When it was made: "1 March 2027". */
  date: string;
  /** The table, then any test file, then the config. A config that is no file as it stands has no `file`. */
  inputs: { role: 'Table' | 'Test file' | 'Config'; file?: string; sha256: string }[];
  withRows: boolean;
  /** True when some labels have stand-ins, such as "(hidden 1)". */
  hidesLabels: boolean;
  /** One entry for each model that fitted. */
  views: {
    model: ModelId;
    regions: Regions;
    importance: Importance;
    effects: Effects;
    projection?: Projection;
    tuningCurve?: TuningCurve;
    /** With `withRows`: the most confident errors of each cell off the diagonal. */
    errors?: { truth: number; predicted: number; rows: CellRows }[];
  }[];
}
