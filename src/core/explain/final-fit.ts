import type { ProbabilityModel } from '../predict/fitted-model';
import type { ExplainedModel } from '../reasons/explainer';
import { learnBasisOfReasons } from '../reasons/learn-basis';
import type { Analysis } from '../report/build/analysis';
import { costOf } from '../resample/cost';
import type { ResampledFit, Resampling } from '../resample/resampling';
import type { Checkpoint } from '../task-context';

/** The final fit, made ready once to score any values. */
export async function readyModel(
  { pool }: Resampling,
  { setup, cache }: ResampledFit,
  checkpoint: Checkpoint,
): Promise<ProbabilityModel> {
  return cache.ofAsync(readyModel, async () => {
    const batch = { input: { ...setup, moments: undefined }, count: 1, ...costOf(setup.dataset, setup.spec).load };
    return (await pool.run({ task: 'finalModel', ...batch }, checkpoint))[0];
  });
}

/** The final fit with what its reasons need. */
export async function explainedModel(
  { plan, resampling }: Analysis,
  resampled: ResampledFit,
  checkpoint: Checkpoint,
): Promise<ExplainedModel> {
  const model = await readyModel(resampling, resampled, checkpoint);
  const learn = () => learnBasisOfReasons(model, { ...plan, rows: resampling.trained }, checkpoint);
  return { ...model, positive: plan.positive, reasons: resampled.cache.of(explainedModel, learn) };
}
