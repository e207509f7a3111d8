import { useLayoutEffect, useState } from 'preact/hooks';
import { definitionOf } from '../../src/core/models/registry';
import { targetText } from '../../src/core/report/verdict';
import type { FromModelView, ModelMessage, ScoredMessage, ToModelView } from '../../src/protocol/panel-messages';
import { Notice } from '../components/notice';
import { ThemeContext, useLiveTheme } from '../components/use-theme';
import { ModelSummary } from '../saved/model-summary';
import type { Tab } from '../state/state';
import { ScoredTab } from '../tabs/scored-tab';
import { TAB_PANEL, Tabs } from './tabs';

/** The page of a saved model's tab. */
export function ModelApp({ post }: { post: (message: FromModelView) => void }) {
  const theme = useLiveTheme();
  const [model, setModel] = useState<ModelMessage>();
  const [scored, setScored] = useState<ScoredMessage>();
  const [tab, setTab] = useState<Tab>('Model');

  useLayoutEffect(() => {
    window.addEventListener('message', ({ data: message }: MessageEvent<ToModelView>) => {
      if (message.type === 'model') setModel(message);
      setScored(message.type === 'scored' ? message : undefined);
      setTab(message.type === 'scored' ? 'Scored' : 'Model');
    });
    post({ type: 'ready' });
  }, []);

  if (!model) return null;
  const { file, summary, problem } = model;
  if (!summary)
    return (
      <main class="panel">
        <h1>{file}</h1>
        <div class="banner">{problem && <Notice kind="error" problem={problem} />}</div>
      </main>
    );
  return (
    <ThemeContext.Provider value={theme}>
      <main class="panel">
        <header>
          <div class="headline">
            <h1>{file}</h1>
            <span>{targetText(summary)}</span>
            <span>saved {new Date(summary.date).toLocaleDateString('en-GB', { dateStyle: 'long' })}</span>
          </div>
          <div class="actions">
            {!definitionOf(summary.model).holdsRows && (
              <button class="button secondary" onClick={() => post({ type: 'sql' })}>
                Export as SQL…
              </button>
            )}
            <button class="button" onClick={() => post({ type: 'predict' })}>
              Predict on a CSV…
            </button>
          </div>
          {scored && <Tabs tabs={['Model', 'Scored']} tab={tab} open={setTab} />}
        </header>
        <div role="tabpanel" id={TAB_PANEL} aria-label={tab} class="stack">
          {tab === 'Scored' ? (
            <ScoredTab scored={scored!} open={() => post({ type: 'openScored' })} />
          ) : (
            <ModelSummary summary={summary} />
          )}
        </div>
      </main>
    </ThemeContext.Provider>
  );
}
