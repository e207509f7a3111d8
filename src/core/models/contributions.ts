import type { Coding } from '../prepare/coding';
import type { Rows } from '../prepare/terms';
import type { Checkpoint } from '../task-context';

/** Each class's score as a base plus one contribution from each of the model's columns. */
export interface Contributions {
  /** Whether the scores are the probabilities themselves, or their logarithms up to a constant for each row. */
  scale: 'probability' | 'log-odds';
  /** By class. */
  base: number[];
  /** [(column * rows + row) * classes + class]. The codings go with these rows' columns. */
  of(codings: Coding[], sample: Rows, checkpoint: Checkpoint): Float64Array;
}
