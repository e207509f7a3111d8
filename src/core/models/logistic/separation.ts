import { range } from '../../math/vector';
import {
  codesOf,
  isContinuous,
  levelFor,
  valuesOf,
  type CategoryCoding,
  type NumberCoding,
} from '../../prepare/coding';
import { placesByFeature, termNames } from '../../prepare/terms';
import type { Note } from '../../problem';
import { listed, shortened } from '../../text/wording';
import { optionFix } from '../option-fix';
import type { Likelihood } from './likelihood';
import type { Maximum } from './maximum';

export const AUTO_PENALTY = optionFix('logistic', 'penalty', 'auto');
export const PLAIN_FIT = { ...optionFix('logistic', 'penalty', 0), title: 'Use the plain fit, as R does' };

interface Separation {
  /** True when the features as a whole part the classes, and not only some terms some rows. */
  complete: boolean;
  cause: string;
}

function causeFrom(culprits: string[], { outcomes }: Likelihood): string {
  const names = listed([...new Set(culprits)].map(shortened));
  return outcomes.length === 1
    ? `Some rows' class is certain from ${names}`
    : `A class is ruled out for some rows by ${names}`;
}

/** Why a fit has unbounded terms. */
export function separationOf({ point, unbounded }: Maximum, data: Likelihood): Separation {
  const { terms, features, rows } = data;
  const { codings, list } = terms;
  const places = new Set(unbounded.map((at) => (at % (list.length + 1)) - 1));
  const running = range(list.length).filter((j) => places.has(j));
  // A few rows may tie on the boundary.
  const onBoundary =
    running.length === list.length && list.some(({ feature }) => isContinuous(features[feature], rows));
  const complete = point.separated || onBoundary;
  if (complete) return { complete, cause: 'The features separate the classes' };

  // When a category's reference level has one class, the intercept runs off one way and all its indicators the other.
  const names = termNames(terms);
  const culprits = running.map((j) => {
    const { feature } = list[j];
    const coding = codings[feature];
    const whole = places.has(-1) && list.every((term, other) => term.feature !== feature || places.has(other));
    return whole && coding.type === 'categorical' ? `${coding.name}=${coding.levels[0]}` : names[j];
  });
  return { complete, cause: causeFrom(culprits, data) };
}

/** The levels that some class never has. */
function levelsLacked({ features, rows, y, outcomes }: Likelihood, feature: number, coding: CategoryCoding) {
  const classes = outcomes.length + 1;
  const codes = codesOf(features[feature]);
  const met = new Uint8Array(coding.levels.length * classes);
  for (let i = 0; i < rows.length; i++) met[levelFor(coding, codes[rows[i]]) * classes + y[rows[i]]] = 1;
  return coding.levels.filter((_, level) => met.subarray(level * classes, (level + 1) * classes).includes(0));
}

/** Whether all of some class's rows have the column's least value, or all its greatest. */
function holdsClassAtEnd({ features, rows, y, outcomes }: Likelihood, feature: number, { fill }: NumberCoding) {
  const values = valuesOf(features[feature]);
  const lows = new Float64Array(outcomes.length + 1).fill(Infinity);
  const highs = new Float64Array(outcomes.length + 1).fill(-Infinity);
  for (let i = 0; i < rows.length; i++) {
    const cell = values[rows[i]];
    const value = cell === cell ? cell : fill;
    const k = y[rows[i]];
    if (value < lows[k]) lows[k] = value;
    if (value > highs[k]) highs[k] = value;
  }
  return highs.includes(Math.min(...lows)) || lows.includes(Math.max(...highs));
}

/**
 * The cause of a separation that shows without a fit: a level or a number that rules out a class, so that the
 * likelihood rises for ever along that one term.
 */
export function separationByOneTerm(data: Likelihood): string | undefined {
  const culprits = placesByFeature(data.terms).flatMap(({ feature, coding }) => {
    if (coding.type === 'numeric') return holdsClassAtEnd(data, feature, coding) ? [coding.name] : [];
    return levelsLacked(data, feature, coding).map((level) => `${coding.name}=${level}`);
  });
  return culprits.length ? causeFrom(culprits, data) : undefined;
}

/** For a plain fit that is kept all the same. */
export function unboundedRemark({ complete, cause }: Separation): Note {
  if (complete) {
    const message = `${cause}, so the plain logistic estimates are unbounded and mean little`;
    return { code: 'separation', severity: 'warning', message, fixes: [AUTO_PENALTY] };
  }
  const message = `${cause}, so some logistic estimates are unbounded; the others stand`;
  return { code: 'separation', severity: 'info', message };
}
