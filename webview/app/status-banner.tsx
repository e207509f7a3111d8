import { useEditor } from '../components/context';
import { Notice } from '../components/notice';
import { ProgressBar } from '../components/progress-bar';
import type { State } from '../state/state';

/** Work in progress, or why it stopped. */
export function StatusBanner({ state: { work, report, stale, file, edited, tab } }: { state: State }) {
  const { post } = useEditor();
  const again = (
    <button class="link" onClick={() => post({ type: 'refit' })}>
      Fit again
    </button>
  );
  const staleNote = report && stale && <strong class="stale-note">The results below are stale.</strong>;

  switch (work.type) {
    case 'done':
      return edited === undefined ? null : (
        <div class="banner" role="status">
          <Notice
            kind="info"
            problem={{ message: `${edited} has changed since it was fitted, so these results are stale.` }}
          >
            {again}
          </Notice>
        </div>
      );
    case 'cancelled':
      return (
        <div class="banner" role="status">
          <Notice kind="info" problem={{ message: 'The fit was cancelled.' }}>
            {again}
            {staleNote}
          </Notice>
        </div>
      );
    case 'problem':
      return (
        <div class="banner">
          <Notice kind="error" problem={work.problem}>
            {!work.problem.place && (
              <button class="link" onClick={() => post({ type: 'reveal', place: { file: 'config', path: [] } })}>
                Open config
              </button>
            )}
            {again}
            {staleNote}
          </Notice>
        </div>
      );
    case 'working': {
      const stage = report ? 'Fitting' : `Reading ${file ?? 'the table'}`;
      return (
        <ProgressBar
          progress={work.progress ?? { stage }}
          floating={!!report || tab === 'Explore'}
          cancel={() => post({ type: 'cancel' })}
        />
      );
    }
  }
}
