import type { ModelId } from '../models/identity';
import { DEFAULT_MODEL, MODEL_NAMES } from '../models/registry';
import type { Config } from './schema';

export interface ModelList {
  models: ModelId[];
  /** Those of `models` that nobody named. They are run only if they would be quick. */
  optional?: ModelId[];
}

/** What a comparison holds. A first config is given the default `model` unasked, so that one is not taken as named. */
export function comparedModels({ model, models, alwaysRun }: Config): ModelList {
  if (models) return { models };
  const named = model === DEFAULT_MODEL ? alwaysRun : [model, ...alwaysRun];
  return { models: [...MODEL_NAMES], optional: MODEL_NAMES.filter((name) => !named.includes(name)) };
}
