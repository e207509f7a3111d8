import { AUC_ROUNDING, aucDifference, aucOf, type Auc } from '../core/metrics/auc';
import { spreadMargin } from '../core/metrics/auc-interval';
import { isModelName, titleOf, type ModelId } from '../core/models/identity';
import { remembered } from '../core/remembered';
import type { Analysis } from '../core/report/build/analysis';
import {
  changesText,
  modelChanges,
  recipeChanges,
  recipeOf,
  type Recipe,
  type TitledSpec,
} from '../core/report/build/recipe';
import type { Change, Trial, Unlike } from '../core/report/trial';
import { fittedModels } from '../core/report/verdict';
import type { ResampledFit, Resampling } from '../core/resample/resampling';
import type { Table } from '../core/table/table';
import { rowKeys, textKey } from './hashes';
import type { Files } from './ports/platform';
import type { ReadFile } from './ports/sources';

/** All that is kept of a model's fit: its AUC by fold or, on one split, by row. */
interface Tried extends TitledSpec {
  key: string;
  auc?: Auc;
}

/** The fits of one recipe on one set of folds. */
interface Step {
  /** Stand for the tables, which an earlier step must not keep in memory. */
  tables: symbol[];
  foldsKey: string;
  inSample: boolean;
  recipe: Recipe;
  /** The config's `model`. */
  shown: ModelId;
  models: Map<ModelId, Tried>;
}

const tableMarks = new WeakMap<Table, symbol>();

/** With more than two classes, DeLong's placements take about 100 ms for this many scores. */
const MOST_PLACED = 300_000;

function pairableAuc({ dataset, folds, rankedFolds, scored }: Resampling, fit: ResampledFit): Auc | undefined {
  const { auc } = fit.results;
  const lacksSpread = auc?.folds.length === 1 && !auc.placements && folds === rankedFolds && !folds.inSample;
  if (!lacksSpread || scored.length * dataset.classes.length > MOST_PLACED) return auc;
  return fit.cache.of(pairableAuc, () => aucOf(dataset, folds, fit.heldOut.ranks, () => {}, true));
}

function unlike(before: Step, after: Step): Unlike | undefined {
  if (before.recipe.response !== after.recipe.response) return 'response';
  if (before.tables[0] !== after.tables[0]) return 'table';
  if (after.inSample) return 'training';
  if (before.inSample || before.foldsKey !== after.foldsKey) return 'rows';
  return before.tables[1] === after.tables[1] ? undefined : 'table';
}

function effectOf(before: Auc | undefined, after: Auc | undefined): Change['effect'] {
  if (!before || !after) return 'no AUC';
  const paired = aucDifference(after, before);
  const [difference, margin] = [paired.value, spreadMargin(paired)].map((value) =>
    Math.abs(value) > AUC_ROUNDING ? value : 0,
  );
  return { difference, interval: margin ? [difference - margin, difference + margin] : undefined };
}

/** The config's model is set against the one that it replaced, and any other against itself. */
function changeOf(before: Step, after: Step, name: ModelId): Change | undefined {
  const now = after.models.get(name)!;
  const then = (name === after.shown && before.models.get(before.shown)) || before.models.get(name);
  if (!then) return undefined;
  const why = unlike(before, after);
  const phrases = [...modelChanges(then, now), ...recipeChanges(before.recipe, after.recipe)];
  if (why === 'table') phrases.unshift('after a change to the table');
  if (why === 'rows' && phrases.length === 0) phrases.push('with other settings');
  return phrases.length > 0 ? { what: changesText(phrases), effect: why ?? effectOf(then.auc, now.auc) } : undefined;
}

/** Whether `next` only fits more models of the same step, or the same ones at another threshold. */
function continues(step: Step, next: Step): boolean {
  const agree = (a?: Tried, b?: Tried) => !a || !b || a.key === b.key;
  return (
    step.foldsKey === next.foldsKey &&
    next.tables.every((table, i) => table === step.tables[i]) &&
    JSON.stringify(step.recipe) === JSON.stringify(next.recipe) &&
    agree(step.models.get(step.shown), next.models.get(next.shown)) &&
    [...next.models].every(([name, tried]) => agree(step.models.get(name), tried))
  );
}

/** One session's last two steps. */
export class Trials {
  private before?: Step;
  private last?: Step;

  constructor(private readonly files: Files) {}

  /** Takes in a finished analysis. One in which no model fitted is passed over. */
  async add(analysis: Analysis, read: ReadFile[], shown: ModelId): Promise<Trial | undefined> {
    const { plan, report, resampling } = analysis;
    const fitted = fittedModels(report);
    if (fitted.length === 0) return undefined;
    const recipe = recipeOf(plan, report);
    const keys = await rowKeys(this.files, resampling);
    // The validation and the filter matter only through the rows that they choose.
    const recipeKey = await textKey(this.files, JSON.stringify({ ...recipe, validation: null, filter: null }));
    const models = new Map<ModelId, Tried>();
    for (const { name } of fitted) {
      const { resampled } = analysis.thresholded(name);
      const { spec } = resampled.setup;
      const key = await textKey(this.files, recipeKey + JSON.stringify(spec));
      models.set(name, { ...spec, title: titleOf(name), key, auc: pairableAuc(resampling, resampled) });
    }

    const tables = read.map(({ table }) => remembered(tableMarks, table, Symbol));
    const next = {
      tables,
      foldsKey: keys.foldsKey,
      inSample: resampling.folds.inSample === true,
      recipe,
      shown,
      models,
    };
    if (this.last && continues(this.last, next)) {
      const isListed = (name: ModelId) => isModelName(name) || plan.variants.some((one) => one.name === name);
      next.models = new Map([...[...this.last.models].filter(([name]) => isListed(name)), ...models]);
    } else this.before = this.last;
    this.last = next;
    const { before } = this;
    return {
      ...keys,
      models: [...models].map(([name, { key }]) => ({ name, key, change: before && changeOf(before, next, name) })),
    };
  }
}
