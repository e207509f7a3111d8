import { useState } from 'preact/hooks';
import { MODEL_TITLES, type ModelName } from '../../src/core/plan/plan';
import type { Report } from '../../src/core/report/report';
import { fittedModels } from '../../src/core/report/verdict';
import type { Identity } from '../messages';
import type { MatrixCell } from '../rows-table';
import type { Action, State, Tab } from '../state';
import { CompareOverview, CompareTab } from './compare';
import { useEditor } from './context';
import { DataTab } from './data-tab';
import { Header, type Slider } from './header';
import { MetricsTab } from './metrics-tab';
import { ModelTab } from './model-tab';
import { Notes, Notice } from './notice';
import { Overview } from './overview';
import type { Axes } from './regions-figure';
import { RowsTab } from './rows-tab';
import { Tabs } from './tabs';
import { ThresholdTab } from './threshold-tab';
import { useThreshold } from './use-threshold';

interface Props {
  state: State;
  report: Report;
  dispatch(action: Action): void;
}

/** The model to show: the one just chosen if the report has it, else the config's, else whichever there is. */
function modelOnShow({ choice, model }: State, report: Report): ModelName {
  const names = [...report.models.map(({ name }) => name), ...(report.pending ?? [])];
  return [choice?.value, model].find((name) => name && names.includes(name)) ?? names[0];
}

function Unfitted({ report, name, working }: { report: Report; name: ModelName; working: boolean }) {
  const entry = report.models.find((one) => one.name === name);
  const title = MODEL_TITLES[name];
  return (
    <section class="overview">
      {entry?.status === 'failed' ? (
        <div class="banner">
          <Notice kind="error" problem={{ message: entry.error, fixes: entry.fixes }} />
        </div>
      ) : (
        <p class="placeholder">{working ? `Fitting ${title}…` : `${title} has not been fitted.`}</p>
      )}
      <Notes notes={report.notes} />
    </section>
  );
}

export function Results({ state, report: received, dispatch }: Props) {
  const { post } = useEditor();
  const [axes, setAxes] = useState<Axes>();
  const [cell, setCell] = useState<MatrixCell>();
  const { tab, identity, threshold: draft } = state;
  const name = modelOnShow(state, received);
  const report = useThreshold(received, name, draft?.value);
  const model = fittedModels(report).find((one) => one.name === name);
  const working = state.work.type === 'working';

  const setMode = (mode: Identity['mode']) => {
    if (identity?.mode === mode) return;
    dispatch({ type: 'mode', mode });
    post({ type: 'mode', mode });
  };
  const open = (next: Tab) => {
    dispatch({ type: 'tab', tab: next });
    if (next === 'Compare') setMode('compare');
  };
  const choose = (next: ModelName) => {
    dispatch({ type: 'choose', model: next });
    if (next !== (state.choice?.value ?? state.model))
      post({ type: 'edit', edits: [{ path: ['model'], value: next }] });
    if (!state.config?.models.includes(next)) setMode('fit');
    window.scrollTo(0, 0);
  };
  const value = draft?.value ?? (model ?? fittedModels(report).at(0))?.threshold;
  const slider: Slider | undefined =
    typeof value === 'number'
      ? {
          value,
          slide: (threshold) => dispatch({ type: 'slide', threshold }),
          release(threshold) {
            dispatch({ type: 'release', threshold });
            post({ type: 'edit', edits: [{ path: ['threshold'], value: threshold }] });
          },
        }
      : undefined;
  const showRows = (picked: MatrixCell) => {
    setCell(picked);
    open('Rows');
    document.querySelector('[role="tablist"]')?.scrollIntoView({ block: 'nearest' });
  };

  const details = () => {
    if (tab === 'Data') return <DataTab report={received} config={state.config} />;
    if (tab === 'Compare') return <CompareTab report={report} axes={axes} setAxes={setAxes} choose={choose} />;
    if (!model) return <p class="muted">There is nothing to show here until {MODEL_TITLES[name]} fits.</p>;
    if (tab === 'Metrics') return <MetricsTab report={report} model={model} />;
    if (tab === 'Threshold') return <ThresholdTab report={report} model={model} slider={slider} />;
    if (tab === 'Model') return <ModelTab name={name} />;
    return <RowsTab report={report} model={model} cell={cell} setCell={setCell} draft={draft} />;
  };

  return (
    <>
      <Header report={report} name={state.choice?.value ?? name} model={model} slider={slider} choose={choose} />
      {tab === 'Compare' ? (
        <CompareOverview report={report} expected={state.config?.models ?? []} working={working} choose={choose} />
      ) : model ? (
        <Overview {...{ report, model, slider, axes, setAxes, showRows }} cell={tab === 'Rows' ? cell : undefined} />
      ) : (
        <Unfitted report={report} name={name} working={working} />
      )}
      <Tabs tab={tab} open={open}>
        {details()}
      </Tabs>
    </>
  );
}
