// A tree as nested lists, which the styles lay out from the top down while the leaves fit side by side, and else as an
// outline. Unlike a chart's marks, its leaves are buttons, and its conditions wrap.
import { useContext } from 'preact/hooks';
import { sum } from '../../src/core/math/vector';
import type { DrawnNode, DrawnTree } from '../../src/core/models/diagnostics';
import { classLabel } from '../../src/core/report/glossary';
import type { Report } from '../../src/core/report/report';
import {
  depthOf,
  drawnLeaves,
  predictionText,
  ruleOfLeaf,
  rulesTable,
  treeCaption,
} from '../../src/core/report/tree-text';
import { counted, countText, shortened } from '../../src/core/text/wording';
import { classSeries } from '../charts/theme';
import { TableCard } from '../components/table';
import { ThemeContext } from '../components/use-theme';

/** The most leaves, and the longest condition, that are drawn from the top down. */
const TOP_DOWN = { leaves: 7, letters: 60 };

/** A line may break before a condition's sign, but not after it. */
const withValueKept = (condition: string) => condition.replace(/ ([<≥]) (?=\S+$)/, ' $1\u00a0');

interface Props {
  report: Report;
  tree: DrawnTree;
  /** Absent in an HTML report. */
  showLeaf?(leaf: DrawnNode): void;
}

export function TreeFigure({ report: { data }, tree, showLeaf }: Props) {
  const series = classSeries(data, useContext(ThemeContext)!);
  const colors = tree.classes.map((label) => series.colors[data.classes.indexOf(label)]);
  const labels = tree.classes.map((label) => shortened(classLabel(data, label)));
  const byId = new Map(tree.nodes.map((node) => [node.id, node]));
  const leaves = drawnLeaves(tree);
  const isSmall =
    leaves.length <= TOP_DOWN.leaves && tree.nodes.every(({ condition }) => condition.length <= TOP_DOWN.letters);
  const measures = {
    '--depth': Math.max(1, ...leaves.map(depthOf)),
    '--prediction': Math.max(...tree.nodes.map((node) => predictionText(data, tree, node).length)),
  };

  const leavesUnder = (id: number): number => (byId.has(2 * id) ? leavesUnder(2 * id) + leavesUnder(2 * id + 1) : 1);
  const branch = (id: number) => {
    const node = byId.get(id)!;
    const { condition, counts, rule } = node;
    const [size, prediction] = [counted(sum(counts), 'row'), predictionText(data, tree, node)];
    const mix = counts.flatMap((rows, k) => (rows > 0 ? `${labels[k]}: ${countText(rows)}` : [])).join('\n');
    const content = (
      <>
        <span class="condition">
          {withValueKept(condition)}
          {rule && node.leaves > 1 && <span class="muted"> … {countText(node.leaves)} leaves</span>}
        </span>
        <span class="size">{size}</span>
        <span class="mix">
          {counts.map((rows, k) => rows > 0 && <span style={{ flexGrow: rows, background: colors[k] }} />)}
        </span>
        <span class="prediction">{prediction}</span>
      </>
    );
    const title = `${rule ? ruleOfLeaf(node) : condition}\n\n${mix}`;
    return (
      <li style={{ '--leaves': leavesUnder(id) }}>
        {rule && showLeaf ? (
          <button class="node leaf" title={title} onClick={() => showLeaf(node)}>
            {content}
          </button>
        ) : (
          <div class={rule ? 'node leaf' : 'node'} title={title}>
            {content}
          </div>
        )}
        {!rule && <ul>{[branch(2 * id), branch(2 * id + 1)]}</ul>}
      </li>
    );
  };

  const rules = rulesTable(data, tree);
  const ruleButton = (row: number, column: number) =>
    column === 0 && row >= 0 ? <button>{rules.rows[row][0].text}</button> : undefined;
  return (
    <>
      <figure class="card" data-chart="tree">
        <div class="card-head">
          <h2>The tree</h2>
        </div>
        <p class="tree-legend note">
          {labels.map((label, k) => (
            <span>
              <span class="swatch" style={{ background: colors[k] }} />
              {label}
            </span>
          ))}
        </p>
        <ul class={isSmall ? 'tree small' : 'tree'} style={measures}>
          {branch(1)}
        </ul>
        <figcaption>
          {treeCaption(tree)} A bar shows a node’s mix of classes.
          {showLeaf && ' A click on a leaf lists its rows.'}
        </figcaption>
      </figure>
      {leaves.length > 1 && (
        <div class="rules">
          <TableCard table={rules} {...(showLeaf && { cell: ruleButton, onRow: (row) => showLeaf(leaves[row]) })} />
        </div>
      )}
    </>
  );
}
