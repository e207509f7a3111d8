import { costOf } from '../evaluate/cross-validate';
import { importanceOf } from '../evaluate/importance';
import { sampled, shuffled } from '../math/random';
import { spaced } from '../math/vector';
import type { Importance } from '../report/importance';
import type { Pulse } from '../watch';
import type { Analysis } from './analysis';
import { byRelevance } from './relevance';
import type { Run } from './run';

/** Importance scores each row once for each column, so it takes as many rows as this much effort allows. */
const IMPORTANCE = { effort: 1e10, fewestRows: 500, mostRows: 10_000, mostColumns: 100 };
const importances = new WeakMap<Run['outcome'], Importance>();

export async function importance(
  { plan, trial }: Analysis,
  { outcome, settled }: Run,
  pulse: Pulse,
): Promise<Importance> {
  if (importances.has(outcome)) return importances.get(outcome)!;
  const columns = byRelevance(trial.study, spaced(trial.trained, 3000)).slice(0, IMPORTANCE.mostColumns);
  const { score, load } = costOf(trial.study, outcome.setup.recipe);
  const affordable = Math.floor((IMPORTANCE.effort * plan.rows.length) / (score * columns.length));
  const rows = sampled(
    trial.scored,
    Math.min(IMPORTANCE.mostRows, Math.max(IMPORTANCE.fewestRows, affordable)),
    plan.seed,
  );
  // The next seed, since the folds' own shuffle would pair rows by their folds.
  const shuffle = { rows, donors: shuffled(rows, plan.seed + 1), columns };
  const input = { ...outcome.setup, settings: settled.folds, shuffle };
  const folds = await trial.crew.run({ task: 'shuffleColumns', input, count: trial.folds.count, ...load }, pulse);
  const names = columns.map((j) => plan.features[j].name);
  const losses = folds.filter((fold) => fold !== undefined);
  importances.set(outcome, {
    columns: importanceOf(names, losses, rows.length),
    rows: rows.length,
    total: trial.scored.length,
    untried: plan.features.length - columns.length,
  });
  return importances.get(outcome)!;
}
