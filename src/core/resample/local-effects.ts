import type { ProbabilityModel } from '../predict/fitted-model';
import { pickedRows, type Column } from '../table/column';
import { subProgress, type Checkpoint } from '../task-context';
import { withDependents, type Dependents } from './dependents';
import { CELLS_AT_ONCE, scoreFirstRows } from './made-up-rows';

/** Rows to score with one column at each of two cells: numbers, or a category's codes. */
export interface Move {
  rows: Int32Array;
  from: number;
  to: number;
}

/** The column with other cells. Those that are missing are counted, since the count decides whether any are filled. */
export function withCells(column: Column, cells: number[]): Column {
  return column.type === 'numeric'
    ? { ...column, values: Float64Array.from(cells), missing: cells.filter(Number.isNaN).length }
    : { ...column, codes: Int32Array.from(cells), missing: cells.filter((code) => code < 0).length };
}

/** The mean change in the probabilities that each move of one feature makes: [move][class]. */
export function localEffects(
  { model, features, dependents }: { model: ProbabilityModel; features: Column[]; dependents: Dependents },
  feature: number,
  moves: Move[],
  checkpoint: Checkpoint,
): number[][] {
  const classes = model.classes.length;
  const scorings = moves.flatMap(({ rows, from, to }, move) =>
    [...rows].flatMap((row) => [
      { move, row, cell: from, weight: -1 / rows.length },
      { move, row, cell: to, weight: 1 / rows.length },
    ]),
  );
  const means = moves.map(() => new Array<number>(classes).fill(0));
  const together = Math.ceil(CELLS_AT_ONCE / features.length);
  for (let first = 0; first < scorings.length; first += together) {
    const batch = scorings.slice(first, first + together);
    const rows = Int32Array.from(batch, ({ row }) => row);
    const cells = batch.map(({ cell }) => cell);
    const table = features.map((column, j) => (j === feature ? withCells(column, cells) : pickedRows(column, rows)));
    const { probabilities } = scoreFirstRows(
      model,
      withDependents(dependents, table, rows),
      rows.length,
      subProgress(checkpoint, first / scorings.length, (first + batch.length) / scorings.length),
    );
    batch.forEach(({ move, weight }, i) => {
      for (let k = 0; k < classes; k++) means[move][k] += weight * probabilities[i * classes + k];
    });
  }
  return means;
}
