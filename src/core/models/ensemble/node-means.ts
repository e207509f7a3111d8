import { addMultiple } from '../../math/vector';
import { LEAF, type Ensemble, type EnsembleTree } from './ensemble';

/** A node's children come after it, so one pass from the last node has both of them ready. */
function meansOf({ nodes, next, rows, values }: EnsembleTree, width: number, perRow: boolean): Float64Array {
  const sizes = new Float64Array(nodes.length);
  const means = new Float64Array(nodes.length * width);
  for (let node = nodes.length - 1; node >= 0; node--) {
    const at = next[node];
    const isLeaf = nodes[node] === LEAF;
    sizes[node] = isLeaf ? rows[at] : sizes[at] + sizes[at + 1];
    const left = isLeaf ? 0 : sizes[at] / (sizes[node] || 1);
    for (let k = 0; k < width; k++) {
      means[node * width + k] = isLeaf
        ? values[at * width + k] / (perRow ? rows[at] : 1)
        : left * means[at * width + k] + (1 - left) * means[(at + 1) * width + k];
    }
  }
  return means;
}

/**
 * By tree, each node's mean leaf value over the rows that it was grown from: [node * width + output]. `roots` is the
 * sum of the roots' means. With `perRow`, a leaf's values are first divided by its rows.
 */
export function nodeMeans({ trees, width }: Ensemble, perRow: boolean): { means: Float64Array[]; roots: Float64Array } {
  const means = trees.map((tree) => meansOf(tree, width, perRow));
  const roots = new Float64Array(width);
  for (const own of means) addMultiple(roots, own, 1);
  return { means, roots };
}
