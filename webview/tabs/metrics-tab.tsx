import type { FittedReport, Report } from '../../src/core/report/report';
import { confusionTable, metricsTable, perClassTable } from '../../src/core/report/tables';
import { Folded } from '../components/folded';
import { TableCard } from '../components/table';
import { LiveGroups } from './groups';

/** `moved` is the slider's threshold, until the config has it. */
export function MetricsTab({ report, model, moved }: { report: Report; model: FittedReport; moved?: number }) {
  return (
    <>
      <LiveGroups report={report} model={model} moved={moved} />
      <div class="explained">
        <TableCard table={metricsTable(report, model, true)} />
      </div>
      {report.data.positive === null && <TableCard table={perClassTable(report, model)} />}
      <Folded title="The confusion matrix as a table">
        {() => <TableCard table={confusionTable(report.data.classes, model.confusion)} />}
      </Folded>
    </>
  );
}
