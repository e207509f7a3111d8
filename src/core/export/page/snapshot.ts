import { writtenConfig } from '../../config/written';
import { identityOf } from '../../models/identity';
import type { Json } from '../../problem';
import { analyses, type Analysis } from '../../report/build/analysis';
import type { Snapshot } from '../../report/questions';
import type { RegionsChoice } from '../../report/regions';
import type { Report } from '../../report/report';
import { fittedModels } from '../../report/verdict';
import { Resampling } from '../../resample/resampling';
import { paced, subProgress, type TaskContext } from '../../task-context';
import { readableJson } from '../../text/readable-json';
import { frontPage } from './front-page';
import { hiddenInFormula, hiddenLabels, type HiddenLabels } from './hidden-labels';
import { viewOf } from './model-view';
import { pageModel, pageNotes } from './notes';
import { planWithout } from './renamed-plan';

/** The same analysis with the hidden labels renamed. It is fitted again only if a feature holds such a label. */
async function analysisWithout(analysis: Analysis, hidden: HiddenLabels, context: TaskContext): Promise<Analysis> {
  if (hidden.size === 0) return analysis;
  const plan = planWithout(analysis.plan, hidden);
  const resampling = analysis.resampling.serves(plan)
    ? analysis.resampling
    : new Resampling(plan, analysis.resampling.pool);
  const models = fittedModels(analysis.report).map(({ name }) => name);
  let last = analysis;
  for await (const soFar of analyses(plan, resampling, { models }, context)) last = soFar;
  return last;
}

/** `shown` has only the models that fitted, so the others, and the choice among all, are the `whole` analysis's. */
function pageReport(whole: Analysis, shown: Report): Report {
  const { pending = [], models, choice, validation } = whole.report;
  const unfinished = pending.map((name) => ({
    ...identityOf(name, whole.plan.variants),
    status: 'failed' as const,
    error: 'Its fit did not finish.',
  }));
  const untested = 'No model is suggested. Training error flatters the flexible ones.';
  return {
    ...shown,
    pending: undefined,
    notes: pageNotes(shown),
    models: [
      ...models.map((own) => pageModel(shown.models.find(({ name }) => name === own.name) ?? own)),
      ...unfinished,
    ],
    choice: choice && validation.method === 'training' ? { ...choice, message: untested } : choice,
  };
}

/** Without its comments, which hold hints and may quote cells. */
function pageConfig(configText: string, hidden: HiddenLabels): string {
  const renamed = (value: Json, key = ''): Json => {
    if (Array.isArray(value)) return value.map((item) => renamed(item, key));
    if (value !== null && typeof value === 'object')
      return Object.fromEntries(Object.entries(value).map(([own, item]) => [own, renamed(item, own)]));
    const testLabel = key === 'test' && hidden.get(String(value));
    return testLabel || (typeof value === 'string' ? hiddenInFormula(value, hidden) : value);
  };
  return readableJson(renamed(writtenConfig(configText)));
}

/** All that the HTML report shows, but for its date and its inputs' hashes. */
export async function snapshotOf(
  whole: Analysis,
  { configText, withRows, regions }: { configText: string; withRows: boolean; regions?: RegionsChoice },
  context: TaskContext,
): Promise<Omit<Snapshot, 'date' | 'inputs'>> {
  const hidden: HiddenLabels = withRows ? new Map<string, string>() : hiddenLabels(whole.plan);
  const analysis = await analysisWithout(whole, hidden, context);
  const report = pageReport(whole, analysis.report);
  const fitted = fittedModels(report);
  const checkpoint = paced(context, 'Writing the report');
  const views: Snapshot['views'] = [];
  for (const [i, model] of fitted.entries()) {
    const share = subProgress(checkpoint, i / fitted.length, (i + 1) / fitted.length);
    views.push(await viewOf(analysis, model, withRows, share, regions));
  }
  const front = frontPage(analysis.plan, report, views, () => checkpoint(1));
  return { front, report, views, withRows, configText: pageConfig(configText, hidden), hidesLabels: hidden.size > 0 };
}
