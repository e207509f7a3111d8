import type { ModelDefinition } from '../definition';
import type { DrawnNode } from '../diagnostics';
import { treeTables } from './tables';

/** With more than two classes, every subset is tried of a category that has at most this many levels in a node. */
export const MOST_ENUMERATED = 12;
/** Under "auto", the rows that are added to each node in its parent's mix, so that no probability is 0. */
export const SMOOTHING = 2;
/** rpart's own limit, which keeps a node's number within 31 bits. */
export const DEEPEST = 30;
export const RPART_LIMITS = { minSplit: 20, minLeaf: 7, maxDepth: DEEPEST };

export type TreeLimits = typeof RPART_LIMITS;

interface TreeSection extends Partial<TreeLimits> {
  cp: number | 'auto';
}

export interface TreeOptions extends TreeLimits {
  cp: number | 'auto';
  /** Under "auto", what an earlier search chose. */
  chosenCp?: number;
}

export interface TreeSummary extends TreeLimits {
  kind: 'tree';
  /** The classes that the training rows hold: all of the report's, unless one is found only among the test rows. */
  classes: string[];
  /** When `tuned`, a share of the root's Brier score, and not of its errors as rpart's is. */
  cp: number;
  tuned: boolean;
  smoothing: number;
  leaves: number;
  nodes: DrawnNode[];
}

export const treeDefinition: ModelDefinition<TreeSection, TreeOptions, TreeSummary> = {
  title: 'Tree',
  nameInSentence: 'the tree',
  phrases: { description: 'a decision tree', detail: 'A few rules that anyone can read' },
  simplicityRank: 4,
  usesOrderOnly: true,
  movesInSteps: true,
  takesMissing: true,
  skipsUnseenLevels: true,
  keepsAllLevels: ({ cp }) => cp !== 'auto',
  optionsSchema: ({ section, orAuto, between, wholeFrom }) => {
    const depths = `a whole number from 1 to ${DEEPEST}`;
    return section({
      cp: orAuto(between(0, 1, 'a number from 0 to 1'), 'a number from 0 to 1').describe(
        'A number gives the tree of rpart, whose default is 0.01. "auto" prunes by held-out Brier score.',
      ),
      minSplit: wholeFrom(2).optional().describe('The fewest rows in a node that is split: 20, or 3 × minLeaf.'),
      minLeaf: wholeFrom(1).optional().describe('The fewest rows in a leaf: a third of minSplit.'),
      maxDepth: wholeFrom(1, depths).max(DEEPEST, depths).optional().describe('The most splits above a leaf.'),
    })
      .prefault({})
      .describe('The decision tree.');
  },
  resolveOptions({ cp, minLeaf, maxDepth = DEEPEST, minSplit = minLeaf ? 3 * minLeaf : RPART_LIMITS.minSplit }) {
    return { cp, minSplit, minLeaf: minLeaf ?? Math.round(minSplit / 3), maxDepth };
  },
  tables: treeTables,
  diagnostics: ({ classes, nodes, smoothing }) => ({ tree: { classes, nodes, smoothing } }),
};
