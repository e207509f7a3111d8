import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { sum } from '../../src/core/math/vector';
import type { DrawnNode } from '../../src/core/models/diagnostics';
import { diagnosticsOf } from '../../src/core/models/registry';
import { classLabel } from '../../src/core/report/glossary';
import type { FittedReport, Report } from '../../src/core/report/report';
import { counted } from '../../src/core/text/format';
import { useAnswer, useEditor } from '../components/context';
import { Select } from '../components/select';
import { TableCard } from '../components/table';
import { useLasting } from '../components/use-lasting';
import type { Draft } from '../state/state';
import { revealLine } from './regions-figure';
import { commonestError, leafRowsNote, rowsTable, type ClassPair } from './rows-table';

const FIRST_ROWS = 25;
const MOST_ROWS = 3125;

interface Props {
  report: Report;
  model: FittedReport;
  cell?: ClassPair;
  setCell(cell: ClassPair): void;
  /** A leaf of the tree's diagram, whose rows are listed in place of the cell's. */
  leaf?: DrawnNode;
  setLeaf(leaf: undefined): void;
  /** Starts the what-if from the row on this line. */
  tryRow(line: number): void;
  draft?: Draft<number>;
}

export function RowsTab({ report, model, cell: picked, setCell, leaf: pickedLeaf, setLeaf, tryRow, draft }: Props) {
  const editor = useEditor();
  const { classes } = report.data;
  const cell =
    picked && Math.max(picked.truth, picked.predicted) < classes.length ? picked : commonestError(model.confusion);
  useLayoutEffect(() => setCell(cell), [cell]);
  // After a refit, the same number may be another leaf's.
  const leaf = diagnosticsOf(model.fit).tree?.nodes.find(
    ({ id, rule }) => id === pickedLeaf?.id && rule === pickedLeaf.rule,
  );
  const filter = leaf ? { leaf: leaf.id } : cell;
  const [limit, setLimit] = useState(FIRST_ROWS);
  const { answer, question, busy, error } = useAnswer<'cellRows'>(
    draft?.held ? undefined : { topic: 'cellRows', model: model.name, ...filter, threshold: draft?.value, limit },
  );

  const outdated = useLasting(busy);

  const list = useMemo(() => {
    if (!answer || !question) return undefined;
    if (!answer.total) return <p class="muted">No rows fall in this {'leaf' in question ? 'leaf' : 'cell'}.</p>;
    const open = (row: number) => revealLine(editor, answer.rows[row].line);
    const asCsv = (to: 'file' | 'clipboard') => editor.post({ ...question, type: 'exportRows', to });
    const lineButton = (row: number, column: number) =>
      column === 0 && row >= 0 ? (
        <span class="row-links">
          <button class="link" aria-label={`Open line ${answer.rows[row].line}`}>
            {answer.rows[row].line}
          </button>
          <button
            class="link"
            aria-label={`What if, from line ${answer.rows[row].line}`}
            onClick={(event) => {
              event.stopPropagation();
              tryRow(answer.rows[row].line);
            }}
          >
            What if…
          </button>
        </span>
      ) : undefined;
    return (
      <TableCard
        whole
        table={rowsTable(report, question, answer, leaf?.features)}
        cell={lineButton}
        onRow={open}
        asCsv={asCsv}
      >
        {answer.rows.length < Math.min(answer.total, MOST_ROWS) && (
          <button class="link" onClick={() => setLimit(question.limit * 5)}>
            Show more
          </button>
        )}
      </TableCard>
    );
  }, [answer]);

  const options = (rows: (k: number) => number) =>
    classes.map((label, k) => [k, `${classLabel(report.data, label)} (${counted(rows(k), 'row')})`] as const);
  return (
    <>
      {leaf ? (
        <section class="lead">
          <p>
            <strong>Leaf:</strong> {leaf.rule}
          </p>
          <p class="note">
            {leafRowsNote(report, leaf)}{' '}
            <button class="link" onClick={() => setLeaf(undefined)}>
              List by class instead
            </button>
          </p>
        </section>
      ) : (
        <div class="fields">
          <Select
            labelled
            label="True class"
            value={cell.truth}
            options={options((k) => sum(model.confusion[k]))}
            onChange={(truth) => setCell({ ...cell, truth })}
          />
          <Select
            labelled
            label="Predicted class"
            value={cell.predicted}
            options={options((k) => model.confusion[cell.truth][k])}
            onChange={(predicted) => setCell({ ...cell, predicted })}
          />
          <p class="note">A click on a row opens its line of the CSV.</p>
        </div>
      )}
      <div class={outdated ? 'stale' : undefined} aria-busy={busy}>
        {list ?? <p class="muted">{error ?? 'Finding the rows…'}</p>}
      </div>
    </>
  );
}
