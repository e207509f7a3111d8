import { spaced } from '../math/vector';
import { byRelevance } from '../prepare/relevance';
import type { Resampling } from './resampling';

/** The features' positions, from the one that alone says most about the class of the final fit's rows. */
export function relevantFirst({ dataset, trained, cache }: Resampling): number[] {
  return cache.of(relevantFirst, () => byRelevance(dataset, spaced(trained, 3000)));
}
