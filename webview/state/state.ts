import type { Config } from '../../src/core/config/schema';
import type { ModelId } from '../../src/core/models/identity';
import { MODEL_NAMES } from '../../src/core/models/registry';
import type { Problem } from '../../src/core/problem';
import type { Report } from '../../src/core/report/report';
import type { RowDetail } from '../../src/core/table/row-detail';
import type { Progress } from '../../src/core/task-context';
import type { HistoryView, Identity, ScoredMessage } from '../../src/protocol/panel-messages';
import type { News } from './host';

export const TABS = ['Overview', 'Metrics', 'Threshold', 'Model', 'Rows', 'Compare', 'Explore'] as const;
/** `Scored` joins the others once another file has been scored. */
export type Tab = (typeof TABS)[number] | 'Scored';

/** Compare shows the config's `models`, and every other tab its `model` alone. */
export const modeOf = (tab: Tab): Identity['mode'] => (tab === 'Compare' ? 'compare' : 'fit');

type Work =
  | { type: 'done' }
  | { type: 'working'; progress?: Progress }
  | { type: 'problem'; problem: Problem }
  | { type: 'cancelled' };

/** A choice that shows at once, ahead of the report that will bear it out. */
export interface Draft<T> {
  value: T;
  /** What it replaces. Reports that still carry one of these were already on their way. */
  earlier: T[];
  /** While the slider is held, no report moves it. */
  held?: boolean;
}

export interface State {
  identity?: Identity;
  file?: string;
  configName?: string;
  report?: Report;
  config?: Config;
  /** The config's, as of the report. */
  model?: ModelId;
  /** The config's, as of a later fit that has no report yet. */
  nextModel?: ModelId;
  work: Work;
  /** The report no longer answers to the files. */
  stale: boolean;
  /** The table that has unsaved edits since it was read. */
  edited?: string;
  tab: Tab;
  /** The report is still that of the other mode, and so not for this tab. */
  switching?: boolean;
  scored?: ScoredMessage;
  /** The row that is open, until the tab changes or the files are read again. */
  row?: RowDetail;
  history?: HistoryView;
  threshold?: Draft<number>;
  modelDraft?: Draft<ModelId>;
  /** Counts the runs, each of which may have found the files changed. */
  revision: number;
}

export type Action =
  | News
  | { type: 'tab'; tab: Tab }
  | { type: 'choose'; model: ModelId }
  | { type: 'slide' | 'release'; threshold: number }
  | { type: 'unslide' }
  | { type: 'row'; row?: undefined };

export const OPENING: State = { work: { type: 'working' }, stale: false, tab: 'Overview', revision: 0 };

/** The config's fixed threshold; NaN under a rule, which no draft equals. */
function fixedThreshold(report: Report | undefined): number {
  const fitted = report?.models.find((model) => model.status === 'ok');
  return report?.thresholdRule ? NaN : (fitted?.threshold ?? NaN);
}

function drafted<T>(draft: Draft<T> | undefined, current: T, value: T, held = false): Draft<T> {
  if (!draft) return { value, held, earlier: [current] };
  return { value, held, earlier: draft.held ? draft.earlier : [...draft.earlier, draft.value] };
}

/** A draft ends when a report agrees with it, or brings a value from elsewhere, such as an edit of the config. */
function outlasting<T>(draft: Draft<T> | undefined, reported: T): Draft<T> | undefined {
  return draft && (draft.held || (reported !== draft.value && draft.earlier.includes(reported))) ? draft : undefined;
}

/** Answers and thresholds carry over between reports that agree on this. */
export function targetOf(report: Report | undefined): string {
  return JSON.stringify([report?.data.response, report?.data.classes, report?.data.positive]);
}

const namesIn = ({ models, pending = [] }: Report) => [...models.map(({ name }) => name), ...pending];

/** Whether a report holds just the models that the panel's mode shows. */
function suits(identity: Identity | undefined, report: Report, { models }: Config, model: ModelId): boolean {
  const [held, wanted] = [namesIn(report), identity?.mode === 'compare' ? (models ?? MODEL_NAMES) : [model]];
  return held.length === wanted.length && wanted.every((name) => held.includes(name));
}

function withIdentity(state: State, identity: Identity | undefined): State {
  const changed = state.report !== undefined && identity?.mode !== state.identity?.mode;
  return { ...state, identity, switching: state.switching || changed };
}

/** The model that the header names, which may be ahead of the report. */
export function chosenModel({ modelDraft, nextModel, model }: State): ModelId {
  return modelDraft?.value ?? nextModel ?? model!;
}

/** The model just chosen once the report has it. Until then the config's stays on screen. */
export function modelOnShow({ modelDraft, model, report }: State): ModelId {
  return modelDraft && namesIn(report!).includes(modelDraft.value) ? modelDraft.value : model!;
}

export function reduce(state: State, action: Action): State {
  switch (action.type) {
    case 'open': {
      const { identity, file, configName, tab } = action;
      // Without a tab, this may echo a mode that the user has left since.
      const mode = tab || !state.identity ? identity.mode : state.identity.mode;
      return { ...withIdentity(state, { ...identity, mode }), file, configName, tab: tab ?? state.tab };
    }
    case 'report': {
      const { report, model, config } = action;
      const modelDraft = outlasting(state.modelDraft, model);
      const sameSubject = targetOf(report) === targetOf(state.report);
      return {
        ...state,
        report,
        model,
        config,
        stale: false,
        work: { type: report.pending?.length ? 'working' : 'done' },
        threshold: sameSubject ? outlasting(state.threshold, fixedThreshold(report)) : undefined,
        modelDraft,
        nextModel: undefined,
        switching: state.switching && !suits(state.identity, report, config, modelDraft?.value ?? model),
      };
    }
    case 'working':
      // Progress after a partial report is that report's own.
      return {
        ...state,
        work: action,
        stale: state.stale || !action.progress,
        revision: state.revision + +!action.progress,
        nextModel: action.model ?? state.nextModel,
        // The config has taken the draft, so any later report is newer than it, even one that an undo brings.
        modelDraft: state.modelDraft?.value === action.model ? undefined : state.modelDraft,
        row: action.progress && state.row,
      };
    case 'problem':
      return { ...state, work: action, stale: true, modelDraft: undefined };
    case 'cancelled':
    case 'done':
      return { ...state, work: action };
    case 'tab':
      return {
        ...withIdentity(state, state.identity && { ...state.identity, mode: modeOf(action.tab) }),
        tab: action.tab,
        row: undefined,
      };
    case 'row':
      return { ...state, row: action.row };
    case 'history':
      return { ...state, history: action.history };
    case 'edited':
      return { ...state, edited: action.file };
    case 'scored':
      return { ...state, tab: 'Scored', scored: action };
    case 'choose':
      return {
        ...state,
        modelDraft: outlasting(drafted(state.modelDraft, state.model!, action.model), state.model!),
        nextModel: undefined,
      };
    case 'slide':
    case 'release': {
      const current = fixedThreshold(state.report);
      const threshold = drafted(state.threshold, current, action.threshold, action.type === 'slide');
      const unchanged = !threshold.held && threshold.value === current && threshold.earlier.length === 1;
      return { ...state, threshold: unchanged ? undefined : threshold };
    }
    case 'unslide':
      return { ...state, threshold: undefined };
  }
}
