import { countText } from '../../text/wording';
import { figureCell, figureColumns, text } from '../../text/plain-table';
import type { ModelDefinition } from '../definition';
import { optionFix } from '../option-fix';

interface KnnSection {
  k: number | 'auto';
  scale: boolean;
}

export interface KnnOptions extends KnnSection {
  /** The threshold rule's, which an automatic k must be large enough for. */
  minSensitivity?: number;
}

interface KnnSummary {
  kind: 'knn';
  k: number;
  /** True when k was chosen by held-out Brier score within the training rows. */
  tuned: boolean;
  scale: boolean;
}

export const knnDefinition: ModelDefinition<KnnSection, KnnOptions, KnnSummary> = {
  title: 'KNN',
  phrases: { description: 'k nearest neighbours', detail: 'A boundary of any shape, given enough rows' },
  simplicityRank: 6,
  holdsRows: true,
  lacksReasons: true,
  optionsSchema: ({ section, orAuto, wholeFrom, flag }) =>
    section({
      k: orAuto(wholeFrom(1), 'a whole number, 1 or more').describe(
        'How many neighbours vote. "auto" chooses by leave-one-out Brier score.',
      ),
      scale: flag.default(true).describe('Whether numbers are standardised before distances are taken.'),
    })
      .prefault({})
      .describe('K nearest neighbours.'),
  resolveOptions(given, { threshold }) {
    const mustReach = given.k === 'auto' && typeof threshold === 'object' && 'minSensitivity' in threshold;
    return mustReach ? { ...given, minSensitivity: threshold.minSensitivity } : given;
  },
  tables: ({ k, tuned, scale }) => [
    {
      title: 'Nearest neighbours',
      columns: figureColumns('Setting', ['Value']),
      rows: [
        [text('k'), figureCell(k, countText)],
        [text('Chosen by'), text(tuned ? 'held-out Brier score' : 'the config')],
        [text('Distance'), text(scale ? 'Euclidean, numbers standardised' : 'Euclidean, numbers as they are')],
      ],
    },
  ],
  diagnostics: () => ({ tuningCurve: 'neighbours' }),
  unmetRuleAdvice({ k }, rule) {
    if (k === 'auto' || !('minSensitivity' in rule)) return undefined;
    return {
      message: 'No threshold finds a row that gets no votes, so k must be larger.',
      fixes: [optionFix('knn', 'k', 'auto')],
    };
  },
};
