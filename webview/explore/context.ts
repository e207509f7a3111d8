import { createContext } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import type { TableAnswer, TableQuestion, TableTopic } from '../../src/core/explore/exploration';
import type { Problem } from '../../src/core/problem';
import type { Progress } from '../../src/core/task-context';
import type { ExploreView } from '../state/exploring';
import type { Host, Unanswered } from '../state/host';

export interface Exploring extends Pick<Host, 'explore'> {
  /** Goes up whenever the table or the config may have changed. */
  revision: number;
  view: ExploreView;
  setView(changes: Partial<ExploreView>): void;
  /** Set while nothing is fitted: starts the first fit. */
  start?(tab: 'Overview' | 'Compare'): void;
  /** The fit's fault, which the panel shows already. */
  shownProblem?: Problem;
}

export const ExploringContext = createContext<Exploring | undefined>(undefined);
export const useExploring = () => useContext(ExploringContext)!;

interface TableAsked<T extends TableTopic> {
  /** The last that came, with its question. While `busy`, or beside a `problem`, it is out of date. */
  answer?: TableAnswer<T>;
  question?: TableQuestion<T>;
  problem?: Problem;
  progress?: Progress;
  busy: boolean;
}

/** Asks again for each new `version`, and cancels a question that is no longer wanted. */
export function useTableAnswer<T extends TableTopic>(
  question: TableQuestion<T> | undefined,
  version: unknown,
): TableAsked<T> & { version?: unknown } {
  const { explore } = useExploring();
  const key = JSON.stringify(question);
  const [last, setLast] = useState<Omit<TableAsked<T>, 'busy'> & { version?: unknown; settled?: [string, unknown] }>(
    {},
  );

  useLayoutEffect(() => {
    if (!question) return;
    const stop = new AbortController();
    const settled: [string, unknown] = [key, version];
    explore(question, stop.signal, (progress) => setLast((before) => ({ ...before, progress }))).then(
      (answer) => setLast({ answer, question, version, settled }),
      ({ problem }: Unanswered) => setLast((before) => ({ ...before, problem, progress: undefined, settled })),
    );
    return () => stop.abort();
  }, [key, version]);

  const busy = question !== undefined && (last.settled?.[0] !== key || last.settled[1] !== version);
  return { ...last, problem: busy ? undefined : last.problem, busy };
}
