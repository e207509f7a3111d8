import { useContext, useMemo } from 'preact/hooks';
import type { ModelId } from '../../src/core/models/identity';
import type { Regions, RegionsChoice } from '../../src/core/report/regions';
import type { FittedReport, Report } from '../../src/core/report/report';
import { heldText, MOST_HELD, regionsChart } from '../charts/regions';
import { PaperContext, useEditor } from '../components/context';
import { Figure, Placeholder } from '../components/figure';
import { optionsOf, Select } from '../components/select';
import { useAnswer } from '../components/use-answer';
import { pointOpener } from './reveal-line';

export interface RegionsState {
  /** Absent until the user chooses. */
  choice?: RegionsChoice;
  choose(choice: RegionsChoice): void;
}

export function useRegions(model: ModelId, choice: RegionsChoice | undefined) {
  return useAnswer<'regions'>({ topic: 'regions', model, ...choice });
}

/** Of more features than this, the lists of axes offer the most informative. */
const MOST_AXES = 2000;

const METHODS = [
  [false, 'Rows nearby'],
  [true, 'Exact slice'],
] as const;

export function RegionsControls({ report, shown, regions }: { report: Report; shown: Regions; regions: RegionsState }) {
  const { features, byRelevance } = report.data;
  const { method } = shown;
  const [x, y] = [shown.x.feature, shown.y?.feature];
  // With hundreds of features, the lists must not be rebuilt at each step of the slider.
  return useMemo(() => {
    if (features.length < 2) return null;
    const listed = features.length > MOST_AXES ? byRelevance?.slice(0, MOST_AXES).map((j) => features[j]) : undefined;
    const names = (listed ?? features).map(({ name }) => name);
    const options = optionsOf([...new Set([...names, x, y ?? x])]);
    const change = (part: RegionsChoice) => regions.choose({ x, y, slice: method === 'slice', ...part });
    return (
      <>
        {method !== 'exact' && (
          <Select
            label="Shading"
            value={method === 'slice'}
            options={METHODS}
            onChange={(slice) => change({ slice })}
          />
        )}
        <div class="axes">
          <Select
            label="Horizontal axis"
            value={x}
            options={options}
            onChange={(to) => change({ x: to, y: to === y ? x : y })}
          />
          <Select<string | undefined>
            label="Vertical axis"
            value={y}
            options={[...options.filter(([name]) => y !== undefined || name !== x), [undefined, '(probability)']]}
            onChange={(to) => change({ x: to === x ? y! : x, y: to })}
          />
        </div>
      </>
    );
  }, [features, byRelevance, x, y, method]);
}

/** All that a slice holds, where its caption has no room for it. */
export function HeldValues({ held }: Regions) {
  const isPaper = useContext(PaperContext);
  if (held.length <= MOST_HELD) return null;
  return (
    <details class="held" open={isPaper}>
      <summary>The values held</summary>
      <p tabIndex={0}>{held.map(heldText).join(', ')}</p>
    </details>
  );
}

export function RegionsFigure({
  report,
  model,
  regions,
}: {
  report: Report;
  model: FittedReport;
  regions: RegionsState;
}) {
  const editor = useEditor();
  const { answer, busy, error } = useRegions(model.name, regions.choice);
  if (!answer) return <Placeholder name="regions" title="Decision regions" error={error} />;
  return (
    <Figure
      fill
      chart={regionsChart(report, model, answer)}
      busy={busy}
      controls={<RegionsControls report={report} shown={answer} regions={regions} />}
      onPick={pointOpener(editor)}
    >
      <HeldValues {...answer} />
    </Figure>
  );
}
