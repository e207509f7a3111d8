import { predict } from '../../../src/core/predict/fitted-model';
import { modelToJson } from '../../../src/core/predict/model-json';
import { finalModel } from '../../../src/core/resample/final-model';
import { Resampling } from '../../../src/core/resample/resampling';
import { runTask } from '../../../src/core/resample/task-pool';
import { silentContext } from '../../../src/core/task-context';
import { planOf } from '../table/tables';
import { csvOf, dice, times, TRAINING } from './analysed';

const onThisThread = { threads: 1, run: async (batch) => times(batch.count, (i) => runTask(batch, i, () => {})) };

/** The final model of a table given as { name: cells }, its JSON as read from text, and any model's scores there. */
export async function finalOf(name, table, settings = {}) {
  const plan = await planOf(csvOf(table), { validation: TRAINING, ...settings });
  const model = await finalModel(plan, new Resampling(plan, onThisThread), name, silentContext());
  const scoresBy = (other) => Array.from(predict(other, plan, () => {}).probabilities);
  const ranksOf = (features) => predict(model, { features, rows: Int32Array.of(0) }, () => {}).ranks;
  return { model, plan, ranksOf, json: JSON.parse(JSON.stringify(modelToJson(model))), scoresBy };
}

/** Forty features for twelve rows. */
export const wideTable = () => ({
  ...Object.fromEntries(times(40, (j) => [`x${j}`, times(12, dice(j).normal)])),
  y: times(12, (i) => i % 3),
});

/** For a test that fits or loads a model many times over. */
export const FEW_TREES = { forest: { trees: 5 }, boost: { trees: 5 } };
