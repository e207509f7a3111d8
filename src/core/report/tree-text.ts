// A tree's diagram in words, for the panel and the terminal alike.
import { argMax, sum } from '../math/vector';
import type { DrawnNode, DrawnTree } from '../models/diagnostics';
import { fixed } from '../text/format';
import { figureCell, text, type PlainTable } from '../text/plain-table';
import { alternatives, counted, countText, shortened } from '../text/wording';
import { classLabel } from './glossary';
import type { Report } from './report';

type Data = Report['data'];

export const depthOf = ({ id }: DrawnNode) => 31 - Math.clz32(id);

export const drawnLeaves = ({ nodes }: DrawnTree) => nodes.filter(({ rule }) => rule !== undefined);

/** The probability that stands for a node: the positive class's, or with more classes, the likeliest one's. */
function leadingClass(data: Data, { classes }: DrawnTree, { probabilities }: DrawnNode) {
  const k = data.positive === null ? argMax(probabilities) : classes.indexOf(data.positive);
  return { label: shortened(classLabel(data, classes[k])), probability: probabilities[k] };
}

/** Such as "P(Yes) = 0.74". It may be smoothed, and so is not written as a share of the rows. */
export function predictionText(data: Data, tree: DrawnTree, node: DrawnNode): string {
  const { label, probability } = leadingClass(data, tree, node);
  const rest = Math.min(probability, 1 - probability);
  if (rest > 0 && rest < 0.0005) return `P(${label}) ${probability < 0.5 ? '< 0.001' : '> 0.999'}`;
  const digits = rest > 0 && rest < 0.01 ? 3 : 2;
  return `P(${label}) = ${fixed(probability, digits)}`;
}

/** The rule, and what it leaves unsaid. */
export function ruleOfLeaf({ rule, lacking, leaves }: DrawnNode): string {
  const asides = [
    lacking && `includes ${counted(lacking.rows, 'row')} with no ${alternatives(lacking.features, 3)}`,
    leaves > 1 && `split further, into ${countText(leaves)} leaves`,
  ].filter(Boolean);
  return asides.length > 0 ? `${rule} (${asides.join('; ')})` : rule!;
}

export function treeCaption({ nodes, smoothing }: DrawnTree): string {
  return [
    `The final fit, on ${counted(sum(nodes[0].counts), 'training row')}.`,
    smoothing > 0 &&
      nodes.length > 1 &&
      `So that no probability is 0 or 1, each node counts ${smoothing} more rows in its parent’s mix.`,
    nodes.some(({ lacking }) => lacking) &&
      'Where a split does not say where a missing cell goes, the row follows the column that best mimics it, or else the majority.',
    nodes.some(({ rule, leaves }) => rule && leaves > 1) &&
      `Of its ${countText(nodes[0].leaves)} leaves, the smaller are shown merged.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function rulesTable(data: Data, tree: DrawnTree): PlainTable {
  const isBinary = data.positive !== null;
  return {
    title: 'Each leaf’s rule',
    columns: [
      { label: 'Rule', align: 'left' },
      { label: 'Rows', align: 'right' },
      ...(isBinary ? [] : [{ label: 'Class', align: 'left' as const }]),
      { label: isBinary ? `P(${leadingClass(data, tree, tree.nodes[0]).label})` : 'Probability', align: 'right' },
    ],
    rows: drawnLeaves(tree).map((leaf) => {
      const { label, probability } = leadingClass(data, tree, leaf);
      const size = figureCell(sum(leaf.counts), countText);
      return [text(ruleOfLeaf(leaf)), size, ...(isBinary ? [] : [text(label)]), figureCell(probability, fixed)];
    }),
  };
}
