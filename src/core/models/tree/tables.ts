import { brief, count } from '../../text/format';
import { figureCell, figureColumns, text, type PlainTable } from '../../text/plain-table';
import type { TreeSummary } from './definition';

export function treeTables({ cp, tuned, leaves, minSplit, minLeaf, maxDepth }: TreeSummary): PlainTable[] {
  const rows = [
    [text('Leaves'), figureCell(leaves, count)],
    [text('Pruned by'), text(tuned ? 'held-out Brier score' : `errors, at cp = ${brief(cp)}`)],
    [text('Fewest rows to split'), figureCell(minSplit, count)],
    [text('Fewest rows in a leaf'), figureCell(minLeaf, count)],
    [text('Greatest depth allowed'), figureCell(maxDepth, count)],
  ];
  return [{ title: 'How the tree was grown', columns: figureColumns('Setting', ['Value']), rows }];
}
