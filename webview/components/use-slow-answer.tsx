import { useState } from 'preact/hooks';
import type { Question, Topic } from '../../src/core/report/questions';
import type { Progress } from '../../src/core/task-context';
import { useEditor } from './context';
import { ProgressBar } from './progress-bar';
import { useAnswer } from './use-answer';
import { useLasting } from './use-lasting';

/** An answer that may take seconds. While there is none to show, `waiting` is its progress, or a button to ask `again`. */
export function useSlowAnswer<T extends Topic>(question: Question<T> | undefined, stage: string, again: string) {
  const { unask } = useEditor();
  const [progress, setProgress] = useState<Progress>();
  const [cancelled, setCancelled] = useState(false);
  const { answer, busy, error } = useAnswer<T>(cancelled ? undefined : question, setProgress);
  const slow = useLasting(busy && question !== undefined);
  const cancel = () => {
    if (question) unask(question);
    setProgress(undefined);
    setCancelled(true);
  };
  const waiting = cancelled ? (
    <button class="button secondary" onClick={() => setCancelled(false)}>
      {again}
    </button>
  ) : (
    slow && <ProgressBar progress={{ ...progress, stage }} cancel={cancel} />
  );
  return { answer: slow ? undefined : answer, last: answer, busy, error, waiting };
}
