import type { FormulaSource } from '../formula/derivation';
import { median } from '../math/quantiles';
import { sharedFloats } from '../math/shared-arrays';
import { range } from '../math/vector';
import { categoryCoding } from '../prepare/coding';
import type { Analysis } from '../report/build/analysis';
import { nodeCount, valueAt, type Axis } from '../report/regions';
import { costOf } from '../resample/cost';
import { dependentsOf } from '../resample/dependents';
import { withCells } from '../resample/local-effects';
import { withoutMoments } from '../resample/setup';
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

/** The shown model's probabilities on the grid of `axes`, with every other feature held at its typical value or derived. */
export async function sliceOf(
  { plan, resampling: { dataset, trained, pool } }: Analysis,
  thresholded: ThresholdedFit,
  axes: Axis[],
  checkpoint: Checkpoint,
) {
  const across = nodeCount(axes[0]);
  const nodes = across * (axes[1] ? nodeCount(axes[1]) : 1);
  const held: { feature: string; value: number | string }[] = [];
  const hold = (column: Column) => {
    const { cell, value } = typical(column, trained);
    held.push({ feature: column.name, value });
    return cell;
  };
  const dependents = dependentsOf(
    plan,
    axes.map(({ feature }) => feature),
  );
  const cells = dataset.features.map((column) => {
    if (dependents.formulas.has(column.name)) return 0;
    const a = axes.findIndex(({ feature }) => feature === column.name);
    if (a < 0) return hold(column);
    const along = cellsAlong(column, axes[a], trained);
    return Float64Array.from(range(nodes), (node) => along[a === 0 ? node % across : Math.floor(node / across)]);
  });
  const sources = dependents.sources.map((source): FormulaSource =>
    source.type === 'date'
      ? { ...source, values: Float64Array.of(median(source.values, trained)) }
      : withCells(source, [hold(source)]),
  );
  const grid = { cells, dependents: { ...dependents, sources } };
  const { setup } = thresholded.resampled;
  const { load } = costOf(dataset, setup.spec);
  const parts = load.heavy ? pool.threads : 1;
  const probabilities = sharedFloats(nodes * dataset.classes.length);
  const input = { ...withoutMoments(setup), grid, nodes, parts, out: probabilities };
  await pool.run({ task: 'scoreGrid', input, count: parts, ...load }, checkpoint);
  return { probabilities, held };
}
