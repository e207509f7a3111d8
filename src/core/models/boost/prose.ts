// What boosting's R and Python share.
import type { FitFacts, ModelArgument, TableFacts } from '../../export/source/model-source';
import { LEAF_PENALTY, ROW_SHARE, type BoostOptions, type BoostTuning } from './definition';

export type BoostFacts = FitFacts<BoostOptions, BoostTuning>;

export const LIGHTGBM_DIFFERS =
  'LightGBM draws other rows, features and cuts, and with more than two classes it grows a tree for each.';

export function boostArguments({ options, tuned }: BoostFacts): ModelArgument[] {
  const isSearched = options.trees === 'auto';
  return [
    {
      name: 'trees',
      value: tuned.trees,
      chosen: isSearched && 'How many trees Classify CSV chose by held-out log loss',
    },
    {
      name: 'rate',
      value: tuned.learningRate,
      chosen: isSearched && options.learningRate === 'auto' && 'The learning rate that goes with them',
    },
  ];
}

/** LightGBM's nearest settings, which both of its packages name alike. */
export function lightgbmSettings({ numbers, categories }: TableFacts, { options }: BoostFacts): [string, number][] {
  const features = numbers.length + categories.length;
  return [
    ['num_leaves', options.leaves],
    ['lambda_l2', LEAF_PENALTY],
    ['min_data_in_leaf', 1],
    ['min_data_per_group', 5],
    ['feature_fraction', Number(Math.min(1, 2 / Math.sqrt(features)).toPrecision(2))],
    ['bagging_fraction', ROW_SHARE],
    ['bagging_freq', 1],
    ['num_threads', 1],
    ['seed', 1],
    ['verbosity', -1],
  ];
}
