import type { ModelId, ModelIdentity } from '../models/identity';
import { definitionOf } from '../models/registry';

/** The lower, the simpler. Variants of one model are equally simple. */
export const simplicityOf = ({ model }: ModelIdentity) => definitionOf(model).simplicityRank;

/** An adjusted p below this is a clear difference. */
export const TEST_LEVEL = 0.05;

/** Which model to use. */
export interface Choice {
  /**
   * The simplest model that is within 0.01 of the leader's AUC and that the leader does not clearly beat. Null when the
   * leader is not clearly better than chance, or the figures are training error.
   */
  model: ModelId | null;
  /** The model with the best AUC; the simplest on a tie, and then the first listed. */
  leader: ModelId;
  /** False only when a model is suggested and it clearly beats every other. */
  tooCloseToCall: boolean;
  /**
   * The leader against each other model, from the nearest. `difference` is the leader's figure less the other's, and
   * `pAdjusted` is Holm's over these tests alone. Below 0.05, with the leader ahead, it clearly beats that model.
   */
  tests: { model: ModelId; difference: number; p: number; pAdjusted: number }[];
  /** Its first sentence is the decision, and the rest gives the reason. */
  message: string;
}
