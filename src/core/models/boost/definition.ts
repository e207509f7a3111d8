import { brief } from '../../text/format';
import { countText } from '../../text/wording';
import { figureCell, figureColumns, text } from '../../text/plain-table';
import type { ModelDefinition } from '../definition';

export interface BoostOptions {
  trees: number | 'auto';
  learningRate: number | 'auto';
  leaves: number;
}

export type BoostTuning = { trees: number; learningRate: number };

interface BoostSummary extends BoostTuning {
  kind: 'boost';
  /** True when the number of trees follows from held-out loss. */
  tuned: boolean;
  leaves: number;
  featuresTried: number;
}

/** Each tree sees this share of the rows. */
export const ROW_SHARE = 0.8;
/** The L2 penalty on a leaf's values. */
export const LEAF_PENALTY = 3;

const MOST_TREES = 10_000;
const MOST_LEAVES = 256;

export const boostDefinition: ModelDefinition<BoostOptions, BoostOptions, BoostSummary> = {
  title: 'Boosting',
  nameInSentence: 'boosting',
  phrases: { description: 'gradient boosting', detail: 'Small trees that mend each other, often the most accurate' },
  simplicityRank: 8,
  usesOrderOnly: true,
  takesMissing: true,
  optionsSchema({ section, orAuto, wholeFrom, between }) {
    const trees = `a whole number from 1 to ${MOST_TREES}`;
    const leaves = `a whole number from 2 to ${MOST_LEAVES}`;
    const rate = 'a number above 0, and at most 1';
    return section({
      trees: orAuto(wholeFrom(1, trees).max(MOST_TREES, trees), trees).describe(
        'How many trees are added up. "auto" stops where held-out log loss is least.',
      ),
      learningRate: orAuto(between(0, 1, rate).positive(rate), rate).describe(
        'How much of each tree is added. "auto" is 0.1 (0.2 with more than two classes), or less where few trees are needed.',
      ),
      leaves: wholeFrom(2, leaves).max(MOST_LEAVES, leaves).default(12).describe('The most leaves in a tree.'),
    })
      .prefault({})
      .describe('Gradient boosting.');
  },
  resolveOptions: (given) => given,
  tables: (summary) => [
    {
      title: 'Gradient boosting',
      columns: figureColumns('Setting', ['Value']),
      rows: [
        [text('Trees'), figureCell(summary.trees, countText)],
        [text('Learning rate'), figureCell(summary.learningRate, brief)],
        [text('Stopped by'), text(summary.tuned ? 'held-out log loss' : 'the config')],
        [text('Most leaves in a tree'), figureCell(summary.leaves, countText)],
        [text('Features drawn for each tree'), figureCell(summary.featuresTried, countText)],
      ],
    },
  ],
  diagnostics: () => ({ tuningCurve: 'loss' }),
};
