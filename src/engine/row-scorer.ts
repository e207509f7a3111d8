import { refuseIdentifiers, type LabelHolder } from '../core/export/identifiers';
import { savedTopShare } from '../core/export/save-model';
import { topShareOf } from '../core/metrics/threshold-rule';
import type { ModelId } from '../core/models/identity';
import { definitionOf } from '../core/models/registry';
import { specOf } from '../core/plan/plan';
import type { FittedModel } from '../core/predict/fitted-model';
import { learnInputs, type ModelInputs } from '../core/predict/inputs';
import { reasonsRefusal } from '../core/reasons/explainer';
import { finalModel } from '../core/resample/final-model';
import type { TaskContext } from '../core/task-context';
import { hashIfSaved } from './hashes';
import { openModel } from './model-files';
import type { Files } from './ports/platform';
import { pathsOf } from './ports/sources';
import type { PlannedJob } from './sessions';

/** A model that can score another file: a saved one, or one that is yet to be fitted on a table. */
export interface RowScorer {
  classes: string[];
  positive: number | null;
  /** The share that a `topShare` rule tunes its threshold for. */
  topShare?: number;
  givesReasons: boolean;
  inputs: ModelInputs;
  /** Called only once the file's columns are known to suit. */
  fit(): Promise<FittedModel>;
  /** The name of the table that it learnt from. */
  file: string;
  /** The files that the model comes from, which no output may replace. */
  paths: string[];
  isSaved: boolean;
  /** A saved model has none, since it passed this check when it was saved. */
  refuseIdentifiers?: (holder: LabelHolder) => void;
  /** The SHA-256 of the table that it learnt from, unless that has unsaved changes. */
  dataHash(): Promise<string | undefined>;
}

export async function savedScorer(files: Files, path: string): Promise<RowScorer> {
  const { model, inputs, data, config } = await openModel(files, path);
  const { classes, positive } = model;
  return {
    classes,
    positive,
    topShare: positive === null ? undefined : savedTopShare(config),
    givesReasons: !reasonsRefusal(model),
    inputs,
    fit: async () => model,
    file: data.file,
    paths: [path],
    isSaved: true,
    dataHash: async () => data.sha256,
  };
}

export function jobScorer(
  files: Files,
  { read, plan, resampling }: PlannedJob,
  model: ModelId,
  context: TaskContext,
): RowScorer {
  const inputs = learnInputs(plan, resampling.trained, read[0].table);
  return {
    classes: plan.classes,
    positive: plan.positive,
    topShare: topShareOf(plan.threshold),
    givesReasons: !definitionOf(specOf(plan, model).name).lacksReasons,
    inputs,
    fit: () => finalModel(plan, resampling, model, context),
    file: plan.file,
    paths: pathsOf(read),
    isSaved: false,
    refuseIdentifiers: (holder) => refuseIdentifiers(inputs, plan, resampling.trained, holder),
    dataHash: () => hashIfSaved(files, read[0]),
  };
}
