import { titleOf, type ModelId } from '../models/identity';
import { specOf, type Plan } from '../plan/plan';
import type { FittedModel, ProbabilityModel } from '../predict/fitted-model';
import { learnBasisOfReasons } from '../reasons/learn-basis';
import { paced, type Checkpoint, type TaskContext } from '../task-context';
import { costOf } from './cost';
import { fitFinal, thresholdsFor } from './cross-validate';
import type { Resampling } from './resampling';
import { withoutMoments, type FittedSetup } from './setup';
import type { TaskPool } from './task-pool';

/** The final fit as a model that can score any table. */
export async function portableModel(
  setup: FittedSetup,
  pool: TaskPool,
  checkpoint: Checkpoint,
): Promise<ProbabilityModel> {
  const { load } = costOf(setup.dataset, setup.spec);
  const [model] = await pool.run(
    { task: 'portableModel', input: withoutMoments(setup), count: 1, ...load },
    checkpoint,
  );
  return model;
}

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
  const fitted = await portableModel(setup, pool, fitting);
  const model = { ...fitted, reasons: learnBasisOfReasons(fitted, { ...plan, rows: resampling.trained }, fitting) };

  const { positive, threshold } = plan;
  if (positive === null) return { ...model, positive, threshold: null };
  if (typeof threshold === 'number') return { ...model, positive, threshold };
  const fits = [{ fold: null, tuned: setup.finalFit.tuned }];
  const [chosen] = await thresholdsFor(setup, threshold, fits, pool, paced(context, 'Choosing the threshold'));
  return { ...model, positive, threshold: chosen.threshold };
}
