import { useContext, useState } from 'preact/hooks';
import { MODEL_NAMES, MODEL_TITLES, type ModelName } from '../../src/core/plan/plan';
import { fixed, percent } from '../../src/core/report/format';
import { className, METRIC_TITLES } from '../../src/core/report/glossary';
import type { FittedReport, Report } from '../../src/core/report/report';
import { comparisonTable, pairedTestsTable } from '../../src/core/report/tables';
import { fittedModels, modelTitle, verdict } from '../../src/core/report/verdict';
import { overlayChart, PRECISION_RECALL, ROC } from '../charts/curves';
import { intervalChart, intervalMetrics, type IntervalMetric } from '../charts/intervals';
import { regionsChart } from '../charts/regions';
import { modelColor } from '../charts/theme';
import { EditorContext, useEditor } from './context';
import { Figure, Placeholder } from './figure';
import { Notes, Notice } from './notice';
import { AxisSelects, pointOpener, useRegions, type Axes, type AxisChoice } from './regions-figure';
import { named, Select } from './select';
import { Table } from './table';
import { ThemeContext } from './use-theme';

interface Props {
  report: Report;
  choose(model: ModelName): void;
}

export function Overlay({ kind, report }: { kind: typeof ROC; report: Report }) {
  const { classes, positive } = report.data;
  const [chosen, setChosen] = useState<string>();
  const hardest = fittedModels(report)[0]
    .curves.toSorted((a, b) => (a.auc ?? 1) - (b.auc ?? 1))
    .at(0);
  const label = positive ?? classes.find((one) => one === chosen) ?? hardest?.class ?? classes[0];
  const controls = positive === null && (
    <Select label={`Class for ${kind.title}`} value={label} options={named(classes)} onChange={setChosen} />
  );
  return <Figure chart={overlayChart(kind, report, label)} controls={controls} />;
}

export function Intervals({ report }: { report: Report }) {
  const metrics = intervalMetrics(report);
  const [chosen, setChosen] = useState<IntervalMetric>('roc_auc');
  const metric = metrics.includes(chosen) ? chosen : metrics[0];
  const options = metrics.map((name) => [name, METRIC_TITLES[name]] as const);
  const controls = useContext(EditorContext) && (
    <Select label="Metric" value={metric} options={options} onChange={setChosen} />
  );
  return <Figure chart={intervalChart(report, metric)} controls={controls} />;
}

function ModelList({ report, names, working, choose }: Props & { names: ModelName[]; working: boolean }) {
  const theme = useContext(ThemeContext)!;
  const { baseline, choice, data } = report;
  return (
    <div class="card models">
      <div class="card-head">
        <h2>Models</h2>
      </div>
      {names.map((name) => {
        const model = report.models.find((one) => one.name === name);
        return (
          <button class="model" title={`Open ${MODEL_TITLES[name]}`} onClick={() => choose(name)}>
            <svg class="swatch" viewBox="0 0 2 2" aria-hidden="true">
              <circle cx={1} cy={1} r={1} fill={modelColor(name, theme)} />
            </svg>
            <span>
              <strong>{MODEL_TITLES[name]}</strong> {model?.status === 'ok' && <small>{model.variant}</small>}
            </span>
            {choice?.model === name && !report.pending?.length && <span class="badge">Suggested</span>}
            <span class="muted">
              {!model && (working ? 'Fitting…' : 'Not fitted')}
              {model?.status === 'failed' && 'Could not be fitted'}
              {model?.status === 'ok' &&
                `AUC ${fixed(model.metrics.roc_auc)} · accuracy ${percent(model.metrics.accuracy, 1)}`}
            </span>
          </button>
        );
      })}
      <p class="note">
        Always saying {className(data, baseline.class)} gives {percent(baseline.metrics.accuracy, 1)}. Click a model to
        open it.
      </p>
    </div>
  );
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

/** `expected` are the models that the config compares, which the last report may not hold yet. */
export function CompareOverview({
  report,
  expected,
  working,
  choose,
}: Props & { expected: ModelName[]; working: boolean }) {
  const fitted = fittedModels(report);
  const present = [...expected, ...report.models.map(({ name }) => name), ...(report.pending ?? [])];
  const names = MODEL_NAMES.filter((name) => present.includes(name));
  const unfinished = names.length > report.models.length;
  const summary = unfinished
    ? `${report.models.length} of ${names.length} models so far, all on the same rows.`
    : (report.choice?.message ??
      (fitted.length ? `Only ${modelTitle(fitted[0])} fitted. ${verdict(report, fitted[0])}` : 'No model fitted.'));
  return (
    <section class="overview" aria-label="Comparison">
      <p class="verdict">{summary}</p>
      <Failures report={report} />
      <Notes notes={report.notes} />
      <div class="trio">
        <ModelList report={report} names={names} working={working} choose={choose} />
        {fitted.length > 0 && <Intervals report={report} />}
        {fitted.length > 0 && <Overlay kind={ROC} report={report} />}
      </div>
    </section>
  );
}

function Multiple({ report, model, axes, choose }: Props & { model: FittedReport; axes?: Axes }) {
  const editor = useEditor();
  const { answer, busy, error } = useRegions(report, model.name, axes);
  const name = `regions-${model.name}`;
  const title = modelTitle(model);
  if (!answer) return <Placeholder name={name} title={title} error={error} />;
  const heading = (
    <button class="link" onClick={() => choose(model.name)}>
      {title}
    </button>
  );
  const chart = { ...regionsChart(report, model, answer, false), name, title };
  return <Figure chart={chart} heading={heading} busy={busy} onPick={pointOpener(editor)} />;
}

export function CompareTables({ report, choose }: { report: Report; choose?: Props['choose'] }) {
  const fitted = fittedModels(report);
  const heading = (row: number, column: number) => {
    const model = row < 0 && column > 0 ? fitted.at(column - 1) : undefined;
    return (
      choose &&
      model && (
        <button class="link" onClick={() => choose(model.name)}>
          {MODEL_TITLES[model.name]}
        </button>
      )
    );
  };
  return (
    <div class="pair wide-first">
      <Table table={comparisonTable(report)} cell={heading} />
      <div class="stack">
        {report.comparisons.length > 0 && <Table table={pairedTestsTable(report)} />}
        <Overlay kind={PRECISION_RECALL} report={report} />
      </div>
    </div>
  );
}

export function CompareTab({ report, axes, setAxes, choose }: Props & AxisChoice) {
  const fitted = fittedModels(report);
  const { answer } = useRegions(report, fitted.at(0)?.name, axes);
  if (!fitted.length) return <p class="muted">There is nothing to compare until a model fits.</p>;
  return (
    <>
      <CompareTables report={report} choose={choose} />
      <div class="section-head">
        <h2>Decision regions, on the same axes</h2>
        {answer && <AxisSelects report={report} regions={answer} setAxes={setAxes} />}
      </div>
      <div class="multiples">
        {fitted.map((model) => (
          <Multiple key={model.name} report={report} model={model} axes={axes} choose={choose} />
        ))}
      </div>
    </>
  );
}
