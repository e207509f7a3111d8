import type { ProbabilityModel } from '../predict/fitted-model';
import type { ExplainedModel } from '../reasons/explainer';
import { learnBasisOfReasons } from '../reasons/learn-basis';
import type { Analysis } from '../report/build/analysis';
import { portableModel } from '../resample/final-model';
import type { ResampledFit, Resampling } from '../resample/resampling';
import type { Checkpoint } from '../task-context';

/** The final fit, made ready once to score any values. */
export function readyModel(
  { pool }: Resampling,
  { setup, cache }: ResampledFit,
  checkpoint: Checkpoint,
): Promise<ProbabilityModel> {
  return cache.ofAsync(readyModel, () => portableModel(setup, pool, checkpoint));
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
