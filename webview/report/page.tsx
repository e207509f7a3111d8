import { useMemo } from 'preact/hooks';
import { diagnosticsOf } from '../../src/core/models/registry';
import type { Snapshot } from '../../src/core/report/questions';
import { leadingModel } from '../../src/core/report/ranking';
import type { FittedReport, Report } from '../../src/core/report/report';
import { metricsTable, perClassTable } from '../../src/core/report/tables';
import { fittedModels, headline, modelTitle, notRunModels } from '../../src/core/report/verdict';
import { confusionChart } from '../charts/confusion';
import { curveChart, ROC } from '../charts/curves';
import { importanceChart } from '../charts/importance';
import { regionsChart } from '../charts/regions';
import { PaperContext } from '../components/context';
import { Figure } from '../components/figure';
import { Notice } from '../components/notice';
import { TableCard } from '../components/table';
import { readTheme, ThemeContext } from '../components/use-theme';
import { Verdict } from '../components/verdict';
import { ComparisonDetails, comparisonSummary, Failures, SuggestionText } from '../tabs/compare-tab';
import { SavedDiagnostics } from '../tabs/diagnostics';
import { SavedEffects } from '../tabs/effects';
import { GroupTables } from '../tabs/groups';
import { SummaryTables } from '../tabs/model-tab';
import { Ranking } from '../tabs/ranking';
import { HeldValues } from '../tabs/regions-figure';
import { rowsTable } from '../tabs/rows-table';
import { ThresholdCharts } from '../tabs/threshold-tab';
import { TreeFigure } from '../tabs/tree-figure';
import { Front } from './front';
import { Sources } from './sources';

type View = Snapshot['views'][number];

function ModelSection({ report, model, view }: { report: Report; model: FittedReport; view: View }) {
  const { tree } = diagnosticsOf(model.fit);
  return (
    <section class="chapter stack">
      <h2>{modelTitle(model)}</h2>
      <Verdict report={report} model={{ ...model, variant: undefined }} />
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
      {view.errors
        ?.toSorted((a, b) => b.rows.total - a.rows.total)
        .map((cell) => (
          <TableCard table={rowsTable(report, cell, cell.rows)} />
        ))}
    </section>
  );
}

/** The HTML report: a page for anyone, and then everything else, to read from top to bottom. */
export function ReportPage({ snapshot }: { snapshot: Snapshot }) {
  const { report, views } = snapshot;
  const theme = useMemo(readTheme, []);
  const lead = leadingModel(report);
  const models = fittedModels(report).sort((a, b) => Number(b === lead) - Number(a === lead));
  return (
    <ThemeContext.Provider value={theme}>
      <PaperContext.Provider value={true}>
        <main>
          <Front snapshot={snapshot} />
          <section class="details stack">
            <div>
              <h2>The technical details</h2>
              <p class="muted">{headline(report)}</p>
            </div>
            <Failures report={report} />
            {report.notes.map((note) => note.severity === 'warning' && <Notice kind="warning" problem={note} />)}
          </section>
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
          <Sources snapshot={snapshot} />
        </main>
      </PaperContext.Provider>
    </ThemeContext.Provider>
  );
}
