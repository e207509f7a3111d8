import { useLayoutEffect, useState } from 'preact/hooks';
import type { Question, Topic } from '../../src/core/report/questions';
import { useAnswer, type Asked } from './use-answer';

/** For a question that follows a slider: one is under way at a time, and of those that come meanwhile only the last is asked. */
export function useLatestAnswer<T extends Topic>(question: Question<T> | undefined): Asked<T> {
  const [sent, setSent] = useState(question);
  const asked = useAnswer<T>(sent);
  const behind = JSON.stringify(sent) !== JSON.stringify(question);
  useLayoutEffect(() => {
    if (behind && !(sent && asked.busy)) setSent(question);
  });
  return { ...asked, busy: asked.busy || behind };
}
