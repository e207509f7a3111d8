import type { ModelName } from '../plan/plan';

/** Which model to use: the simplest that the leader does not beat at the 5% level. */
export interface Choice {
  model: ModelName;
  leader: ModelName;
  tooCloseToCall: boolean;
  message: string;
}
