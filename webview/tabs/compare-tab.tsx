import { useState } from 'preact/hooks';
import type { ModelName } from '../../src/core/models/registry';
import type { RegionsChoice } from '../../src/core/report/regions';
import type { FittedReport, Report } from '../../src/core/report/report';
import { comparisonTable, pairedTestsTable } from '../../src/core/report/tables';
import { fittedModels, modelTitle, verdict } from '../../src/core/report/verdict';
import { overlayChart, PRECISION_RECALL, ROC } from '../charts/curves';
import { regionsChart } from '../charts/regions';
import { useEditor } from '../components/context';
import { Figure, Placeholder } from '../components/figure';
import { Notes, Notice } from '../components/notice';
import { optionsOf, Select } from '../components/select';
import { TableCard } from '../components/table';
import { Ranking } from './ranking';
import { ranked } from './ranking-table';
import { pointOpener, RegionsControls, useRegions, type RegionsState } from './regions-figure';

interface Props {
  report: Report;
  choose(model: ModelName): void;
}

function Overlay({ kind, report }: { kind: typeof ROC; report: Report }) {
  const { classes, positive } = report.data;
  const [chosen, setChosen] = useState<string>();
  const hardest = fittedModels(report)[0]
    .curves.toSorted((a, b) => (a.auc ?? 1) - (b.auc ?? 1))
    .at(0);
  const label = positive ?? classes.find((one) => one === chosen) ?? hardest?.class ?? classes[0];
  const controls = positive === null && (
    <Select label={`Class for ${kind.title}`} value={label} options={optionsOf(classes)} onChange={setChosen} />
  );
  return <Figure chart={overlayChart(kind, report, label)} controls={controls} />;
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
      <div class="pair">
        <Overlay kind={ROC} report={report} />
        <Overlay kind={PRECISION_RECALL} report={report} />
      </div>
      <div class="flow">
        <TableCard table={comparisonTable(report)} />
        {report.comparisons.length > 0 && <TableCard table={pairedTestsTable(report)} />}
      </div>
    </>
  );
}

function Multiple({ report, model, choice, choose }: Props & { model: FittedReport; choice?: RegionsChoice }) {
  const editor = useEditor();
  const { answer, busy, error } = useRegions(model.name, choice);
  const name = `regions-${model.name}`;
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

function Multiples({ report, regions, choose }: Props & { regions: RegionsState }) {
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
          <Multiple key={model.name} report={report} model={model} choice={regions.choice} choose={choose} />
        ))}
      </div>
    </>
  );
}

export function CompareTab({ report, working, regions, choose }: Props & { working: boolean; regions: RegionsState }) {
  const fitted = fittedModels(report);
  const { pending = [], choice } = report;
  const summary = pending.length
    ? `${report.models.length} of ${report.models.length + pending.length} models ${working ? 'so far' : 'were fitted'}.`
    : fitted.length
      ? `Only ${modelTitle(fitted[0])} fitted. ${verdict(report, fitted[0])}`
      : 'No model fitted.';
  return (
    <>
      <section class="lead" aria-label="Comparison">
        <SuggestionText message={choice && !pending.length ? choice.message : summary} />
        <Failures report={report} />
        <Notes notes={report.notes} />
      </section>
      <Ranking
        report={report}
        waiting={pending.map((name) => [name, working ? 'Fitting…' : 'Not fitted'])}
        choose={choose}
      />
      {fitted.length > 0 && <ComparisonDetails report={report} />}
      {fitted.length > 0 && <Multiples report={report} regions={regions} choose={choose} />}
    </>
  );
}
