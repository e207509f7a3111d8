import type { ModelSpec } from '../../models/registry';
import type { Dataset } from '../../resample/dataset';
import type { Resampling } from '../../resample/resampling';
import { subProgress, type Checkpoint } from '../../task-context';

/**
 * The held-out AUC of each of these features alone, whatever the model and its terms. LDA orders the rows by a number's value or by
 * the class shares of a category's levels. QDA also finds a class that lies at both ends of a number; the better counts.
 */
export async function aucsAlone(
  resampling: Resampling,
  dataset: Dataset,
  positions: number[],
  checkpoint: Checkpoint,
): Promise<number[]> {
  const aucsBy = async (name: 'lda' | 'qda', some: number[], subCheckpoint: Checkpoint) => {
    const spec: ModelSpec = { name, options: { method: 'moment', regularization: 'auto' } };
    const input = {
      dataset: { ...dataset, design: undefined },
      folds: resampling.rankedFolds,
      spec,
      subsets: some.map((position) => [position]),
    };
    const batch = { input, count: some.length, heavy: false, atOnce: resampling.pool.threads };
    const aucs = some.length ? await resampling.pool.run({ task: 'refitAuc', ...batch }, subCheckpoint) : [];
    return new Map(some.map((position, i) => [position, aucs[i]?.value ?? 0.5]));
  };
  const numbers = positions.filter((position) => dataset.features[position].type === 'numeric');
  const linear = await aucsBy('lda', positions, subProgress(checkpoint, 0, 0.5));
  const curved = await aucsBy('qda', numbers, subProgress(checkpoint, 0.5, 1));
  return positions.map((position) => Math.max(linear.get(position)!, curved.get(position) ?? 0));
}
