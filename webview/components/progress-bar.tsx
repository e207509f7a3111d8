import type { Progress } from '../../src/core/task-context';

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
