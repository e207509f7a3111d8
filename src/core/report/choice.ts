import { definitionOf, MODEL_NAMES, type ModelName } from '../models/registry';

const rank = (name: ModelName) => definitionOf(name).simplicityRank;

/** Every model, from the simplest. */
export const BY_SIMPLICITY: readonly ModelName[] = MODEL_NAMES.toSorted((a, b) => rank(a) - rank(b));

/** Which model to use. */
export interface Choice {
  /**
   * The simplest model that is within 0.01 of the leader's AUC and that the leader does not clearly beat. Null when the
   * leader is not clearly better than chance, or the figures are training error.
   */
  model: ModelName | null;
  /** The model with the best AUC; the simplest on a tie. */
  leader: ModelName;
  /** False only when a model is suggested and it clearly beats every other. */
  tooCloseToCall: boolean;
  /** Its first sentence is the decision, and the rest gives the reason. */
  message: string;
}
