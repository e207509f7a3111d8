import { scoringMetricsTable, scoringSummary } from '../../src/core/report/scoring-tables';
import { counted } from '../../src/core/text/format';
import { matrixChart } from '../charts/confusion';
import { useEditor } from '../components/context';
import { Figure } from '../components/figure';
import { Notice } from '../components/notice';
import { TableCard } from '../components/table';
import type { ScoredFile } from '../state/state';

/** What came of the last "Predict on another CSV". */
export function ScoredTab({ scored: { model, file, out, scoring, positive } }: { scored: ScoredFile }) {
  const { post } = useEditor();
  const { classes, performance, remark } = scoring;
  return (
    <>
      <section class="lead">
        <p class="verdict">{scoringSummary(scoring, model, file)}</p>
        <p>
          <button class="link" onClick={() => post({ type: 'openScored' })}>
            Open {out}
          </button>
        </p>
        {remark && <Notice kind="info" problem={{ message: remark }} />}
        {!performance && (
          <p class="muted">No row of {file} has a known class, so there is nothing to check them against.</p>
        )}
      </section>
      {performance && (
        <div class="pair">
          <Figure
            chart={matrixChart(
              { classes, positive },
              performance.confusion,
              `The ${counted(performance.rows, 'row')} of ${file} whose class is known.`,
            )}
          />
          <TableCard table={scoringMetricsTable(performance, model)} />
        </div>
      )}
    </>
  );
}
