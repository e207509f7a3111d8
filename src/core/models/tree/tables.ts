import { brief } from '../../text/format';
import { countText } from '../../text/wording';
import { figureCell, figureColumns, text, type PlainTable } from '../../text/plain-table';
import type { TreeSummary } from './definition';

export function treeTables({ cp, tuned, leaves, minSplit, minLeaf, maxDepth }: TreeSummary): PlainTable[] {
  const rows = [
    [text('Leaves'), figureCell(leaves, countText)],
    [text('Pruned by'), text(tuned ? 'held-out Brier score' : `errors, at cp = ${brief(cp)}`)],
    [text('Fewest rows to split'), figureCell(minSplit, countText)],
    [text('Fewest rows in a leaf'), figureCell(minLeaf, countText)],
    [text('Greatest depth allowed'), figureCell(maxDepth, countText)],
  ];
  return [{ title: 'How the tree was grown', columns: figureColumns('Setting', ['Value']), rows }];
}
