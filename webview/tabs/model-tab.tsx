import { useContext, useMemo } from 'preact/hooks';
import type { DrawnNode } from '../../src/core/models/diagnostics';
import { diagnosticsOf } from '../../src/core/models/registry';
import type { FittedReport, Report } from '../../src/core/report/report';
import { summaryTables } from '../../src/core/report/summary-tables';
import { fittedModels } from '../../src/core/report/verdict';
import { importanceChart } from '../charts/importance';
import { PaperContext, useEditor } from '../components/context';
import { Figure, Placeholder } from '../components/figure';
import { Folded } from '../components/folded';
import { TableCard } from '../components/table';
import { useSlowAnswer } from '../components/use-slow-answer';
import { LiveDiagnostics } from './diagnostics';
import { EFFECTS_TITLE, LiveEffects } from './effects';
import { TreeFigure } from './tree-figure';
import { WhatIfCard, type Scenario } from './what-if';

interface Props {
  report: Report;
  model: FittedReport;
}

function Importance({ report, model }: Props) {
  const question = { topic: 'importance', model: model.name } as const;
  const { answer, busy, error, waiting } = useSlowAnswer<'importance'>(
    question,
    'Trying each column',
    'Measure the columns',
  );
  if (answer) return <Figure chart={importanceChart(report, model, answer)} busy={busy} />;
  return (
    <Placeholder name="importance" title="Which columns matter" error={error}>
      {waiting}
    </Placeholder>
  );
}

/** Narrow tables share a row. */
export function SummaryTables({ report, model }: Props) {
  const isPaper = useContext(PaperContext);
  const tables = summaryTables(report, model);
  const omitted = isPaper ? tables.filter(({ detail }) => detail).map(({ title }) => title) : [];
  return (
    <>
      <div class="flow">{tables.map((table) => !table.detail && <TableCard key={table.title} table={table} />)}</div>
      {tables.map(
        (table) =>
          table.detail &&
          !isPaper && (
            <Folded key={table.title} title={table.title}>
              {() => <TableCard table={table} />}
            </Folded>
          ),
      )}
      {omitted.length > 0 && <p class="note">Too large for a page, and left out: {omitted.join('; ')}.</p>}
    </>
  );
}

interface TabProps extends Props {
  showLeaf(leaf: DrawnNode): void;
  scenario: Scenario;
  setScenario(scenario: Scenario): void;
}

/** The what-if lists the columns in the order of their effects. */
function EffectsAndWhatIf({ report, model, scenario, setScenario }: Omit<TabProps, 'showLeaf'>) {
  const question = { topic: 'effects', model: model.name } as const;
  const { answer, last, busy, error, waiting } = useSlowAnswer<'effects'>(
    question,
    'Moving each column',
    'Draw the effects',
  );
  return (
    <>
      {answer ? (
        <LiveEffects report={report} model={model} effects={answer} busy={busy} />
      ) : (
        <Placeholder name="effects" title={EFFECTS_TITLE} error={error}>
          {waiting}
        </Placeholder>
      )}
      <WhatIfCard {...{ report, model, scenario, setScenario }} effects={last} />
    </>
  );
}

/** Only the what-if depends on the threshold, so the rest is built once for each report. */
export function ModelTab({ showLeaf, ...moved }: TabProps) {
  const report = useEditor().report!;
  const { name } = moved.model;
  const [charts, tables] = useMemo(() => {
    const model = fittedModels(report).find((one) => one.name === name)!;
    const { tree } = diagnosticsOf(model.fit);
    return [
      <>
        {tree && <TreeFigure report={report} tree={tree} showLeaf={showLeaf} />}
        <div class="pair roomy">
          <Importance key={name} report={report} model={model} />
          <LiveDiagnostics report={report} model={model} />
        </div>
      </>,
      <SummaryTables report={report} model={model} />,
    ];
  }, [report, name]);
  return (
    <>
      {charts}
      <EffectsAndWhatIf {...moved} report={report} />
      {tables}
    </>
  );
}
