import { useContext, useMemo, useState } from 'preact/hooks';
import type { LdaSummary } from '../../src/core/models/lda/definition';
import type { LogisticSummary } from '../../src/core/models/logistic/definition';
import type { ModelName } from '../../src/core/models/registry';
import type { FittedReport, Report } from '../../src/core/report/report';
import { summaryTables } from '../../src/core/report/tables';
import { fittedModels } from '../../src/core/report/verdict';
import type { Progress } from '../../src/core/task-context';
import { neighbourChart } from '../charts/error-curves';
import { forestChart } from '../charts/forest';
import { importanceChart } from '../charts/importance';
import { projectionChart } from '../charts/projection';
import { EditorContext, useAnswer, useEditor } from '../components/context';
import { Figure, Placeholder } from '../components/figure';
import { Folded } from '../components/folded';
import { Select } from '../components/select';
import { ProgressBar } from '../components/status';
import { TableCard } from '../components/table';
import { useLasting } from '../components/use-lasting';
import { pointOpener } from './regions-figure';

interface Props {
  report: Report;
  model: FittedReport;
}

export function Forest({ report, fit }: { report: Report; fit: LogisticSummary }) {
  const [perSpread, setPerSpread] = useState(true);
  const options = [
    [true, 'Per standard deviation'],
    [false, 'Per unit'],
  ] as const;
  const offered = useContext(EditorContext) && fit.coefficients.some(({ spread }) => spread !== undefined);
  const controls = offered && (
    <Select label="Scale of numbers" value={perSpread} options={options} onChange={setPerSpread} />
  );
  const chart = forestChart(report, fit, perSpread);
  return chart && <Figure chart={chart} controls={controls} />;
}

function Projection({ report, fit }: { report: Report; fit: LdaSummary }) {
  const editor = useEditor();
  const { answer, busy, error } = useAnswer<'projection'>({ topic: 'projection', model: 'lda' });
  const chart = answer && projectionChart(report, fit, answer);
  if (!chart) return <Placeholder name="projection" title="LDA’s projection" error={error} />;
  return <Figure chart={chart} busy={busy} onPick={pointOpener(editor)} />;
}

function Neighbours({ report }: { report: Report }) {
  const { answer, busy, error } = useAnswer<'neighbourCurve'>({ topic: 'neighbourCurve', model: 'knn' });
  if (!answer) return <Placeholder name="neighbours" title="Error against k" error={error} />;
  return <Figure chart={neighbourChart(report, answer)} busy={busy} />;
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
export function ModelTab({ name }: { name: ModelName }) {
  const report = useEditor().report!;
  return useMemo(() => {
    const model = fittedModels(report).find((one) => one.name === name)!;
    const { fit } = model;
    return (
      <>
        <div class="pair roomy">
          <Importance key={name} report={report} model={model} />
          {fit.kind === 'logistic' && <Forest report={report} fit={fit} />}
          {fit.kind === 'lda' && <Projection report={report} fit={fit} />}
          {fit.kind === 'knn' && <Neighbours report={report} />}
        </div>
        <SummaryTables report={report} model={model} />
      </>
    );
  }, [report, name]);
}
