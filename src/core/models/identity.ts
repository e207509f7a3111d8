// A model's identity in an analysis, as against its kind. A plain model goes by its kind's name, and a variant by a name
// of its own, which no kind has.
import { definitionOf, MODEL_NAMES, MODEL_TITLES, type ModelName } from './registry';

/** A `ModelName`, or a variant's name. The latter is a user's text. */
export type ModelId = string;

export interface ModelIdentity {
  name: ModelId;
  /** Its kind. */
  model: ModelName;
  /** A variant's place among the charts' colours. A plain model's is its place in the registry. */
  colorIndex?: number;
}

export const isModelName = (id: unknown): id is ModelName => MODEL_NAMES.some((name) => name === id);

export const titleOf = (id: ModelId) => (isModelName(id) ? MODEL_TITLES[id] : id);

export const nameInSentence = (id: ModelId) => (isModelName(id) && definitionOf(id).nameInSentence) || titleOf(id);

/** `variants` holds every id that is no kind's. */
export function identityOf(id: ModelId, variants: readonly ModelIdentity[]): ModelIdentity {
  if (isModelName(id)) return { name: id, model: id };
  const { model, colorIndex } = variants.find(({ name }) => name === id)!;
  return { name: id, model, colorIndex };
}

/** Names that differ only in case or spacing are one name. */
export const idKey = (name: string) => name.normalize().toLowerCase().replace(/\s/g, '');
