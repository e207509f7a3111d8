import { scoringMetricsTable, scoringVerdict, shiftsTable } from '../../src/core/report/scoring-tables';
import { counted } from '../../src/core/text/wording';
import type { ScoredMessage } from '../../src/protocol/panel-messages';
import { matrixChart } from '../charts/confusion';
import { Figure } from '../components/figure';
import { Notice } from '../components/notice';
import { TableCard } from '../components/table';

/** What came of the last prediction on another CSV. */
export function ScoredTab({ scored: { file, out, scoring }, open }: { scored: ScoredMessage; open: () => void }) {
  const { performance, remark, shifts, top } = scoring;
  const metrics = performance && <TableCard table={scoringMetricsTable(performance, scoring)} />;
  return (
    <>
      <section class="lead">
        <p class="verdict">{scoringVerdict(scoring, file)}</p>
        <p>
          <button class="link" onClick={open}>
            Open {out}
          </button>
        </p>
        {remark && <Notice kind="info" problem={{ message: remark }} />}
        {!performance && (
          <p class="muted">No row of {file} has a known class, so there is nothing to check them against.</p>
        )}
      </section>
      {(shifts.length > 0 || (top && metrics)) && (
        <div class="flow">
          {shifts.length > 0 && <TableCard table={shiftsTable(scoring)} />}
          {top && metrics}
        </div>
      )}
      {performance && !top && (
        <div class="pair uneven">
          <Figure
            chart={matrixChart(
              scoring,
              performance.confusion,
              `The ${counted(performance.rows, 'row')} of ${file} whose class is known.`,
            )}
          />
          {metrics}
        </div>
      )}
    </>
  );
}
