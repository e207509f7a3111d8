import type { ModelId } from '../../src/core/models/identity';
import { leadingModel, ranked } from '../../src/core/report/ranking';
import type { RegionsChoice } from '../../src/core/report/regions';
import type { FittedReport, Report } from '../../src/core/report/report';
import { comparisonTable, leaderTestsTable, pairedTestsTable } from '../../src/core/report/tables';
import { fittedModels, modelTitle, notRunModels, verdict } from '../../src/core/report/verdict';
import { regionsChart } from '../charts/regions';
import { ChangeLine } from '../components/change-line';
import { useEditor } from '../components/context';
import { Figure, Placeholder } from '../components/figure';
import { Folded } from '../components/folded';
import { Notes, Notice } from '../components/notice';
import { TableCard } from '../components/table';
import { ComparedCurves } from './compared-curves';
import { Ranking } from './ranking';
import { RegionsControls, useRegions, type RegionsState } from './regions-figure';
import { pointOpener } from './reveal-line';

interface Props {
  report: Report;
  choose(model: ModelId): void;
}

export function Failures({ report }: { report: Report }) {
  return (
    <>
      {report.models.map(
        (model) =>
          model.status === 'failed' && <Notice kind="warning" problem={{ message: model.error, fixes: model.fixes }} />,
      )}
    </>
  );
}

/** The suggestion's first sentence is the decision. */
export function SuggestionText({ message }: { message: string }) {
  const [decision, reasons] = message.split(/(?<=\.) (.*)/s);
  return (
    <p class="verdict">
      <strong>{decision}</strong> {reasons}
    </p>
  );
}

export function ComparisonDetails({ report }: { report: Report }) {
  return (
    <>
      <ComparedCurves report={report} />
      <div class="side-by-side">
        <TableCard table={comparisonTable(report)} />
      </div>
      {report.choice && <TableCard table={leaderTestsTable(report)} />}
      {report.choice && report.comparisons.length > 1 && (
        <Folded title={`All ${report.comparisons.length} paired tests`}>
          {() => <TableCard table={pairedTestsTable(report)} />}
        </Folded>
      )}
    </>
  );
}

function ModelRegions({ report, model, choice, choose }: Props & { model: FittedReport; choice?: RegionsChoice }) {
  const editor = useEditor();
  const { answer, busy, error } = useRegions(model.name, choice);
  const name = `regions-${model.name.replace(/[^\p{L}\d.]+/gu, '-')}`;
  const title = modelTitle(model);
  if (!answer) return <Placeholder name={name} title={title} error={error} />;
  const heading = (
    <button class="link" onClick={() => choose(model.name)}>
      {title}
    </button>
  );
  const chart = { ...regionsChart(report, model, answer, false), name, title };
  return <Figure chart={chart} heading={heading} busy={busy} onPick={pointOpener(editor)} uncaptioned />;
}

function ComparedRegions({ report, regions, choose }: Props & { regions: RegionsState }) {
  const models = ranked(report, 'roc_auc');
  const { answer } = useRegions(models[0].name, regions.choice);
  return (
    <>
      <div class="section-head">
        <h2>Decision regions, on the same axes</h2>
        {answer && <RegionsControls report={report} shown={answer} regions={regions} />}
      </div>
      {answer && <p class="note">{regionsChart(report, models[0], answer, false).caption}</p>}
      <div class="multiples">
        {models.map((model) => (
          <ModelRegions key={model.name} report={report} model={model} choice={regions.choice} choose={choose} />
        ))}
      </div>
    </>
  );
}

/** The suggestion, or why there is none. */
export function comparisonSummary(report: Report, working = false): string {
  const { pending = [], choice } = report;
  const fitted = fittedModels(report);
  if (choice) return choice.message;
  if (pending.length > 0) {
    const count = `${fitted.length} of ${report.models.length + pending.length} models`;
    return working ? `${count} so far. A suggestion comes when the rest are in.` : `${count} were fitted.`;
  }
  if (fitted.length > 0) return `Only ${modelTitle(fitted[0])} fitted. ${verdict(report, fitted[0])}`;
  return notRunModels(report).length > 0
    ? 'No model was run. Each would take over half a minute with this table and validation.'
    : 'No model fitted.';
}

export function CompareTab({ report, working, regions, choose }: Props & { working: boolean; regions: RegionsState }) {
  const fitted = fittedModels(report);
  return (
    <>
      <section class="lead" aria-label="Comparison">
        <SuggestionText message={comparisonSummary(report, working)} />
        <ChangeLine report={report} name={leadingModel(report)?.name} />
        <Failures report={report} />
        <Notes notes={report.notes} />
      </section>
      <Ranking report={report} working={working} choose={choose} />
      {fitted.length > 0 && <ComparisonDetails report={report} />}
      {fitted.length > 0 && !(working && report.pending) && (
        <ComparedRegions report={report} regions={regions} choose={choose} />
      )}
    </>
  );
}
