import type { Progress } from '../../src/core/task-context';
import type { State } from '../state/state';
import { useEditor } from './context';
import { Notice } from './notice';

function timeLeft(seconds: number): string {
  return seconds < 90 ? `about ${Math.ceil(seconds)} s left` : `about ${Math.round(seconds / 60)} min left`;
}

interface ProgressProps {
  progress: Partial<Progress> & Pick<Progress, 'stage'>;
  floating?: boolean;
  cancel(): void;
}

export function ProgressBar({ progress: { stage, done, secondsLeft }, floating, cancel }: ProgressProps) {
  return (
    <div class={floating ? 'progress floating' : 'progress'}>
      <span role="status">{stage}…</span>
      {secondsLeft !== undefined && secondsLeft >= 2 && <span class="muted">{timeLeft(secondsLeft)}</span>}
      <button class="button secondary" onClick={cancel}>
        Cancel
      </button>
      {done === undefined ? (
        <progress key="unknown" aria-label={stage} />
      ) : (
        <progress aria-label={stage} value={done} />
      )}
    </div>
  );
}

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
