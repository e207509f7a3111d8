import { titleOf, type ModelId } from '../models/identity';
import { specOf, type Plan } from '../plan/plan';
import type { FittedModel } from '../predict/fitted-model';
import { learnBasisOfReasons } from '../reasons/learn-basis';
import { paced, type TaskContext } from '../task-context';
import { costOf } from './cost';
import { fitFinal, thresholdsFor } from './cross-validate';
import type { Resampling } from './resampling';

/** The model that scores new rows. It reuses the resampling's final fit if there is one, and needs no fold's fit. */
export async function finalModel(
  plan: Plan,
  resampling: Resampling,
  name: ModelId,
  context: TaskContext,
): Promise<FittedModel> {
  const { dataset, folds, pool, cache } = resampling;
  const spec = specOf(plan, name);
  const fitting = paced(context, `Fitting ${titleOf(name)}`);
  const setup = resampling.known(spec)?.setup ?? (await fitFinal(dataset, folds, spec, pool, fitting, cache));
  const input = { ...setup, moments: undefined };
  const [fitted] = await pool.run({ task: 'finalModel', input, count: 1, ...costOf(dataset, spec).load }, fitting);
  const model = { ...fitted, reasons: learnBasisOfReasons(fitted, { ...plan, rows: resampling.trained }, fitting) };

  const { positive, threshold } = plan;
  if (positive === null) return { ...model, positive, threshold: null };
  if (typeof threshold === 'number') return { ...model, positive, threshold };
  const fits = [{ fold: null, tuned: setup.finalFit.tuned }];
  const [chosen] = await thresholdsFor(setup, threshold, fits, pool, paced(context, 'Choosing the threshold'));
  return { ...model, positive, threshold: chosen.threshold };
}
