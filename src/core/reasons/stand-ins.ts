// Which columns stand in for each other. A model can move weight among such columns at almost no cost, so only the sum
// of their contributions means anything.
import { symmetricRows } from '../math/cholesky';
import { argMax, range, spaced } from '../math/vector';
import { learnCodings } from '../prepare/coding';
import { momentsOf } from '../prepare/moments';
import { byRelevance } from '../prepare/relevance';
import type { ClassColumn } from '../prepare/row-sets';
import { mostTerms, type Rows, type Term } from '../prepare/terms';
import type { Checkpoint } from '../task-context';
import { Regression } from './regression';

/** Others stand in for a column when they leave at most this share of its variance: an inflation factor of 5. */
const MOST_LEFT = 0.2;
/** With this share left, a column needs no further stand-in. */
const NOTHING_LEFT = 0.01;
/** A further stand-in must explain this share of what is left. */
const LEAST_GAIN = 0.05;
/** A level that this share of the rows has, and this share lacks, is also judged by itself. */
const COMMON_LEVEL = 0.1;
const SEARCHED = { rows: 5000, terms: 300, rowsPerTerm: 3, standIns: 20 };

/** The columns searched: all, or those that say most about the class, as many as the rows can judge. */
function searchedColumns(dataset: ClassColumn & Rows): number[] {
  const { features, rows } = dataset;
  let room = Math.min(SEARCHED.terms, rows.length / SEARCHED.rowsPerTerm);
  if (mostTerms(features) <= room) return range(features.length);
  const fitting = byRelevance(dataset, rows).filter((feature) => {
    const terms = room >= 1 ? mostTerms([features[feature]]) : Infinity;
    if (terms > room) return false;
    room -= terms;
    return true;
  });
  return fitting.sort((a, b) => a - b);
}

/** The scatter of some columns, and each one's terms in it. A category has a term for every level, so that none is special. */
function scatterOf(sample: Rows, checkpoint: Checkpoint): { scatter: number[][]; terms: number[][] } {
  const codings = learnCodings(sample.features, sample.rows);
  const list = codings.flatMap((coding, feature): Term[] =>
    coding.type === 'numeric' ? [{ feature, level: -1 }] : coding.levels.map((_, level) => ({ feature, level })),
  );
  const scatter = symmetricRows(momentsOf({ codings, list }, sample, checkpoint).scatter, list.length);
  const terms = codings.map((): number[] => []);
  list.forEach(({ feature }, t) => scatter[t][t] > 0 && scatter[t][t] < Infinity && terms[feature].push(t));
  return { scatter, terms };
}

interface Determined {
  column: number;
  /** The share of its variance that its stand-ins leave. */
  left: number;
  /** The fewest that leave at most twice what all the others do, the best first. */
  standIns: number[];
  /** Those that would do by themselves. */
  twins: number[];
}

/** Forward selection of the columns that explain `target`, some of a column's terms. Shares follow adjusted R². */
function determined(
  column: number,
  target: number[],
  scatter: number[][],
  terms: number[][],
  rows: number,
): Determined {
  const regression = new Regression(scatter, target);
  const others = range(terms.length).filter((other) => other !== column && terms[other].length > 0);
  const steps: { standIn: number; left: number }[] = [];
  let [left, twins] = [1, [] as number[]];
  while (target.length > 0 && others.length > 0 && left > NOTHING_LEFT && steps.length < SEARCHED.standIns) {
    const free = rows - 1 - regression.terms;
    const lefts = others.map(
      (other) => (regression.leftWith(terms[other]) * (rows - 1)) / (free - Math.max(1, terms[other].length - 1)),
    );
    // The best of many unrelated columns explains about this much by luck.
    const luck = (2 * Math.log(terms.length) + 4) / free;
    const best = argMax(lefts.map((share) => -share));
    if (!(lefts[best] < left * (1 - Math.max(LEAST_GAIN, luck)))) break;
    if (steps.length === 0) twins = others.filter((_, i) => lefts[i] <= MOST_LEFT);
    left = lefts[best];
    const [standIn] = others.splice(best, 1);
    regression.add(terms[standIn]);
    steps.push({ standIn, left });
  }
  const enough = steps.findIndex((step) => step.left <= Math.max(NOTHING_LEFT, 2 * left));
  const standIns = steps.slice(0, enough + 1).map(({ standIn }) => standIn);
  return { column, left: Math.max(NOTHING_LEFT, steps[enough]?.left ?? 1), standIns, twins };
}

/**
 * Pairs of positions among the features that belong in one reason. From the best determined, a column that is in no
 * pair yet joins its best stand-in, and those of the others that are in no pair either. So a column that two groups
 * determine together joins one of them, and does not merge them. A column always joins one that determines it alone.
 */
export function standInPairs(dataset: ClassColumn & Rows, checkpoint: Checkpoint): [number, number][] {
  const rows = spaced(dataset.rows, SEARCHED.rows);
  const searched = searchedColumns({ ...dataset, rows });
  if (searched.length < 2) return [];
  const { scatter, terms } = scatterOf({ features: searched.map((j) => dataset.features[j]), rows }, checkpoint);
  const isCommon = (t: number) => scatter[t][t] >= rows.length * COMMON_LEVEL * (1 - COMMON_LEVEL);
  const found = terms.flatMap((own, column) => {
    checkpoint(column / terms.length);
    const levels = own.length > 2 ? own.filter(isCommon).map((t) => [t]) : [];
    return [own, ...levels].map((target) => determined(column, target, scatter, terms, rows.length));
  });
  const paired = new Set<number>();
  return found
    .filter(({ left }) => left <= MOST_LEFT)
    .sort((a, b) => a.left - b.left || b.standIns.length - a.standIns.length)
    .flatMap(({ column, standIns, twins }) => {
      const joined = paired.has(column) ? [] : standIns.filter((standIn, i) => i === 0 || !paired.has(standIn));
      for (const member of [column, ...joined]) paired.add(member);
      return [...joined, ...twins].map((other): [number, number] => [searched[column], searched[other]]);
    });
}
