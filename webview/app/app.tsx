import { useErrorBoundary, useLayoutEffect, useMemo, useReducer, useState } from 'preact/hooks';
import { EditorContext, type Editor } from '../components/context';
import { Notice } from '../components/notice';
import { useLasting } from '../components/use-lasting';
import { ThemeContext, useLiveTheme } from '../components/use-theme';
import { ExploringContext, type Exploring } from '../explore/context';
import { FIRST_VIEW } from '../state/exploring';
import type { Host } from '../state/host';
import { modeOf, OPENING, reduce, type Tab } from '../state/state';
import { OpenRow } from './open-row';
import { Results } from './results';
import { StatusBanner } from './status-banner';
import { Unreported } from './unreported';
import { useDrawn } from './use-drawn';
import { useKeptFocus } from './use-kept-focus';

export function App({ host }: { host: Host }) {
  const [state, dispatch] = useReducer(reduce, OPENING);
  const { identity, report, stale, work } = state;
  const theme = useLiveTheme();
  const [bug, retry] = useErrorBoundary() as [Error | undefined, () => void];

  useLayoutEffect(() => host.listen(dispatch), []);
  useLayoutEffect(retry, [report]);
  useLayoutEffect(() => identity && host.remember(identity), [identity]);
  useDrawn(report, () => host.post({ type: 'drawn' }));

  const editor = useMemo<Editor>(
    () => ({
      report,
      file: state.file,
      post: host.post,
      ask: host.ask,
      unask: host.unask,
      edit(edits) {
        if (edits.some(({ path }) => path[0] === 'threshold')) dispatch({ type: 'unslide' });
        host.post({ type: 'edit', edits });
      },
    }),
    [report, state.file],
  );

  const open = (tab: Tab) => {
    dispatch({ type: 'tab', tab });
    if (modeOf(tab) !== identity?.mode) host.post({ type: 'mode', mode: modeOf(tab) });
  };
  const [view, setView] = useState(FIRST_VIEW);
  const isUnfitted = identity?.mode === 'explore';
  const shownProblem = work.type === 'problem' ? work.problem : undefined;
  const exploring = useMemo<Exploring>(
    () => ({
      explore: host.explore,
      revision: state.revision,
      view,
      setView: (changes) => setView((before) => ({ ...before, ...changes })),
      // The editor opens the tab, once it has written the config.
      start: isUnfitted ? (tab) => host.post({ type: 'mode', mode: modeOf(tab) }) : undefined,
      shownProblem,
    }),
    [state.revision, view, isUnfitted, shownProblem],
  );

  // A fault's message is at the top, and must not go unseen.
  useLayoutEffect(() => void (work.type === 'problem' && window.scrollTo(0, 0)), [work]);

  useKeptFocus();

  const slow = useLasting(work.type === 'working');
  // A report that only waits for the threshold to be written is still right.
  const outdated = state.edited !== undefined || (stale && (work.type !== 'working' || (slow && !state.threshold)));

  // Progress comes many times a second, and changes nothing in the results.
  const results = useMemo(
    () => report && <Results state={state} report={report} dispatch={dispatch} open={open} />,
    [
      report,
      identity,
      state.tab,
      state.switching,
      state.scored,
      state.history,
      state.threshold,
      state.modelDraft,
      state.nextModel,
      work.type,
    ],
  );

  return (
    <EditorContext.Provider value={editor}>
      <ThemeContext.Provider value={theme}>
        <main
          class={report && outdated && state.tab !== 'Scored' && state.tab !== 'Explore' ? 'panel stale' : 'panel'}
          tabIndex={-1}
        >
          {!isUnfitted && (slow || (!report && state.tab !== 'Explore') || work.type !== 'working') && (
            <StatusBanner state={state} />
          )}
          {bug ? (
            <div class="banner">
              <Notice
                kind="error"
                problem={{ message: `A bug in Classify CSV keeps this result from showing: ${bug.message}` }}
              />
            </div>
          ) : (
            <ExploringContext.Provider value={exploring}>
              {results ?? <Unreported state={state} open={open} />}
            </ExploringContext.Provider>
          )}
          {state.row && <OpenRow row={state.row} close={() => dispatch({ type: 'row' })} />}
        </main>
      </ThemeContext.Provider>
    </EditorContext.Provider>
  );
}
