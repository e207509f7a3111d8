import { useLayoutEffect, useState } from 'preact/hooks';
import type { DrawnNode } from '../../src/core/models/diagnostics';
import { titleOf, type ModelId } from '../../src/core/models/identity';
import type { RegionsChoice } from '../../src/core/report/regions';
import type { Report } from '../../src/core/report/report';
import { leadingModel } from '../../src/core/report/ranking';
import { fittedModels, modelTitle } from '../../src/core/report/verdict';
import { ChartModelContext, useEditor } from '../components/context';
import { Notes, Notice } from '../components/notice';
import type { Slider } from '../components/threshold-control';
import { ExploreTab } from '../explore/explore-tab';
import { chosenModel, modelOnShow, TABS, type Action, type State, type Tab } from '../state/state';
import { CompareTab } from '../tabs/compare-tab';
import { MetricsTab } from '../tabs/metrics-tab';
import { ModelTab } from '../tabs/model-tab';
import { Overview } from '../tabs/overview-tab';
import { RowsTab } from '../tabs/rows-tab';
import type { ClassPair } from '../tabs/rows-table';
import { ScoredTab } from '../tabs/scored-tab';
import { ThresholdTab } from '../tabs/threshold-tab';
import type { Scenario } from '../tabs/what-if';
import { Header } from './header';
import { TAB_PANEL, Tabs } from './tabs';
import { useThreshold } from './use-threshold';

interface Props {
  state: State;
  report: Report;
  dispatch(action: Action): void;
  open(tab: Tab): void;
}

function Unfitted({ report, name }: { report: Report; name: ModelId }) {
  const entry = report.models.find((one) => one.name === name);
  if (entry?.status !== 'failed') return <p class="placeholder">{titleOf(name)} has not been fitted.</p>;
  return (
    <section class="lead">
      <div class="banner">
        <Notice kind="error" problem={{ message: entry.error, fixes: entry.fixes }} />
      </div>
      <Notes notes={report.notes} />
    </section>
  );
}

export function Results({ state, report: received, dispatch, open }: Props) {
  const { post } = useEditor();
  const [choice, setChoice] = useState<RegionsChoice>();
  const [cell, setCell] = useState<ClassPair>();
  const [leaf, setLeaf] = useState<DrawnNode>();
  const [explaining, setExplaining] = useState(false);
  const [scenario, setScenario] = useState<Scenario>({ changes: [] });
  const { tab, scored, threshold: draft } = state;
  const comparing = tab === 'Compare';
  const name = modelOnShow(state);
  const working = state.work.type === 'working';
  const fitted = fittedModels(received);
  const lead = comparing ? leadingModel(received)?.name : name;
  const report = useThreshold(received, lead ?? name, draft?.value);
  const model = fittedModels(report).find((one) => one.name === lead);
  useLayoutEffect(() => window.scrollTo(0, 0), [tab]);

  const choose = (next: ModelId) => {
    dispatch({ type: 'choose', model: next });
    if (next !== chosenModel(state)) post({ type: 'edit', edits: [{ path: ['model'], value: next }] });
    if (comparing) open('Overview');
  };
  const regions = {
    choice,
    choose(next: RegionsChoice) {
      setChoice(next);
      post({ type: 'regions', choice: next });
    },
  };
  const value = draft?.value ?? (model ?? fitted.at(0))?.threshold;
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
  const showRows = (picked: ClassPair) => {
    setCell(picked);
    setLeaf(undefined);
    open('Rows');
  };
  const showLeaf = (picked: DrawnNode) => {
    setLeaf(picked);
    open('Rows');
  };
  const tryRow = (line: number) => {
    setScenario({ line, picked: true, arriving: true, changes: [] });
    open('Model');
  };

  // A comparison's charts name their models themselves, and Explore's have none.
  const shown = model && !comparing && tab !== 'Explore' ? { name: model.name, title: modelTitle(model) } : undefined;
  const scorer = tab === 'Scored' && scored?.scoring.model;
  const charted = scorer ? { name: scorer, title: titleOf(scorer) } : shown;
  const content = () => {
    if (tab === 'Scored') return <ScoredTab scored={scored!} open={() => post({ type: 'openScored' })} />;
    if (tab === 'Explore') return <ExploreTab />;
    if (state.switching) return working ? <p class="placeholder" aria-busy="true" /> : null;
    if (comparing) return <CompareTab report={report} working={working} regions={regions} choose={choose} />;
    if (!model) return <Unfitted report={report} name={name} />;
    if (tab === 'Metrics') return <MetricsTab report={report} model={model} moved={draft?.value} />;
    if (tab === 'Threshold') return <ThresholdTab report={report} model={model} slider={slider} />;
    if (tab === 'Model') return <ModelTab {...{ report, model, showLeaf, scenario, setScenario }} />;
    if (tab === 'Rows')
      return <RowsTab {...{ report, model, cell, setCell, leaf, setLeaf, explaining, setExplaining, tryRow, draft }} />;
    return <Overview {...{ report, model, slider, regions, showRows }} />;
  };

  return (
    <>
      <Header
        report={report}
        configName={state.configName}
        name={comparing ? undefined : chosenModel(state)}
        variants={state.config?.variants.map((variant) => variant.name) ?? []}
        exported={model && (comparing ? model.name : chosenModel(state))}
        history={state.history}
        slider={slider}
        choose={choose}
      >
        <Tabs tabs={scored ? [...TABS, 'Scored'] : TABS} tab={tab} open={open} />
      </Header>
      <div
        role="tabpanel"
        id={TAB_PANEL}
        aria-labelledby={`tab-${tab}`}
        tabIndex={-1}
        class={tab === 'Overview' ? 'overview' : 'stack'}
      >
        <ChartModelContext.Provider value={charted}>{content()}</ChartModelContext.Provider>
      </div>
    </>
  );
}
