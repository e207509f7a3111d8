import { range } from '../../math/vector';
import { isContinuous } from '../../prepare/coding';
import { termNames } from '../../prepare/terms';
import type { Note } from '../../problem';
import { listed, shortened } from '../../text/wording';
import type { Likelihood } from './likelihood';
import type { Maximum } from './maximum';

export const AUTO_PENALTY = {
  title: 'Set logistic.penalty to "auto"',
  edits: [{ path: ['logistic', 'penalty'], value: 'auto' }],
};

export const PLAIN_FIT = {
  title: 'Use the plain fit, as R does',
  edits: [{ path: ['logistic', 'penalty'], value: 0 }],
};

export interface Separation {
  /** True when the features as a whole part the classes, and not only some terms some rows. */
  complete: boolean;
  cause: string;
}

/** Why a fit has unbounded terms. */
export function separationOf({ point, unbounded }: Maximum, { terms, features, rows }: Likelihood): Separation {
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
  return { complete, cause: `Some rows' class is certain from ${listed([...new Set(culprits)].map(shortened))}` };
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
