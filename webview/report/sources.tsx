import { FEWEST_LABEL_ROWS } from '../../src/core/report/front-page';
import type { Snapshot } from '../../src/core/report/questions';
import { text, type PlainTable } from '../../src/core/text/plain-table';
import { Notice } from '../components/notice';
import { TableCard } from '../components/table';
import { columnsTable } from './columns-table';

function contentsText({ withRows, hidesLabels }: Snapshot): string {
  if (withRows) return 'This report holds some of the table’s rows.';
  const hidden = ` A label such as “(hidden 1)” stands for what may be an id, a name or free text, or for a value of under ${FEWEST_LABEL_ROWS} rows.`;
  return `This report holds none of the table’s rows.${hidesLabels ? hidden : ''}`;
}

function inputsTable(snapshot: Snapshot): PlainTable {
  return {
    title: 'Inputs',
    columns: ['Input', 'File', 'SHA-256'].map((label) => ({ label, align: 'left' })),
    rows: snapshot.inputs.map(({ role, file = 'as used; not a saved file', sha256 }) => [role, file, sha256].map(text)),
    note: `Made by Classify CSV on ${snapshot.date}. ${contentsText(snapshot)}`,
  };
}

/** What the report was made from. */
export function Sources({ snapshot }: { snapshot: Snapshot }) {
  const { report, configText } = snapshot;
  return (
    <section class="chapter stack">
      <h2>The data and the config</h2>
      {report.notes.map((note) => note.severity === 'info' && <Notice kind="info" problem={note} />)}
      <div class="inputs">
        <TableCard table={inputsTable(snapshot)} />
      </div>
      <pre>{configText}</pre>
      <TableCard table={columnsTable(report.data)} />
    </section>
  );
}
