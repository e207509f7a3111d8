import type { Scale } from '../explain/number-scale';
import { rowScale } from '../explain/scales';
import { sampled, scattered, shuffled } from '../math/random';
import { range, spaced, sum } from '../math/vector';
import { nodeCount } from '../report/regions';
import type { Column } from '../table/column';
import type { ColumnPair } from './exploration';
import type { ShownRows } from './explored';

const POINTS = { most: 2500, ofRareClass: 100 };
const STEPS = 60;
/** The share of its band that a level's points spread over. */
const JITTER = 0.7;

function placed({ axis, place, jittered }: Scale, row: number, side: string): number {
  if (axis.type === 'numeric') return (jittered ?? place)(row);
  return place(row) + JITTER * (scattered(row, side + axis.feature) - 0.5);
}

/** The axes are those of the decision regions. */
export function pairOf(columns: [Column, Column], { rows, byClass, y }: ShownRows, lines: Int32Array): ColumnPair {
  const [across, up] = columns.map((column, side) => rowScale(column, rows, STEPS, side === 1));
  const axes = { x: across.axis, y: up.axis };
  if (across.axis.type === 'categorical' && up.axis.type === 'categorical') {
    const width = nodeCount(across.axis);
    const cells = range(width * nodeCount(up.axis)).map((i) => ({
      x: i % width,
      y: Math.floor(i / width),
      counts: byClass.map(() => 0),
    }));
    for (const row of rows) {
      const cell = up.place(row) * width + across.place(row);
      if (cell >= 0) cells[cell].counts[y?.[row] ?? 0]++;
    }
    return { ...axes, cells: cells.filter(({ counts }) => sum(counts) > 0) };
  }

  const fair = byClass.map(({ length }) => Math.ceil((POINTS.most * length) / rows.length));
  const least = Math.min(POINTS.ofRareClass, Math.ceil(POINTS.most / byClass.length));
  const drawn = byClass.map((own, k) => sampled(spaced(own, 10 * POINTS.most), Math.max(fair[k], least), 1));
  // In random order, so that no class is always on top.
  const order = shuffled(Int32Array.from(drawn.flatMap((own) => [...own])), 1);
  const points = Array.from(order, (row) => ({
    x: placed(across, row, 'x'),
    y: placed(up, row, 'y'),
    k: y?.[row] ?? 0,
    line: lines[row],
  }));
  return {
    ...axes,
    points: points.filter((point) => Number.isFinite(point.x + point.y)),
    sampled: order.length,
    favoursRare: drawn.some(({ length }, k) => length > fair[k]),
  };
}
