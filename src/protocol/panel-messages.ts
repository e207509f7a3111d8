import type { Config } from '../core/config/schema';
import type { TableAnswer, TableQuestion } from '../core/explore/exploration';
import type { ModelId } from '../core/models/identity';
import type { ConfigEdit, Place, Problem } from '../core/problem';
import type { Answer, Question, ExportedRows } from '../core/report/questions';
import type { RegionsChoice } from '../core/report/regions';
import type { Report } from '../core/report/report';
import type { SavedModelSummary } from '../core/report/saved-summary';
import type { Scoring } from '../core/report/scoring';
import type { Unlike } from '../core/report/trial';
import type { RowDetail } from '../core/table/row-detail';
import type { Progress } from '../core/task-context';

/** What the panel stores with `setState`, so that the host can bring it back after a reload of the window. */
export interface Identity {
  /** The table's URI. */
  data: string;
  /** The config's URI, when it is not the one that the table would find by itself. */
  config?: string;
  /** `explore` fits nothing, and needs no config. */
  mode: 'fit' | 'compare' | 'explore';
}

/** The rows of `file` were scored and written to `out`. Both are base names, the first with any sheet that was chosen. */
export interface ScoredMessage {
  type: 'scored';
  file: string;
  out: string;
  scoring: Scoring;
}

/** What the history shows of a fit. */
export interface ListedFit {
  /** Equal for the same models on the same folds of the same file. */
  id: string;
  what: string;
  /** Of a comparison, the suggested or the best. */
  model: string;
  /** How many models it was chosen from. */
  among: number;
  auc: number | null;
  when: number;
}

export interface HistoryView {
  /** The newest first. `unlike` says why one cannot be compared with the current fit. */
  fits: (ListedFit & { isCurrent: boolean; unlike?: Unlike })[];
  /** How many distinct fits have been judged on the current fit's held-out rows. */
  tries: number;
}

export type ToPanel =
  /** `configName` is set for a config that is not the table's own, and `tab` when a command asks for one. */
  | { type: 'open'; identity: Identity; file: string; configName?: string; tab?: 'Overview' | 'Compare' | 'Explore' }
  /** A fit began, or moved on. The report on screen is being replaced. Progress comes with the config's `model`. */
  | { type: 'working'; progress?: Progress; model?: ModelId }
  /** `model` is the config's. The work goes on while the report has `pending` models. */
  | { type: 'report'; report: Report; model: ModelId; config: Config }
  /** The last report, if there is one, stays on screen as stale. */
  | { type: 'problem'; problem: Problem }
  | { type: 'cancelled' }
  | { type: 'history'; history: HistoryView }
  /** The files are being followed, and there is nothing to fit. */
  | { type: 'done' }
  /** This table has unsaved edits made since it was read, so its line numbers no longer hold. No `file` clears it. */
  | { type: 'edited'; file?: string }
  | ScoredMessage
  /** Answers `reveal`, for a file that no editor can show. */
  | { type: 'row'; row: RowDetail }
  | { type: 'answering'; id: number; progress: Progress }
  | { type: 'answer'; id: number; answer: Answer | TableAnswer }
  | { type: 'unanswered'; id: number; problem: Problem };

export type ExportKind = 'html' | 'r' | 'python' | 'held-out' | 'predict' | 'sql' | 'model';

export type ModelRows = ExportedRows & { model: ModelId };

export type FromPanel =
  | { type: 'ready' }
  /** The first screen's charts now show the last report. */
  | { type: 'drawn' }
  | { type: 'cancel' }
  | { type: 'refit' }
  /** Asks for a model that the comparison left out as too slow. */
  | { type: 'run'; model: ModelId }
  | { type: 'mode'; mode: Identity['mode'] }
  | { type: 'ask'; id: number; question: Question }
  | { type: 'explore'; id: number; question: TableQuestion }
  /** Cancels a question, which then gets no reply. */
  | { type: 'unask'; id: number }
  /** The axes on screen, which the HTML report takes too. */
  | { type: 'regions'; choice: RegionsChoice }
  /** `base` is the config's text that the edits were worked out for, if it is not the report's. */
  | { type: 'edit'; edits: ConfigEdit[]; base?: string }
  /** Puts back the config of a fit in the history. */
  | { type: 'restore'; id: string }
  | { type: 'clearHistory' }
  /** `latest` marks a line of the table as it was last read, which may be after the report was made. */
  | { type: 'reveal'; place: Place; latest?: boolean }
  | { type: 'export'; kind: ExportKind; model: ModelId }
  /** All the held-out rows of a cell, with all of the table's columns and the predictions. */
  | ({ type: 'exportRows'; to: 'file' | 'clipboard' } & ModelRows)
  /** Opens the file that was last `scored`. */
  | { type: 'openScored' }
  /** A chart or a table to save under a name like `name`. */
  | { type: 'save'; name: string; content: string; encoding: 'utf8' | 'base64' }
  | { type: 'copy'; text: string };

/** A saved model's `summary`, or the `problem` with its file. */
export interface ModelMessage {
  type: 'model';
  file: string;
  summary?: SavedModelSummary;
  problem?: Problem;
}

export type ToModelView = ModelMessage | ScoredMessage;

export interface FromModelView {
  type: 'ready' | 'predict' | 'sql' | 'openScored';
}
