import { useLayoutEffect, useState } from 'preact/hooks';
import type { Answer, Question, Topic } from '../../src/core/report/questions';
import type { Report } from '../../src/core/report/report';
import type { Progress } from '../../src/core/task-context';
import { targetOf } from '../state/state';
import { useEditor } from './context';

export interface Asked<T extends Topic> {
  /** While `busy`, the answer before, if that was about the same classes. */
  answer?: Answer<T>;
  question?: Question<T>;
  error?: string;
  busy: boolean;
}

/** Asks again for each new report. With no question, it keeps what it has. */
export function useAnswer<T extends Topic>(
  question: Question<T> | undefined,
  onProgress?: (progress: Progress) => void,
): Asked<T> {
  const { ask, report } = useEditor();
  const key = JSON.stringify(question);
  const [last, setLast] = useState<Omit<Asked<T>, 'busy'> & { key: string; report?: Report }>();

  useLayoutEffect(() => {
    if (!question) return;
    let wanted = true;
    ask(question, onProgress).then(
      (answer) => wanted && setLast({ key, report, question, answer }),
      (error: Error) => wanted && setLast({ key, report, error: error.message }),
    );
    return () => (wanted = false);
  }, [key, report]);

  if (last && last.key === key && last.report === report) return { ...last, busy: false };
  const carried = targetOf(last?.report) === targetOf(report) ? last : undefined;
  return { answer: carried?.answer, question: carried?.question, busy: true };
}
