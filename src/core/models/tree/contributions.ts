import type { Contributions } from '../contributions';
import { childFor, NEITHER, nodeProbabilities, sideBy } from './nodes';
import type { TreeParameters } from './parameters';

/**
 * Each step down the tree changes the probabilities, and the change goes to the column that placed the row: a
 * surrogate's where that decided, and the primary split's where none could.
 */
export function treeContributions({ root, smoothing }: TreeParameters): Contributions {
  const classes = root.counts.length;
  const byNode = nodeProbabilities(root, smoothing);
  return {
    scale: 'probability',
    base: byNode.get(root)!,
    of(codings, { features, rows }) {
      const columns = { features, codings };
      const parts = new Float64Array(codings.length * rows.length * classes);
      rows.forEach((row, i) => {
        for (let node = root, child; (child = childFor(node, columns, row)); node = child) {
          const { splits } = node.fork!;
          const { feature } = splits.find((split) => sideBy(split, columns, row) !== NEITHER) ?? splits[0];
          const [before, after] = [byNode.get(node)!, byNode.get(child)!];
          for (let k = 0; k < classes; k++) parts[(feature * rows.length + i) * classes + k] += after[k] - before[k];
        }
      });
      return parts;
    },
  };
}
