import { fitterOf } from '../models/fitters';
import type { Plan } from '../plan/plan';
import { Fault } from '../problem';
import type { RowFilter } from '../report/questions';
import type { ThresholdedFit } from '../resample/thresholded-fit';

/** Whether a held-out row is among those asked for. `predict` gives its held-out class. */
export function rowFilter(
  { features, y }: Plan,
  { resampled: { setup } }: ThresholdedFit,
  filter: RowFilter,
  predict: (row: number) => number,
): (row: number) => boolean {
  if (!('leaf' in filter)) return (row) => y[row] === filter.truth && predict(row) === filter.predicted;
  const reaches = fitterOf(setup.spec).reaches?.(setup.finalFit, features, filter.leaf);
  if (!reaches) throw new Fault('This model has no leaves.');
  return reaches;
}
