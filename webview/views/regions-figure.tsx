import { useMemo } from 'preact/hooks';
import type { ModelName } from '../../src/core/plan/plan';
import type { Regions } from '../../src/core/report/questions';
import type { FittedReport, Report } from '../../src/core/report/report';
import { regionsChart } from '../charts/regions';
import { useAnswer, useEditor, type Editor } from './context';
import { Figure, Placeholder } from './figure';
import type { Pick } from './live-view';
import { named, Select } from './select';

export interface Axes {
  x: string;
  y?: string;
}

export interface AxisChoice {
  /** Absent until the user chooses. */
  axes?: Axes;
  setAxes(axes: Axes): void;
}

export function useRegions({ data }: Report, model: ModelName | undefined, axes: Axes | undefined) {
  const known = (name?: string) => name === undefined || data.features.some((feature) => feature.name === name);
  return useAnswer<'regions'>(model && { topic: 'regions', model, ...(known(axes?.x) && known(axes?.y) && axes) });
}

/** Opens a scored row's line, which under `file` validation is in the test file. */
export function revealLine({ post, report }: Editor, line: number): void {
  post({ type: 'reveal', place: { file: report?.validation.method === 'file' ? 'other' : 'data', line } });
}

export function pointOpener(editor: Editor) {
  return ({ datum }: Pick) => typeof datum?.line === 'number' && revealLine(editor, datum.line);
}

export function AxisSelects({ report, regions, setAxes }: { report: Report; regions: Regions } & AxisChoice) {
  const { features } = report.data;
  const [x, y] = [regions.x.feature, regions.y?.feature];
  // With 2,000 features, the lists must not be rebuilt at each step of the slider.
  return useMemo(() => {
    if (features.length < 2) return null;
    const options = named(features.map(({ name }) => name));
    return (
      <div class="axes">
        <Select
          label="Horizontal axis"
          value={x}
          options={options}
          onChange={(to) => setAxes({ x: to, y: to === y ? x : y })}
        />
        <Select<string | undefined>
          label="Vertical axis"
          value={y}
          options={[...options.filter(([name]) => y !== undefined || name !== x), [undefined, '(probability)']]}
          onChange={(to) => setAxes({ x: to === x ? y! : x, y: to })}
        />
      </div>
    );
  }, [features, x, y]);
}

/** With more letters than this in the two lists, the heading gives way to them. */
const LONG_NAMES = 22;

export function RegionsFigure({ report, model, axes, setAxes }: { report: Report; model: FittedReport } & AxisChoice) {
  const editor = useEditor();
  const { answer, busy, error } = useRegions(report, model.name, axes);
  if (!answer) return <Placeholder name="regions" title="Decision regions" error={error} />;
  const names = `${answer.x.feature}${answer.y?.feature ?? ''}`;
  return (
    <Figure
      heading={names.length > LONG_NAMES ? 'Regions' : undefined}
      chart={regionsChart(report, model, answer)}
      busy={busy}
      controls={<AxisSelects report={report} regions={answer} setAxes={setAxes} />}
      onPick={pointOpener(editor)}
    />
  );
}
