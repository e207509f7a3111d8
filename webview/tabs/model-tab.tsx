import { useMemo, useState } from 'preact/hooks';
import type { DrawnNode } from '../../src/core/models/diagnostics';
import type { ModelId } from '../../src/core/models/identity';
import { diagnosticsOf } from '../../src/core/models/registry';
import type { FittedReport, Report } from '../../src/core/report/report';
import { summaryTables } from '../../src/core/report/tables';
import { fittedModels } from '../../src/core/report/verdict';
import type { Progress } from '../../src/core/task-context';
import { importanceChart } from '../charts/importance';
import { useAnswer, useEditor } from '../components/context';
import { Figure, Placeholder } from '../components/figure';
import { Folded } from '../components/folded';
import { ProgressBar } from '../components/status';
import { TableCard } from '../components/table';
import { useLasting } from '../components/use-lasting';
import { LiveDiagnostics } from './diagnostics';
import { TreeFigure } from './tree-figure';

interface Props {
  report: Report;
  model: FittedReport;
}

function Importance({ report, model }: Props) {
  const { unask } = useEditor();
  const question = { topic: 'importance', model: model.name } as const;
  const [progress, setProgress] = useState<Progress>();
  const [cancelled, setCancelled] = useState(false);
  const { answer, busy, error } = useAnswer<'importance'>(cancelled ? undefined : question, setProgress);
  const slow = useLasting(busy);
  if (answer && !slow) return <Figure chart={importanceChart(report, model, answer)} busy={busy} />;
  const cancel = () => {
    unask(question);
    setProgress(undefined);
    setCancelled(true);
  };
  return (
    <Placeholder name="importance" title="Which columns matter" error={error}>
      {cancelled ? (
        <button class="button secondary" onClick={() => setCancelled(false)}>
          Measure the columns
        </button>
      ) : (
        slow && <ProgressBar progress={{ ...progress, stage: 'Trying each column' }} cancel={cancel} />
      )}
    </Placeholder>
  );
}

/** Narrow tables share a row. */
export function SummaryTables({ report, model }: Props) {
  const tables = summaryTables(report, model);
  return (
    <>
      <div class="flow">{tables.map((table) => !table.detail && <TableCard key={table.title} table={table} />)}</div>
      {tables.map(
        (table) =>
          table.detail && (
            <Folded key={table.title} title={table.title}>
              {() => <TableCard table={table} />}
            </Folded>
          ),
      )}
    </>
  );
}

/** Nothing here depends on the threshold, so it is built once for each report. */
export function ModelTab({ name, showLeaf }: { name: ModelId; showLeaf(leaf: DrawnNode): void }) {
  const report = useEditor().report!;
  return useMemo(() => {
    const model = fittedModels(report).find((one) => one.name === name)!;
    const { tree } = diagnosticsOf(model.fit);
    return (
      <>
        {tree && <TreeFigure report={report} tree={tree} showLeaf={showLeaf} />}
        <div class="pair roomy">
          <Importance key={name} report={report} model={model} />
          <LiveDiagnostics report={report} model={model} />
        </div>
        <SummaryTables report={report} model={model} />
      </>
    );
  }, [report, name]);
}
