// Every model's definition. The fitting code is listed in fitters.ts, and the R and Python in scripts.ts.
import { bayesDefinition } from './bayes/definition';
import { boostDefinition } from './boost/definition';
import type { ModelDefinition } from './definition';
import type { Diagnostics } from './diagnostics';
import { forestDefinition } from './forest/definition';
import { knnDefinition } from './knn/definition';
import { ldaDefinition } from './lda/definition';
import { logisticDefinition } from './logistic/definition';
import { qdaDefinition } from './qda/definition';
import { treeDefinition } from './tree/definition';

/** In the order that they are listed in. A model's place also gives its colour, so a new one goes last. */
const DEFINITIONS = {
  logistic: logisticDefinition,
  lda: ldaDefinition,
  qda: qdaDefinition,
  knn: knnDefinition,
  bayes: bayesDefinition,
  tree: treeDefinition,
  forest: forestDefinition,
  boost: boostDefinition,
};

type Definitions = typeof DEFINITIONS;
export type ModelName = keyof Definitions;

/** Each model's section of the config. */
export type ModelSections = { [Name in ModelName]: Parameters<Definitions[Name]['resolveOptions']>[0] };
export type ModelOptions = { [Name in ModelName]: ReturnType<Definitions[Name]['resolveOptions']> };
type ModelSummaries = { [Name in ModelName]: Parameters<Definitions[Name]['tables']>[0] };

/** A summary's `kind` is its model's name. */
export type FitSummary = ModelSummaries[ModelName];

/** A model and its options, as plain data. */
export interface ModelSpec<Name extends ModelName = ModelName> {
  name: Name;
  options: ModelOptions[Name];
}

export const MODEL_NAMES = Object.keys(DEFINITIONS) as [ModelName, ...ModelName[]];
export const DEFAULT_MODEL: ModelName = 'logistic';

type DefinitionOf<Name extends ModelName> = ModelDefinition<
  ModelSections[Name],
  ModelOptions[Name],
  ModelSummaries[Name]
>;

export function definitionOf<Name extends ModelName>(name: Name): DefinitionOf<Name> {
  const definitions: { [Each in ModelName]: DefinitionOf<Each> } = DEFINITIONS;
  return definitions[name];
}

/** An object with a value for each model. */
export function byModel<Values extends Record<ModelName, unknown>>(
  valueOf: (name: ModelName) => Values[ModelName],
): Values {
  return Object.fromEntries(MODEL_NAMES.map((name) => [name, valueOf(name)])) as Values;
}

export const MODEL_TITLES = byModel<Record<ModelName, string>>((name) => definitionOf(name).title);

export const diagnosticsOf = (summary: FitSummary): Diagnostics =>
  definitionOf(summary.kind).diagnostics?.(summary) ?? {};
