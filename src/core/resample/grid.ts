import type { ProbabilityModel } from '../predict/fitted-model';
import type { Column } from '../table/column';
import { subProgress, type Checkpoint } from '../task-context';
import { withDependents, type Dependents } from './dependents';
import { CELLS_AT_ONCE, scoreFirstRows } from './made-up-rows';

export interface Grid {
  /** For each feature, the one cell that it is held at, or its cell at each node. A category's cell is its code. */
  cells: (number | Float64Array)[];
  /** Each of their sources has one row, which serves every node. */
  dependents: Dependents;
}

/** Scores the nodes from `from` up to `to`, and writes their probabilities to their places in `out`. */
export function scoreGrid(
  model: ProbabilityModel,
  columns: Column[],
  grid: Grid,
  [from, to]: [number, number],
  out: Float64Array,
  checkpoint: Checkpoint,
): void {
  const together = Math.min(to - from, Math.ceil(CELLS_AT_ONCE / columns.length));
  const arrays = columns.map(({ type }) =>
    type === 'numeric' ? new Float64Array(together) : new Int32Array(together),
  );
  const features = columns.map((column, j) => ({
    ...column,
    [column.type === 'numeric' ? 'values' : 'codes']: arrays[j],
  }));
  for (let first = from; first < to; first += together) {
    const count = Math.min(together, to - first);
    grid.cells.forEach((cells, j) =>
      typeof cells === 'number' ? arrays[j].fill(cells) : arrays[j].set(cells.subarray(first, first + count)),
    );
    const progress = subProgress(checkpoint, (first - from) / (to - from), (first - from + count) / (to - from));
    const table = withDependents(grid.dependents, features, new Int32Array(together));
    const { probabilities } = scoreFirstRows(model, table, count, progress);
    out.set(probabilities, first * model.classes.length);
  }
}
