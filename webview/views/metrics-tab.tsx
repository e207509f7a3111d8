import type { FittedReport, Report } from '../../src/core/report/report';
import { confusionTable, metricsTable, perClassTable } from '../../src/core/report/tables';
import { Folded } from './folded';
import { Table } from './table';

export function MetricsTab({ report, model }: { report: Report; model: FittedReport }) {
  return (
    <>
      <div class="explained">
        <Table table={metricsTable(report, model, true)} />
      </div>
      {report.data.positive === null && <Table table={perClassTable(report, model)} />}
      <Folded title="The confusion matrix as a table">
        {() => <Table table={confusionTable(report.data.classes, model.confusion)} />}
      </Folded>
    </>
  );
}
