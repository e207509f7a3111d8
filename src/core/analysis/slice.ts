import { scoreShown } from '../evaluate/cross-validate';
import { cholesky, solve } from '../math/cholesky';
import { median } from '../math/quantiles';
import { range, spaced, sum } from '../math/vector';
import { decide } from '../models/scores';
import { remembered } from '../remembered';
import type { Regions } from '../report/questions';
import type { Column } from '../table/column';
import { categoryCoding, learnCodings } from '../terms/coding';
import { momentsOf } from '../terms/moments';
import { termsOf } from '../terms/terms';
import type { Pulse } from '../watch';
import type { Run } from './run';
import type { Trial } from './trial';

/** A flat cut through the space of all features, along one or two of them. */
export interface Slice extends Pick<Regions, 'held' | 'following' | 'agreement'> {
  /** The shown model's probabilities at points of the slice, given as one array of cells for each axis. */
  probabilitiesAt(cells: number[][], pulse: Pulse): Promise<Float64Array>;
}

/** A feature's median or commonest level: as a cell, and as it is shown. */
function typical(column: Column, rows: Int32Array): { cell: number; value: number | string } {
  if (column.type === 'numeric') {
    const cell = median(column.values, rows);
    return { cell, value: cell };
  }
  const { levels, levelOf, commonest } = categoryCoding(column, rows);
  return { cell: levelOf.indexOf(commonest) - 1, value: levels[commonest] };
}

const typicals = new WeakMap<Trial, ReturnType<typeof typical>[]>();

/** The least-squares intercept and slopes of a number feature on number axes. */
function trend({ study, trained }: Trial, axes: number[], feature: number, pulse: Pulse): number[] {
  const sample = { features: [...axes, feature].map((j) => study.features[j]), rows: spaced(trained, 3000) };
  const { mean, scatter } = momentsOf(termsOf(learnCodings(sample.features, sample.rows)), sample, pulse);
  const size = axes.length;
  const ofAxes = Float64Array.from(range(size * size), (at) => scatter[at + Math.floor(at / size)]);
  const slopes = solve(cholesky(ofAxes, size, pulse), scatter.subarray(size * (size + 1)));
  return [mean[size] - sum(slopes.map((slope, a) => slope * mean[a])), ...slopes];
}

/** `trends` has the features that follow the axes. The rest are held. */
function sliceWith(trial: Trial, run: Run, axes: number[], trends: Map<number, number[]>): Slice {
  const { features } = trial.study;
  const fixed = remembered(typicals, trial, () => features.map((column) => typical(column, trial.trained)));
  return {
    held: features.flatMap(({ name }, j) =>
      axes.includes(j) || trends.has(j) ? [] : [{ feature: name, value: fixed[j].value }],
    ),
    following: trends.size,
    async probabilitiesAt(along, pulse) {
      const count = along[0].length;
      const columns = features.map((column, j): Column => {
        const [start, ...slopes] = trends.get(j) ?? [fixed[j].cell];
        const cells = axes.includes(j)
          ? Float64Array.from(along[axes.indexOf(j)])
          : new Float64Array(count).fill(start);
        slopes.forEach((slope, a) => along[a].forEach((value, i) => (cells[i] += slope * value)));
        return column.type === 'numeric' ? { ...column, values: cells } : { ...column, codes: new Int32Array(cells) };
      });
      const sample = { features: columns, rows: Int32Array.from(range(count)) };
      return (await scoreShown(run.outcome.setup, sample, count, trial.crew, pulse)).probabilities;
    },
  };
}

/** The medians stay while they give the model's own class to this share of the rows, or to nearly as many as following. */
const FAITHFUL = 0.85;
const CLEARLY_BETTER = 0.05;

/**
 * Holds the other features at their medians or commonest levels. Where numbers move together, as a radius and an area
 * do, that slice lies far from all rows and can be one colour throughout; then the other numbers follow the axes.
 */
export async function sliceOf(trial: Trial, run: Run, axes: number[], pulse: Pulse): Promise<Slice> {
  const { features, classes } = trial.study;
  const level = sliceWith(trial, run, axes, new Map());
  const others = range(features.length).filter((j) => !axes.includes(j) && features[j].type === 'numeric');
  const values = axes.map((j) => features[j]).flatMap((column) => (column.type === 'numeric' ? [column.values] : []));
  if (level.held.length === 0 || values.length < axes.length) return level;

  const rows = spaced(trial.scored, 400).filter((row) => values.every((cells) => !Number.isNaN(cells[row])));
  const along = values.map((cells) => Array.from(rows, (row) => cells[row]));
  const likeliest = (probabilities: Float64Array, at: number) => decide(probabilities, at, classes.length, null, 0);
  const judged = async (slice: Slice) => {
    const probabilities = await slice.probabilitiesAt(along, pulse);
    const agreeing = rows.filter(
      (row, i) => likeliest(probabilities, i) === likeliest(run.outcome.heldOut.probabilities, row),
    );
    return { ...slice, agreement: agreeing.length / (rows.length || 1) };
  };
  const atMedians = await judged(level);
  if (atMedians.agreement >= FAITHFUL || others.length === 0) return atMedians;
  const following = await judged(
    sliceWith(trial, run, axes, new Map(others.map((j) => [j, trend(trial, axes, j, pulse)]))),
  );
  return following.agreement > atMedians.agreement + CLEARLY_BETTER ? following : atMedians;
}
