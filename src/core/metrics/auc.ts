import { mean, range, sum } from '../math/vector';
import { classCounts, rowsByFold, type Folds } from '../prepare/row-sets';
import type { Checkpoint } from '../task-context';
import { foldClasses } from './fold-ranks';
import type { Truth } from './metrics';
import { placementsOf, type Placements } from './placements';

/** Only rows that were held out together are compared, since each fold's model has a scale of its own. */
export interface Auc {
  /** With more than two classes, Hand and Till's. */
  value: number;
  /** One value for each fold that holds two classes; their mean is `value`. */
  folds: number[];
  /** Each class against the rest. */
  byClass: (number | null)[];
  /** How many independent rows of each class it rests on. */
  sizes: number[];
  /** When there is one such fold and, unless they are asked for, two classes. */
  placements?: Placements;
}

/** The AUCs of models that rank the rows alike can differ by this much. */
export const AUC_ROUNDING = 1e-12;

/** The pairs in which `high` has the greater value, a tie counting half. Both ascend. */
function wins(high: Float64Array, low: Float64Array): number {
  let total = 0;
  for (let i = 0, below = 0, notAbove = 0; i < high.length; i++) {
    while (below < low.length && low[below] < high[i]) below++;
    notAbove = Math.max(notAbove, below);
    while (notAbove < low.length && low[notAbove] === high[i]) notAbove++;
    total += (below + notAbove) / 2;
  }
  return total;
}

/** Class a's AUC against each other class b that a fold holds, from each class's ascending ranks for a. */
function pairsOf(byClass: Float64Array[], a: number): { b: number; auc: number }[] {
  const own = byClass[a];
  return range(byClass.length)
    .filter((b) => b !== a && own.length > 0 && byClass[b].length > 0)
    .map((b) => ({ b, auc: wins(own, byClass[b]) / (own.length * byClass[b].length) }));
}

/**
 * Each class's rows in these folds. A group whose rows are all of one class, such as a patient's visits, tells no more
 * than one row might, and counts as one.
 */
export function independentSizes(judged: Truth, folds: Int32Array[], group?: Int32Array): number[] {
  const byFold = folds.map((rows) => {
    const sizes = classCounts(judged, rows);
    if (!group) return sizes;
    const members = new Map<number, { k: number; count: number; mixed: boolean }>();
    for (const row of rows) {
      const own = members.get(group[row]);
      if (own) [own.count, own.mixed] = [own.count + 1, own.mixed || own.k !== judged.y[row]];
      else members.set(group[row], { k: judged.y[row], count: 1, mixed: false });
    }
    for (const { k, count, mixed } of members.values()) if (!mixed) sizes[k] -= count - 1;
    return sizes;
  });
  return judged.classes.map((_, k) => sum(byFold.map((sizes) => sizes[k])));
}

/**
 * `aucOf`'s value and no more, for many rankings of the same rows: each fold's classes are found once.
 * It is undefined where no fold holds two classes.
 */
export function aucScorer(judged: Truth, folds: Folds): (ranks: Float64Array) => number | undefined {
  const classes = judged.classes.length;
  const { sorted } = foldClasses(judged, folds);
  return (ranks) => {
    const pairMeans: number[] = [];
    for (const a of judged.positive === null ? range(classes) : [judged.positive]) {
      const byRival = range(classes).map((): number[] => []);
      for (const byClass of sorted(ranks, a)) for (const { b, auc } of pairsOf(byClass, a)) byRival[b].push(auc);
      for (const aucs of byRival) if (aucs.length > 0) pairMeans.push(mean(aucs));
    }
    return pairMeans.length > 0 ? mean(pairMeans) : undefined;
  };
}

/** `placed` asks for a single fold's placements, which take long for many classes. */
export function aucOf(
  judged: Truth,
  folds: Folds,
  ranks: Float64Array,
  checkpoint: Checkpoint,
  placed = judged.positive !== null,
): Auc | undefined {
  const { positive } = judged;
  const classes = judged.classes.length;
  const { sizes, sorted } = foldClasses(judged, folds);
  const isUsable = (fold: number) => sizes[fold].filter((size) => size > 0).length > 1;
  const usable = range(folds.count).filter(isUsable);
  if (usable.length === 0) return undefined;

  const byPair = range(classes * classes).map((): number[] => []);
  const againstRest = range(classes).map((): number[] => []);
  const byFold = usable.map((): { pair: number; auc: number }[] => []);
  for (const a of positive === null ? range(classes) : [positive]) {
    checkpoint(1);
    const ofFold = sorted(ranks, a);
    usable.forEach((fold, u) => {
      const pairs = pairsOf(ofFold[fold], a);
      if (pairs.length === 0) return;
      for (const { b, auc } of pairs) {
        byPair[a * classes + b].push(auc);
        byFold[u].push({ pair: a * classes + b, auc });
      }
      againstRest[a].push(sum(pairs.map(({ b, auc }) => auc * sizes[fold][b])) / (sum(sizes[fold]) - sizes[fold][a]));
    });
  }

  const pairMeans = byPair.map(mean);
  const value = mean(pairMeans.filter((_, pair) => byPair[pair].length > 0));
  // A fold that lacks a class is judged by how its pairs differ from those pairs' means.
  const values = byFold.map((pairs) => value + mean(pairs.map(({ pair, auc }) => auc - pairMeans[pair])));
  const centre = mean(values);
  const { group } = folds;
  const usableRows = () => rowsByFold(folds, judged.rows).filter((_, fold) => isUsable(fold));
  return {
    value,
    folds: values.map((fold) => fold + (value - centre)),
    byClass: againstRest.map((aucs) => (aucs.length ? mean(aucs) : null)),
    sizes: group
      ? independentSizes(judged, usableRows(), group)
      : range(classes).map((k) => sum(usable.map((fold) => sizes[fold][k]))),
    placements:
      placed && usable.length === 1 ? placementsOf(judged, ranks, usableRows()[0], group, checkpoint) : undefined,
  };
}

/** a − b, fold by fold and row by row, for two models scored on the same folds. */
export function aucDifference(a: Auc, b: Auc): Pick<Auc, 'value' | 'folds' | 'placements'> {
  return {
    value: a.value - b.value,
    folds: a.folds.map((value, fold) => value - b.folds[fold]),
    placements: a.placements && {
      ...a.placements,
      values: a.placements.values.map((own, k) => own.map((value, i) => value - b.placements!.values[k][i])),
    },
  };
}
