// What the grid, the shuffles and the local effects share: each asks a model about rows that no table holds.
import { range } from '../math/vector';
import type { Scores } from '../metrics/scores';
import { predict, type ProbabilityModel } from '../predict/fitted-model';
import type { Column } from '../table/column';
import type { Checkpoint } from '../task-context';

/** Such rows are made and scored as tables of about this many cells. */
export const CELLS_AT_ONCE = 2e6;

export function scoreFirstRows(
  model: ProbabilityModel,
  features: Column[],
  count: number,
  checkpoint: Checkpoint,
): Scores {
  return predict(model, { features, rows: Int32Array.from(range(count)) }, checkpoint);
}
