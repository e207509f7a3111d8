import { countText } from '../../text/wording';
import { figureCell, figureColumns, text } from '../../text/plain-table';
import type { ModelDefinition } from '../definition';

export interface ForestOptions {
  trees: number | 'auto';
}

export type ForestSettings = {
  trees: number;
  /** Rows drawn for each tree, with replacement. */
  sampleSize: number;
  /** Features tried at each node. */
  featuresTried: number;
  /** A node of no more rows than this is a leaf. */
  nodeSize: number;
};

interface ForestSummary extends ForestSettings {
  kind: 'forest';
  meanLeaves: number;
}

const MOST_TREES = 5000;

export const forestDefinition: ModelDefinition<ForestOptions, ForestOptions, ForestSummary> = {
  title: 'Forest',
  nameInSentence: 'the forest',
  phrases: { description: 'a random forest', detail: 'Many deep trees averaged, good with no tuning' },
  simplicityRank: 7,
  usesOrderOnly: true,
  takesMissing: true,
  memorises: true,
  optionsSchema({ section, orAuto, wholeFrom }) {
    const trees = `a whole number from 1 to ${MOST_TREES}`;
    return section({
      trees: orAuto(wholeFrom(1, trees).max(MOST_TREES, trees), trees).describe(
        'How many trees are averaged. "auto" is 500 on a small table, down to 100 on a large one.',
      ),
    })
      .prefault({})
      .describe('The random forest.');
  },
  resolveOptions: (given) => given,
  tables: (summary) => [
    {
      title: 'Random forest',
      columns: figureColumns('Setting', ['Value']),
      rows: [
        [text('Trees'), figureCell(summary.trees, countText)],
        [text('Rows drawn for each tree'), figureCell(summary.sampleSize, countText)],
        [text('Features tried at each split'), figureCell(summary.featuresTried, countText)],
        [text('Most rows in a node that is left unsplit'), figureCell(summary.nodeSize, countText)],
        [text('Leaves in a tree, on average'), figureCell(summary.meanLeaves, countText)],
      ],
    },
  ],
};
