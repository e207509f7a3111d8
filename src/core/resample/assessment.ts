// What is worked out from a model's fits and scores. The parts are the runs of one batch, so that threads share them.
import { aucOf } from '../metrics/auc';
import { pooledResults, scoredRows, type HeldOut } from '../metrics/score-metrics';
import { sweepOf, type Scored } from '../metrics/sweep';
import { fitterOf } from '../models/fitters';
import type { Checkpoint } from '../task-context';
import { trainingOn } from './dataset';
import type { FittedSetup } from './setup';

export interface Assessed extends FittedSetup {
  heldOut: HeldOut;
  /** Where there is a separate run for ranking. */
  ranked?: HeldOut;
  /** The final fit on its own training rows. */
  trained: Scored;
}

/** The longest come first. */
export const ASSESSMENT = [
  ({ dataset, heldOut, ranked }: Assessed, checkpoint: Checkpoint) =>
    pooledResults(dataset, heldOut, ranked, checkpoint),

  ({ dataset, spec, finalFit, trained }: Assessed, checkpoint: Checkpoint) =>
    fitterOf(spec).describe(finalFit, trainingOn(dataset, trained.rows), spec.options, checkpoint),

  ({ dataset, heldOut, ranked = heldOut }: Assessed, checkpoint: Checkpoint) =>
    aucOf(dataset, ranked.folds, ranked.scores.ranks, checkpoint),

  ({ dataset, heldOut: { scores, folds }, trained }: Assessed) =>
    sweepOf(dataset, { probabilities: scores.probabilities, rows: scoredRows(dataset, folds) }, trained),
] as const;

type Outputs<Parts> = {
  [Part in keyof Parts]: Parts[Part] extends (...input: never[]) => infer Output ? Output : never;
};

/** Each part's output, in their order. */
export type Assessment = Outputs<typeof ASSESSMENT>;
