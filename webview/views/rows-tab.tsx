import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { FittedReport, Report } from '../../src/core/report/report';
import { commonestError, rowsTable, type MatrixCell } from '../rows-table';
import type { Draft } from '../state';
import { useAnswer, useEditor } from './context';
import { revealLine } from './regions-figure';
import { Select } from './select';
import { Table } from './table';
import { useLasting } from './use-lasting';

const FIRST_ROWS = 25;
const MOST_ROWS = 3125;

interface Props {
  report: Report;
  model: FittedReport;
  cell?: MatrixCell;
  setCell(cell: MatrixCell): void;
  draft?: Draft<number>;
}

export function RowsTab({ report, model, cell: picked, setCell, draft }: Props) {
  const editor = useEditor();
  const { classes } = report.data;
  const cell =
    picked && Math.max(picked.truth, picked.predicted) < classes.length ? picked : commonestError(model.confusion);
  useLayoutEffect(() => setCell(cell), [cell]);
  const [limit, setLimit] = useState(FIRST_ROWS);
  const { answer, question, busy, error } = useAnswer<'cellRows'>(
    draft?.held ? undefined : { topic: 'cellRows', model: model.name, ...cell, threshold: draft?.value, limit },
  );

  const outdated = useLasting(busy);

  const list = useMemo(() => {
    if (!answer || !question) return undefined;
    if (!answer.total) return <p class="muted">No rows fall in this cell.</p>;
    const open = (row: number) => revealLine(editor, answer.rows[row].line);
    const lineButton = (row: number, column: number) =>
      column === 0 && row >= 0 ? (
        <button class="link" aria-label={`Open line ${answer.rows[row].line}`}>
          {answer.rows[row].line}
        </button>
      ) : undefined;
    return (
      <Table whole table={rowsTable(report, question, answer)} cell={lineButton} onRow={open}>
        {answer.rows.length < Math.min(answer.total, MOST_ROWS) && (
          <button class="link" onClick={() => setLimit(question.limit * 5)}>
            Show more
          </button>
        )}
      </Table>
    );
  }, [answer]);

  const options = classes.map((label, k) => [k, label] as const);
  return (
    <>
      <div class="fields">
        <Select
          labelled
          label="True class"
          value={cell.truth}
          options={options}
          onChange={(truth) => setCell({ ...cell, truth })}
        />
        <Select
          labelled
          label="Predicted class"
          value={cell.predicted}
          options={options}
          onChange={(predicted) => setCell({ ...cell, predicted })}
        />
        <p class="note">Or click a cell of the confusion matrix. A click on a row opens its line of the CSV.</p>
      </div>
      <div class={outdated ? 'stale' : undefined} aria-busy={busy}>
        {list ?? <p class="muted">{error ?? 'Finding the rows…'}</p>}
      </div>
    </>
  );
}
