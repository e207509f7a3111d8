// The nodes of a tree as the report holds them.
import { sum } from '../../math/vector';
import { valuesOf } from '../../prepare/coding';
import type { Checkpoint } from '../../task-context';
import { shortened } from '../../text/wording';
import type { DrawnNode } from '../diagnostics';
import { childFor, leafCount, LEFT, NEITHER, nodeProbabilities, RIGHT, sideBy } from './nodes';
import type { CodedColumns, Split, TreeNode } from './nodes';
import type { TreeParameters } from './parameters';
import { conditionsOf, shortestCut, type Step } from './rules';

const MOST_DRAWN_LEAVES = 100;

/** The nodes whose splits are drawn: all, or the largest. */
function openedNodes(root: TreeNode): Set<TreeNode> {
  const opened = new Set<TreeNode>();
  for (let waiting = root.fork ? [root] : []; waiting.length > 0 && opened.size < MOST_DRAWN_LEAVES - 1;) {
    const [node, ...rest] = waiting.sort((a, b) => sum(b.counts) - sum(a.counts));
    opened.add(node);
    waiting = [...rest, ...[node.fork!.left, node.fork!.right].filter(({ fork }) => fork)];
  }
  return opened;
}

function writtenCut(split: Split, { features }: CodedColumns, rows: Int32Array): string {
  if (!('cut' in split)) return '';
  const values = valuesOf(features[split.feature]);
  let [below, above] = [-Infinity, Infinity];
  for (let i = 0; i < rows.length; i++) {
    const cell = values[rows[i]];
    if (cell < split.cut) below = Math.max(below, cell);
    else if (cell < above) above = cell;
  }
  return shortestCut(split.cut, below, above);
}

/** The rows that lack a cell which one of these steps asks for. */
function lackingOn(steps: Step[], columns: CodedColumns, rows: Int32Array): DrawnNode['lacking'] {
  const names = new Set<string>();
  const lacking = rows.filter((row) => {
    const step = steps.find(({ split }) => sideBy(split, columns, row) === NEITHER);
    if (step) names.add(shortened(columns.codings[step.split.feature].name));
    return step;
  });
  return lacking.length > 0 ? { rows: lacking.length, features: [...names].sort() } : undefined;
}

export function drawnNodes(
  { root, smoothing }: TreeParameters,
  columns: CodedColumns,
  trainingRows: Int32Array,
  checkpoint: Checkpoint,
): DrawnNode[] {
  const opened = openedNodes(root);
  const probabilities = nodeProbabilities(root, smoothing);
  const drawn: DrawnNode[] = [];
  const visit = (node: TreeNode, id: number, steps: Step[], rows: Int32Array) => {
    checkpoint(drawn.length / (2 * opened.size + 1));
    const [condition = 'All rows'] = conditionsOf(steps.slice(-1), columns.codings);
    const own = {
      id,
      condition,
      counts: node.counts,
      probabilities: probabilities.get(node)!,
      leaves: leafCount(node),
    };
    if (!opened.has(node)) {
      const rule = conditionsOf(steps, columns.codings).join(' and ') || condition;
      const lacking = lackingOn(steps, columns, rows);
      const features = [...new Set(steps.map(({ split }) => columns.codings[split.feature].name))];
      return void drawn.push({ ...own, rule, features, ...(lacking && { lacking }) });
    }
    drawn.push(own);
    const { splits, left, right } = node.fork!;
    const step = { split: splits[0], cut: writtenCut(splits[0], columns, rows) };
    [left, right].forEach((child, i) => {
      const reaching = rows.filter((row) => childFor(node, columns, row) === child);
      visit(child, 2 * id + i, [...steps, { ...step, side: i ? RIGHT : LEFT }], reaching);
    });
  };
  visit(root, 1, [], trainingRows);
  return drawn;
}
