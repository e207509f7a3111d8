// The charts that only some models have. Each model's definition says which.
import { useContext, useState } from 'preact/hooks';
import type { OddsRatios, ProjectionAxes, TuningCurve } from '../../src/core/models/diagnostics';
import { diagnosticsOf } from '../../src/core/models/registry';
import type { Snapshot } from '../../src/core/report/questions';
import type { FittedReport, Report } from '../../src/core/report/report';
import { oddsRatioChart } from '../charts/odds-ratios';
import { PROJECTION, projectionChart } from '../charts/projection';
import { TUNING_CHARTS, tuningChart } from '../charts/tuning-curves';
import { EditorContext, useEditor } from '../components/context';
import { Figure, Placeholder } from '../components/figure';
import { Select } from '../components/select';
import { useAnswer } from '../components/use-answer';
import { pointOpener } from './reveal-line';

interface Props {
  report: Report;
  model: FittedReport;
}

function OddsRatioFigure({ report, fit }: { report: Report; fit: OddsRatios }) {
  const [perSpread, setPerSpread] = useState(true);
  const options = [
    [true, 'Per standard deviation'],
    [false, 'Per unit'],
  ] as const;
  const offered = useContext(EditorContext) && fit.coefficients.some(({ spread }) => spread !== undefined);
  const controls = offered && (
    <Select label="Scale of numbers" value={perSpread} options={options} onChange={setPerSpread} />
  );
  const chart = oddsRatioChart(report, fit, perSpread);
  return chart && <Figure chart={chart} controls={controls} />;
}

function ProjectionFigure({ report, model, axes }: Props & { axes: ProjectionAxes }) {
  const editor = useEditor();
  const { answer, busy, error } = useAnswer<'projection'>({ topic: 'projection', model: model.name });
  const chart = answer && projectionChart(report, axes, answer);
  if (!chart) return <Placeholder {...PROJECTION} error={error} />;
  return <Figure chart={chart} busy={busy} onPick={pointOpener(editor)} />;
}

function TuningFigure({ report, model, kind }: Props & { kind: TuningCurve['kind'] }) {
  const { answer, busy, error } = useAnswer<'tuningCurve'>({ topic: 'tuningCurve', model: model.name });
  if (!answer) return <Placeholder {...TUNING_CHARTS[kind]} error={error} />;
  return <Figure chart={tuningChart(report, model, answer)} busy={busy} />;
}

/** In the panel, which asks the engine for what the report does not hold. */
export function LiveDiagnostics({ report, model }: Props) {
  const { oddsRatios, projection, tuningCurve } = diagnosticsOf(model.fit);
  return (
    <>
      {oddsRatios && <OddsRatioFigure report={report} fit={oddsRatios} />}
      {projection && <ProjectionFigure report={report} model={model} axes={projection} />}
      {tuningCurve && <TuningFigure report={report} model={model} kind={tuningCurve} />}
    </>
  );
}

/** In the HTML report, which is saved with the answers. */
export function SavedDiagnostics({ report, model, view }: Props & { view: Snapshot['views'][number] }) {
  const { oddsRatios, projection } = diagnosticsOf(model.fit);
  const projected = projection && view.projection && projectionChart(report, projection, view.projection);
  return (
    <>
      {oddsRatios && <OddsRatioFigure report={report} fit={oddsRatios} />}
      {projected && <Figure chart={projected} />}
      {view.tuningCurve && <Figure chart={tuningChart(report, model, view.tuningCurve)} />}
    </>
  );
}
