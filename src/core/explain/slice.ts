import { median } from '../math/quantiles';
import { range, sharedFloats } from '../math/vector';
import { categoryCoding } from '../prepare/coding';
import { nodeCount, valueAt, type Axis } from '../report/regions';
import { costOf } from '../resample/cross-validate';
import type { Resampling } from '../resample/resampling';
import type { ThresholdedFit } from '../resample/thresholded-fit';
import type { Column } from '../table/column';
import type { Checkpoint } from '../task-context';

/** A feature's median or commonest level: as a cell, and as it is shown. */
function typical(column: Column, rows: Int32Array): { cell: number; value: number | string } {
  if (column.type === 'numeric') {
    const cell = median(column.values, rows);
    return { cell, value: cell };
  }
  const { levels, levelOf, commonest } = categoryCoding(column, rows);
  return { cell: levelOf.indexOf(commonest) - 1, value: levels[commonest] };
}

/** The cell that stands at each node of a column's axis. */
function cellsAlong(column: Column, axis: Axis, rows: Int32Array): number[] {
  const nodes = range(nodeCount(axis));
  if (column.type === 'numeric') return nodes.map((node) => valueAt(axis, node));
  const { levelOf } = categoryCoding(column, rows);
  return nodes.map((level) => levelOf.indexOf(level) - 1);
}

/** The shown model's probabilities on the grid of `axes`, with every other feature held at its typical value. */
export async function sliceOf(
  { dataset, trained, pool }: Resampling,
  thresholded: ThresholdedFit,
  axes: Axis[],
  checkpoint: Checkpoint,
) {
  const across = nodeCount(axes[0]);
  const nodes = across * (axes[1] ? nodeCount(axes[1]) : 1);
  const held: { feature: string; value: number | string }[] = [];
  const grid = dataset.features.map((column) => {
    const a = axes.findIndex(({ feature }) => feature === column.name);
    if (a < 0) {
      const { cell, value } = typical(column, trained);
      held.push({ feature: column.name, value });
      return cell;
    }
    const along = cellsAlong(column, axes[a], trained);
    return Float64Array.from(range(nodes), (node) => along[a === 0 ? node % across : Math.floor(node / across)]);
  });
  const { setup } = thresholded.resampled;
  const { load } = costOf(dataset, setup.spec);
  const parts = load.heavy ? pool.threads : 1;
  const probabilities = sharedFloats(nodes * dataset.classes.length);
  const input = { ...setup, moments: undefined, grid, nodes, parts, out: probabilities };
  await pool.run({ task: 'scoreGrid', input, count: parts, ...load }, checkpoint);
  return { probabilities, held };
}
