import { useMemo } from 'preact/hooks';
import { diagnosticsOf } from '../../src/core/models/registry';
import type { Snapshot } from '../../src/core/report/questions';
import type { FittedReport, Report } from '../../src/core/report/report';
import { metricsTable, perClassTable } from '../../src/core/report/tables';
import { fittedModels, headlineParts, modelTitle, notRunModels } from '../../src/core/report/verdict';
import { counted } from '../../src/core/text/format';
import { confusionChart } from '../charts/confusion';
import { curveChart, ROC } from '../charts/curves';
import { importanceChart } from '../charts/importance';
import { regionsChart } from '../charts/regions';
import { Figure } from '../components/figure';
import { Folded } from '../components/folded';
import { Notice } from '../components/notice';
import { TableCard } from '../components/table';
import { readTheme, ThemeContext } from '../components/use-theme';
import { ComparisonDetails, comparisonSummary, Failures, SuggestionText } from '../tabs/compare-tab';
import { SavedDiagnostics } from '../tabs/diagnostics';
import { SavedEffects } from '../tabs/effects';
import { GroupTables } from '../tabs/groups';
import { SummaryTables } from '../tabs/model-tab';
import { Verdict } from '../tabs/overview-tab';
import { Ranking } from '../tabs/ranking';
import { columnsTable } from '../explore/reading-table';
import { HeldValues } from '../tabs/regions-figure';
import { rowsTable } from '../tabs/rows-table';
import { ThresholdCharts } from '../tabs/threshold-tab';
import { TreeFigure } from '../tabs/tree-figure';

type View = Snapshot['views'][number];

/** With many classes there are many kinds of error, and the rarer ones are folded away. */
const OPEN_ERRORS = 4;

function ErrorRows({ report, cells }: { report: Report; cells: NonNullable<View['errors']> }) {
  const tables = cells
    .toSorted((a, b) => b.rows.total - a.rows.total)
    .map((cell) => <TableCard table={rowsTable(report, cell, cell.rows)} />);
  const rest = tables.slice(OPEN_ERRORS);
  return (
    <>
      {tables.slice(0, OPEN_ERRORS)}
      {rest.length > 0 && (
        <Folded title={counted(rest.length, 'rarer kind') + ' of error'}>
          {() => <div class="stack">{rest}</div>}
        </Folded>
      )}
    </>
  );
}

function ModelSection({ report, model, view }: { report: Report; model: FittedReport; view: View }) {
  const { tree } = diagnosticsOf(model.fit);
  return (
    <section class="chapter stack">
      <h2>{modelTitle(model)}</h2>
      <Verdict report={report} model={{ ...model, variant: undefined }} />
      {model.betterThreshold && <Notice kind="warning" problem={model.betterThreshold} />}
      <div class="trio">
        <Figure chart={confusionChart(report, model)} />
        <Figure chart={curveChart(ROC, report, model)} />
        <Figure chart={regionsChart(report, model, view.regions)}>
          <HeldValues {...view.regions} />
        </Figure>
      </div>
      <div class="explained">
        <TableCard table={metricsTable(report, model, true)} />
      </div>
      {report.data.positive === null && <TableCard table={perClassTable(report, model)} />}
      {model.groups && <GroupTables report={report} groups={model.groups} threshold={model.threshold} />}
      <ThresholdCharts report={report} model={model} />
      {tree && <TreeFigure report={report} tree={tree} />}
      <div class="pair">
        <SavedDiagnostics report={report} model={model} view={view} />
        <Figure chart={importanceChart(report, model, view.importance)} />
      </div>
      <SavedEffects report={report} effects={view.effects} />
      <SummaryTables report={report} model={model} />
      <ErrorRows report={report} cells={view.errors ?? []} />
    </section>
  );
}

/** The HTML report: everything at once, to read from top to bottom. */
export function Page({ snapshot: { report, views, configText, dataHash, withRows } }: { snapshot: Snapshot }) {
  const theme = useMemo(readTheme, []);
  const [file, ...facts] = headlineParts(report);
  const suggested = (model: FittedReport) => Number(model.name === report.choice?.model);
  const models = fittedModels(report).sort((a, b) => suggested(b) - suggested(a));
  return (
    <ThemeContext.Provider value={theme}>
      <main>
        <header class="headline">
          <h1>{file}</h1>
          {facts.map((fact) => (
            <span>{fact}</span>
          ))}
        </header>
        <Failures report={report} />
        {report.notes.map((note) => note.severity === 'warning' && <Notice kind="warning" problem={note} />)}
        {report.models.length > 1 && (
          <section class="chapter stack">
            <h2>Which model</h2>
            <SuggestionText message={comparisonSummary(report)} />
            <Ranking report={report} />
            {notRunModels(report).map(({ message }) => (
              <Notice kind="info" problem={{ message }} />
            ))}
            <ComparisonDetails report={report} />
          </section>
        )}
        {models.map((model) => (
          <ModelSection report={report} model={model} view={views.find((view) => view.model === model.name)!} />
        ))}
        <section class="chapter stack">
          <h2>The data and the config</h2>
          {report.notes.map((note) => note.severity === 'info' && <Notice kind="info" problem={note} />)}
          <TableCard table={columnsTable(report.data)} />
          <pre>{configText}</pre>
          <p class="note">
            SHA-256 of {file}: <code>{dataHash}</code>. This page holds {withRows ? 'some' : 'none'} of the table’s
            rows. Made by Classify CSV.
          </p>
        </section>
      </main>
    </ThemeContext.Provider>
  );
}
