import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { sum } from '../../src/core/math/vector';
import type { DrawnNode } from '../../src/core/models/diagnostics';
import { diagnosticsOf } from '../../src/core/models/registry';
import { kindRefusal } from '../../src/core/reasons/reason';
import { classLabel } from '../../src/core/report/glossary';
import type { FittedReport, Report } from '../../src/core/report/report';
import { counted } from '../../src/core/text/wording';
import { scoredLineWord } from '../charts/captions';
import { useEditor } from '../components/context';
import { Select } from '../components/select';
import { TableCard } from '../components/table';
import { useAnswer } from '../components/use-answer';
import { useLasting } from '../components/use-lasting';
import { useSlowAnswer } from '../components/use-slow-answer';
import type { Draft } from '../state/state';
import { revealLine } from './reveal-line';
import { ReasonList } from './rows-reasons';
import { commonestError, leafRowsNote, reasonsColumn, rowsTable, type ClassPair } from './rows-table';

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
  /** Whether the user has asked for reasons. */
  explaining: boolean;
  setExplaining(explaining: boolean): void;
  /** Starts the what-if from the row on this line. */
  tryRow(line: number): void;
  draft?: Draft<number>;
}

export function RowsTab(props: Props) {
  const { report, model, cell: picked, setCell, leaf: pickedLeaf, setLeaf, setExplaining, tryRow, draft } = props;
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

  const refusal = kindRefusal(model.model);
  const explaining = props.explaining && !refusal;
  const lines = explaining && !busy ? answer?.rows.map(({ line }) => line) : undefined;
  const explained = useSlowAnswer<'rowReasons'>(
    lines && { topic: 'rowReasons', model: model.name, lines },
    'Finding the reasons',
    'Find the reasons',
  );
  // The column stays while it waits, so that the table does not jump.
  const found = explained.busy ? undefined : explained.answer;
  const reasons = useMemo(() => (explaining ? new Map(found) : undefined), [explaining, found]);

  const outdated = useLasting(busy);

  const list = useMemo(() => {
    if (!answer || !question) return undefined;
    if (!answer.total) return <p class="muted">No rows fall in this {'leaf' in question ? 'leaf' : 'cell'}.</p>;
    const open = (row: number) => revealLine(editor, answer.rows[row].line);
    const asCsv = (to: 'file' | 'clipboard') =>
      editor.post({ ...question, type: 'exportRows', to, reasons: explaining });
    const table = rowsTable(report, question, answer, leaf?.features, reasons);
    const lineButton = (row: number) => (
      <span class="row-links">
        <button class="link" aria-label={`Open ${scoredLineWord(report)} ${answer.rows[row].line}`}>
          {answer.rows[row].line}
        </button>
        <button
          class="link"
          aria-label={`What if, from ${scoredLineWord(report)} ${answer.rows[row].line}`}
          onClick={(event) => {
            event.stopPropagation();
            tryRow(answer.rows[row].line);
          }}
        >
          What if…
        </button>
      </span>
    );
    const content = (row: number, column: number) => {
      if (row < 0) return undefined;
      if (column === 0) return lineButton(row);
      if (!reasons || column !== reasonsColumn(question)) return undefined;
      const { line, predicted } = answer.rows[row];
      return <ReasonList data={report.data} reasons={reasons.get(line)} predicted={predicted} />;
    };
    return (
      <TableCard
        whole
        table={table}
        cell={content}
        onRow={open}
        asCsv={asCsv}
        controls={
          <label class={refusal ? 'reasons-switch muted' : 'reasons-switch'} title={refusal}>
            <input
              type="checkbox"
              checked={explaining}
              disabled={Boolean(refusal)}
              onChange={() => setExplaining(!explaining)}
            />
            Reasons
          </label>
        }
      >
        {answer.rows.length < Math.min(answer.total, MOST_ROWS) && (
          <button class="link" onClick={() => setLimit(question.limit * 5)}>
            Show more
          </button>
        )}
      </TableCard>
    );
  }, [answer, reasons, refusal]);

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
          <p class="note">A click on a row shows all of its cells.</p>
        </div>
      )}
      {lines && (explained.waiting || (explained.error && <p class="muted">{explained.error}</p>))}
      <div class={outdated ? 'stale' : undefined} aria-busy={busy}>
        {list ?? <p class="muted">{error ?? 'Finding the rows…'}</p>}
      </div>
    </>
  );
}
