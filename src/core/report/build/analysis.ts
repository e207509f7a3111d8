import type { ModelList } from '../../config/compared';
import { identityOf, isModelName, titleOf, type ModelId } from '../../models/identity';
import { MODEL_NAMES } from '../../models/registry';
import { specOf, type Plan } from '../../plan/plan';
import { aboutModel } from '../../plan/variants';
import type { Folds } from '../../prepare/row-sets';
import { Fault } from '../../problem';
import { secondsFor } from '../../resample/duration';
import { hasTuned, type Resampling } from '../../resample/resampling';
import { withThresholds, type ThresholdedFit } from '../../resample/thresholded-fit';
import { paced, type TaskContext } from '../../task-context';
import { simplicityOf } from '../choice';
import type { ModelReport, Report } from '../report';
import { reportOf } from './assemble';
import { dominantNotes } from './dominant';
import { groupReports } from './group-reports';
import { modelReport } from './model-report';
import { MOST_SECONDS, notRunReport } from './not-run';

/** A report, with the rows and the live models behind it. */
export interface Analysis {
  plan: Plan;
  resampling: Resampling;
  folds: Folds;
  report: Report;
  /** Throws the fault of a model that failed. */
  thresholded(model: ModelId): ThresholdedFit;
}

/** One model's part in an analysis. */
export interface Entry {
  report: ModelReport;
  thresholded?: ThresholdedFit;
}

async function entryOf(plan: Plan, resampling: Resampling, name: ModelId, context: TaskContext): Promise<Entry> {
  const spec = specOf(plan, name);
  const identity = identityOf(name, plan.variants);
  try {
    const resampled =
      resampling.known(spec) ?? (await resampling.fit(spec, paced(context, `Fitting ${titleOf(name)}`)));
    const { threshold } = plan;
    const tuning = paced(context, `Choosing ${titleOf(name)}'s threshold`);
    const thresholded = withThresholds(
      resampling,
      resampled,
      typeof threshold === 'number' ? threshold : await resampling.tune(resampled, threshold, tuning),
    );
    const groups = groupReports(plan, resampling, resampled, thresholded.heldOut.predicted);
    return {
      thresholded,
      report: { ...modelReport(plan, identity, thresholded), ...(groups.length > 0 && { groups }) },
    };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const { message, fixes } = aboutModel(plan, name, error.problem);
    const named = isModelName(name) || message.includes(name) ? message : `${name}: ${message}`;
    return { report: { ...identity, status: 'failed', error: named, fixes } };
  }
}

/** Whether a model's entry needs no more fitting. */
function isReady(plan: Plan, resampling: Resampling, name: ModelId): boolean {
  const { threshold } = plan;
  const spec = specOf(plan, name);
  const resampled = resampling.known(spec);
  return resampled ? typeof threshold === 'number' || hasTuned(resampled, threshold) : resampling.hasFailed(spec);
}

function whyUnfitted(name: ModelId, report: ModelReport | undefined): string {
  if (report?.status === 'failed') return report.error;
  return report?.status === 'not-run' ? report.message : `${titleOf(name)} is not fitted yet.`;
}

async function analysisOf(
  plan: Plan,
  resampling: Resampling,
  entries: Entry[],
  pending: ModelId[],
  context: TaskContext,
): Promise<Analysis> {
  const entry = (name: ModelId) => entries.find(({ report }) => report.name === name);
  const report = reportOf(plan, resampling, entries, pending);
  // The simplest model alone is asked, so that the note costs little and stays as it is when the others arrive.
  const [simplest] = [...MODEL_NAMES, ...plan.variants.map(({ name }) => name)]
    .filter((name) => pending.includes(name) || entry(name)?.thresholded)
    .sort((a, b) => simplicityOf(identityOf(a, plan.variants)) - simplicityOf(identityOf(b, plan.variants)));
  const asked = simplest && entry(simplest)?.thresholded;
  const checking = paced(context, 'Checking the columns');
  if (asked) report.notes.push(...(await dominantNotes(plan, resampling, simplest, asked, checking)));
  return {
    plan,
    resampling,
    folds: resampling.folds,
    report,
    thresholded(model) {
      const { thresholded, report } = entry(model) ?? {};
      if (!thresholded) throw new Fault(whyUnfitted(model, report));
      return thresholded;
    },
  };
}

/**
 * Yields the analysis so far before each wait for a model, and last the whole. The quickest come first, which the whole
 * does not show. One model's fault leaves the others' results.
 */
export async function* analyses(
  plan: Plan,
  resampling: Resampling,
  { models, optional = [] }: ModelList,
  context: TaskContext,
): AsyncGenerator<Analysis> {
  const done = new Map<ModelId, Entry>();
  const queue: { name: ModelId; seconds: number }[] = [];
  for (const name of models) {
    const seconds = secondsFor(resampling, specOf(plan, name), typeof plan.threshold !== 'number');
    if (isModelName(name) && optional.includes(name) && seconds > MOST_SECONDS)
      done.set(name, { report: notRunReport(plan, name, seconds) });
    else if (isReady(plan, resampling, name)) done.set(name, await entryOf(plan, resampling, name, context));
    else queue.push({ name, seconds });
  }
  const order = queue.sort((a, b) => a.seconds - b.seconds).map(({ name }) => name);
  const soFar = (pending: ModelId[]) =>
    analysisOf(
      plan,
      resampling,
      models.flatMap((name) => done.get(name) ?? []),
      pending,
      context,
    );
  for (const [i, name] of order.entries()) {
    if ([...done.values()].some(({ thresholded }) => thresholded)) yield await soFar(order.slice(i));
    done.set(name, await entryOf(plan, resampling, name, context));
  }
  yield await soFar([]);
}
