import type { FittedReport, Report } from '../../src/core/report/report';
import { confusionTable, metricsTable, perClassTable } from '../../src/core/report/tables';
import { Folded } from '../components/folded';
import { TableCard } from '../components/table';

export function MetricsTab({ report, model }: { report: Report; model: FittedReport }) {
  return (
    <>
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
