// Accumulated local effects (Apley and Zhu 2020) on the probabilities. Rows are moved only between values near their own,
// so the model is not asked about combinations that the table lacks.
import { sampled } from '../math/random';
import { range, sum } from '../math/vector';
import { definitionOf } from '../models/registry';
import { Fault } from '../problem';
import type { Analysis } from '../report/build/analysis';
import type { Effect, Effects } from '../report/effects';
import { costOf } from '../resample/cost';
import { dependentsOf, type Dependents } from '../resample/dependents';
import type { Move } from '../resample/local-effects';
import { relevantFirst } from '../resample/relevant-first';
import type { ResampledFit, Resampling } from '../resample/resampling';
import { subProgress, type Checkpoint } from '../task-context';
import { quote } from '../text/wording';
import { effectGrid, type EffectGrid } from './effect-grid';
import { readyModel } from './final-fit';

/** In multiplications, so that every computer gives the same answer. This takes a few seconds. */
const EFFORT = 5e9;
const EFFORT_PER_CELL = 100;
const COLUMNS = { fewest: 12, most: 100, compared: 20 };
/** The rows that a column is moved in, and those that its grid is made from. */
const ROWS = { fewest: 300, most: 3000, grid: 10_000 };
const HEAVY = 2e8;

const clamped = (value: number, { fewest, most }: { fewest: number; most: number }) =>
  Math.max(fewest, Math.min(most, Math.floor(value)));

/** How many columns to try, and how many rows to move in each. */
function affordable({ dataset, trained }: Resampling, { setup }: ResampledFit) {
  const { features, rows } = dataset;
  const perRow = 2 * (costOf(dataset, setup.spec).score / rows.length + EFFORT_PER_CELL * features.length);
  const columns = Math.min(
    features.length,
    clamped(EFFORT / (perRow * Math.min(ROWS.fewest, trained.length)), COLUMNS),
  );
  return { columns, perRow, rows: clamped(EFFORT / (perRow * columns), ROWS) };
}

/** Every step gets an equal share of the rows, so that a rare value is measured as well as a common one. */
function movesOf({ points, steps }: EffectGrid, rows: number, seed: number): Move[] {
  return steps.map((step) => ({
    rows: sampled(step.rows, Math.ceil(rows / steps.length), seed),
    from: points[step.from].cell,
    to: points[step.to].cell,
  }));
}

/** Sums the steps' changes, [step][class], and centres them on the rows. `scale` turns the grid's rows into the table's. */
function accumulated(feature: string, grid: EffectGrid, changes: number[][], classes: number, scale: number): Effect {
  const totals = grid.points.map(() => new Array<number>(classes).fill(0));
  grid.steps.forEach(({ from, to }, step) => (totals[to] = totals[from].map((total, k) => total + changes[step][k])));
  const weights = grid.points.map(({ rows }) => rows);
  const average = (values: number[]) => sum(values.map((value, i) => value * weights[i])) / sum(weights);
  const centre = range(classes).map((k) => average(totals.map((total) => total[k])));
  const points = grid.points.map(({ value, rows, stretch }, i) => ({
    value,
    rows: Math.round(rows * scale),
    stretch,
    effects: totals[i].map((total, k) => Math.round(1e6 * (total - centre[k])) / 1e6),
  }));
  return {
    feature,
    strength: average(points.map(({ effects }) => sum(effects.map(Math.abs)) / 2)),
    points,
    density: grid.density?.map((rows) => Math.round(rows * scale)),
    omitted: Math.round(grid.omitted * scale),
  };
}

async function measure(
  resampling: Resampling,
  resampled: ResampledFit,
  dependents: Dependents,
  columns: number[],
  checkpoint: Checkpoint,
): Promise<Effects> {
  const { dataset, trained, pool } = resampling;
  const { features, classes, seed } = dataset;
  const model = await readyModel(resampling, resampled, subProgress(checkpoint, 0, 0.05));
  const budget = affordable(resampling, resampled);
  const rows = sampled(trained, ROWS.grid, seed);
  const compared = relevantFirst(resampling).slice(0, COLUMNS.compared);
  const grids = columns.map((j, i) => {
    checkpoint(0.05 + (0.05 * i) / columns.length);
    const others = compared.filter((other) => other !== j).map((other) => features[other]);
    return effectGrid(features[j], rows, others);
  });
  const moves = grids.map((grid) => movesOf(grid, budget.rows, seed));
  const moved = sum(moves.flat().map((move) => move.rows.length));
  const load = { ...costOf(dataset, resampled.setup.spec).load, heavy: moved * budget.perRow > HEAVY };
  const changes = await pool.run(
    { task: 'localEffects', input: { model, features, dependents, columns, moves }, count: columns.length, ...load },
    subProgress(checkpoint, 0.1, 1),
  );
  const scale = trained.length / rows.length;
  const stepped = definitionOf(resampled.setup.spec.name).movesInSteps;
  return {
    columns: columns
      .map((j, i) => ({ ...accumulated(features[j].name, grids[i], changes[i], classes.length, scale), stepped }))
      .sort((a, b) => b.strength - a.strength),
    sampled: budget.rows < trained.length ? budget.rows : undefined,
    untried: features.length - dependents.formulas.size - columns.length,
    dependent: [...dependents.formulas.keys()],
  };
}

/** The final fit's effects: of one `feature`, or of all that there is time for. */
export async function effectsOf(
  { plan, resampling }: Analysis,
  resampled: ResampledFit,
  feature: string | undefined,
  checkpoint: Checkpoint,
): Promise<Effects> {
  const dependents = dependentsOf(plan);
  if (feature !== undefined) {
    if (dependents.formulas.has(feature))
      throw new Fault(`${quote(feature)} is derived from other features. Its effect is part of theirs.`);
    const column = resampling.dataset.features.findIndex(({ name }) => name === feature);
    if (column < 0) throw new Fault(`${quote(feature)} is not a feature.`);
    return measure(resampling, resampled, dependents, [column], checkpoint);
  }
  return resampled.cache.ofAsync(effectsOf, () => {
    const tried = relevantFirst(resampling)
      .filter((j) => !dependents.formulas.has(plan.features[j].name))
      .slice(0, affordable(resampling, resampled).columns);
    return measure(resampling, resampled, dependents, tried, checkpoint);
  });
}
