import { createContext } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import type { ConfigEdit } from '../../src/core/problem';
import type { Answer, Question, Topic } from '../../src/core/report/questions';
import type { Report } from '../../src/core/report/report';
import { tableStem } from '../../src/core/table/file-kind';
import type { Progress } from '../../src/core/task-context';
import type { Host } from '../state/host';
import { targetOf } from '../state/state';

export interface Editor extends Pick<Host, 'post' | 'ask' | 'unask'> {
  /** As it came, before any move of the threshold. */
  report?: Report;
  /** The table's name. */
  file?: string;
  edit(edits: ConfigEdit[]): void;
}

/** Absent in an HTML report, where there is nothing to edit or ask. */
export const EditorContext = createContext<Editor | undefined>(undefined);

/** True in an HTML report, which may be printed, and so folds nothing away. */
export const PaperContext = createContext(false);

export interface ChartModel {
  name: string;
  title: string;
}

/** The one model that the charts within are of. A saved chart names it. */
export const ChartModelContext = createContext<ChartModel | undefined>(undefined);

export function useEditor(): Editor {
  return useContext(EditorContext)!;
}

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

/** "churn-lda-roc.svg" */
export function savedName({ report, file }: Editor, name: string, extension: string): string {
  const stem = tableStem(report?.data.file ?? file ?? '');
  return `${stem}-${name.toLowerCase().replace(/[^\p{L}\d]+/gu, '-')}.${extension}`;
}
