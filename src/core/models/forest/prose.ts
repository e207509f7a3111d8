// What the forest's R and Python share.
import { comment } from '../../export/source/lines';
import type { FitFacts, ModelArgument } from '../../export/source/model-source';
import type { ForestOptions, ForestSettings } from './definition';

export type ForestFacts = FitFacts<ForestOptions, ForestSettings>;

export const ONE_MORE_TREE = comment("The classes' shares count as one more tree, so that no probability is 0.");

export function forestArguments({ options, tuned }: ForestFacts): ModelArgument[] {
  const chosen = options.trees === 'auto' && 'How many trees Classify CSV grew for a table of this size';
  return [{ name: 'trees', value: tuned.trees, chosen }];
}
