import { neededFor, type Derivation } from '../formula/derivation';
import { referencesIn } from '../formula/formula';
import { range, spaced } from '../math/vector';
import { fitterOf } from '../models/fitters';
import { definitionOf } from '../models/registry';
import { modelRows, type ProbabilityModel } from '../predict/fitted-model';
import type { ReasonBasis } from '../predict/reason-basis';
import type { Expansion } from '../prepare/expansion';
import { marginalMoments } from '../prepare/moments';
import type { ClassColumn } from '../prepare/row-sets';
import type { Rows } from '../prepare/terms';
import type { Checkpoint } from '../task-context';
import { learnLeaning } from './leaning';
import { standInPairs } from './stand-ins';

const LEANING_ROWS = 50_000;

/** For each of an expansion's terms, the positions of the source columns that it reads. */
export function termSources({ variables, terms }: Expansion, positions: Map<string, number>): number[][] {
  const sources = variables.map(({ formula }) =>
    referencesIn(formula).flatMap(({ name }) => positions.get(name) ?? []),
  );
  return terms.map((term) => term.flatMap((v) => sources[v]));
}

/** Each feature that is derived from other features, followed by those. */
function derivedFrom(derivation: Derivation, positions: Map<string, number>): number[][] {
  return derivation.columns.flatMap(({ name }) => {
    if (!positions.has(name)) return [];
    const { sources, columns } = neededFor(derivation, [name]);
    const behind = [...sources, ...columns].flatMap((one) =>
      one.name === name ? [] : (positions.get(one.name) ?? []),
    );
    return behind.length > 0 ? [[positions.get(name)!, ...behind]] : [];
  });
}

/** The sets of two or more that these links join, each ascending. */
function linkedSets(links: number[][]): number[][] {
  const setOf = new Map<number, number[]>();
  for (const link of links) {
    const sets = [...new Set(link.map((member) => setOf.get(member)))];
    if (sets.length === 1 && sets[0]) continue;
    const joined = [...new Set([...link, ...sets.flatMap((set) => set ?? [])])];
    for (const member of joined) setOf.set(member, joined);
  }
  const sets = [...new Set(setOf.values())].filter(({ length }) => length > 1);
  return sets.map((set) => set.sort((a, b) => a - b)).sort((a, b) => a[0] - b[0]);
}

function termMeansOf(model: ProbabilityModel, training: Rows, checkpoint: Checkpoint): number[] {
  const list = fitterOf(model).centredTerms?.(model.parameters);
  if (!list) return [];
  const { codings, sample } = modelRows(model, training);
  return Array.from(marginalMoments({ codings, list }, sample, checkpoint).mean);
}

/** What a model's reasons need of its training rows. Undefined for a kind of model that gives none. */
export function learnBasisOfReasons(
  model: ProbabilityModel,
  training: ClassColumn & Rows & { derivation: Derivation },
  checkpoint: Checkpoint,
): ReasonBasis | undefined {
  if (definitionOf(model.name).lacksReasons) return undefined;
  const { features, rows, derivation } = training;
  const positions = new Map(range(features.length).map((j) => [features[j].name, j]));
  const derived = derivedFrom(derivation, positions);
  const crossed = model.expansion ? termSources(model.expansion, positions) : [];
  const dependent = new Set(derived.map(([feature]) => feature));
  const sample = spaced(rows, LEANING_ROWS);
  const groups = linkedSets([...derived, ...crossed, ...standInPairs(training, checkpoint)]).map((group) =>
    group.map((feature) => ({
      feature,
      leaning: dependent.has(feature) ? undefined : learnLeaning(training, features[feature], sample),
    })),
  );
  return { groups, termMeans: termMeansOf(model, training, checkpoint) };
}
