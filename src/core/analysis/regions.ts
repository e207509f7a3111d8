import { filledCells } from '../math/quantiles';
import { quantile, range, spaced } from '../math/vector';
import { covariancesOf } from '../models/gaussian/covariance';
import type { GaussianFit } from '../models/gaussian/gaussian';
import { remembered } from '../remembered';
import type { Axis, Question, Regions } from '../report/questions';
import type { Column } from '../table/column';
import { categoryCoding, levelFor } from '../terms/coding';
import { narrowed } from '../terms/moments';
import type { Pulse } from '../watch';
import type { Analysis } from './analysis';
import { bestAxes } from './best-axes';
import { drawnRows, histogramOf, pointsOf } from './held-out-rows';
import type { Run } from './run';
import { sliceOf } from './slice';
import type { Trial } from './trial';

const MOST_LOG_ODDS = 40;

/** An axis, the cell that stands at each of its nodes, and where a row lies on it. */
interface Scale {
  axis: Axis;
  nodes: number[];
  place(row: number): number;
}

/** The values' range with a margin, less any far tail, which would squeeze the rest into a corner. */
export function extent(values: Float64Array): { min: number; max: number } {
  const sorted = values.length ? values.toSorted() : Float64Array.of(0);
  const [low, high] = [quantile(sorted, 0.02), quantile(sorted, 0.98)];
  const reach = high - low || Infinity;
  const [min, max] = [Math.max(sorted[0], low - reach), Math.min(sorted.at(-1)!, high + reach)];
  const margin = 0.04 * (max - min) || Math.abs(min) / 10 || 1;
  return { min: min - margin, max: max + margin };
}

function scaleOf(column: Column, { scored, trained }: Trial, steps: number): Scale {
  const feature = column.name;
  if (column.type === 'numeric') {
    const { values } = column;
    const { min, max } = extent(filledCells(values, spaced(scored.length < 30 ? trained : scored, 20_000)));
    return {
      axis: { feature, type: 'numeric', min, max, steps },
      nodes: range(steps).map((i) => min + (i * (max - min)) / (steps - 1)),
      place: (row) => (values[row] >= min && values[row] <= max ? values[row] : NaN),
    };
  }
  const coding = categoryCoding(column, trained);
  return {
    axis: { feature, type: 'categorical', levels: coding.levels },
    nodes: coding.levels.map((_, level) => coding.levelOf.indexOf(level) - 1),
    place: (row) => levelFor(coding, column.codes[row]),
  };
}

const defaultAxes = new WeakMap<Trial, number[]>();

/** Axes that were chosen before the features changed give way to the default ones. */
function axesFor(trial: Trial, { x, y }: Question<'regions'>): number[] {
  const names = trial.study.features.map(({ name }) => name);
  const asked = [x, y].filter((name) => name !== undefined).map((name) => names.indexOf(name));
  if (x !== undefined && !asked.includes(-1)) return [...new Set(asked)];
  return remembered(defaultAxes, trial, () => bestAxes(trial.study, spaced(trial.trained, 3000)));
}

function densitiesOf({ outcome: { setup } }: Run, axes: number[]): Regions['densities'] {
  if (setup.recipe.name !== 'lda' && setup.recipe.name !== 'qda') return undefined;
  const { selection, estimator } = setup.shown as GaussianFit;
  const places = axes.map((j) => selection.terms.list.findIndex(({ feature, level }) => feature === j && level < 0));
  if (places.length < 2 || places.includes(-1) || selection.byClass.length < setup.study.classes.length)
    return undefined;
  const kept = places.toSorted((a, b) => a - b);
  const [x, y] = places.map((place) => kept.indexOf(place));
  const byClass = selection.byClass.map((moments) => narrowed(moments, kept));
  const matrices = covariancesOf(byClass, {
    ...estimator,
    variances: Float64Array.from(kept, (j) => estimator.variances[j]),
  });
  return byClass.map(({ mean }, k) => {
    const matrix = matrices[k] ?? matrices[0];
    return { mean: [mean[x], mean[y]], covariance: [matrix[3 * x], matrix[2], matrix[3 * y]] };
  });
}

export async function regionsOf(
  { plan, trial }: Analysis,
  run: Run,
  ask: Question<'regions'>,
  pulse: Pulse,
): Promise<Regions> {
  const { features, classes } = plan;
  const axes = axesFor(trial, ask);
  const steps = axes.length === 1 ? 200 : classes.length > 10 ? 48 : 72;
  const scales = axes.map((j) => scaleOf(features[j], trial, steps));
  const [x, y] = [scales[0], scales.at(1)];

  const nodes = range(x.nodes.length * (y?.nodes.length ?? 1));
  const slice = await sliceOf(trial, run, axes, pulse);
  const across = nodes.map((node) => x.nodes[node % x.nodes.length]);
  const up = y ? [nodes.map((node) => y.nodes[Math.floor(node / x.nodes.length)])] : [];
  const probabilities = await slice.probabilitiesAt([across, ...up], pulse);
  const logOdds = classes.map((_, k) =>
    nodes.map((node) => {
      const first = node * classes.length;
      let rest = 0;
      for (let other = 0; other < classes.length; other++) if (other !== k) rest += probabilities[first + other];
      const odds = Math.log(probabilities[first + k] / rest);
      return Math.round(1e4 * Math.max(-MOST_LOG_ODDS, Math.min(MOST_LOG_ODDS, odds))) / 1e4;
    }),
  );

  const column = features[axes[0]];
  const alone = !y && x.axis.type === 'numeric' && column.type === 'numeric' && { ...x.axis, values: column.values };
  return {
    x: x.axis,
    y: y?.axis,
    held: slice.held,
    following: slice.following,
    agreement: slice.agreement,
    logOdds,
    points: pointsOf(plan, run, drawnRows(plan, run), (row) => [x.place(row), y?.place(row) ?? 0]),
    histogram: alone
      ? histogramOf(
          plan,
          run,
          Float64Array.from(trial.scored, (row) => alone.values[row]),
          alone.min,
          alone.max,
        )
      : undefined,
    densities: densitiesOf(run, axes),
  };
}
