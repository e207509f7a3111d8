import type { TableAnswer, TableQuestion, TableTopic } from '../../src/core/explore/exploration';
import type { Problem } from '../../src/core/problem';
import type { Answer, Question, Topic } from '../../src/core/report/questions';
import type { Progress } from '../../src/core/task-context';
import type { FromPanel, Identity, ToPanel } from '../../src/protocol/panel-messages';

/** What the editor gives a webview. */
export interface EditorApi<Message> {
  postMessage(message: Message): void;
  setState(state: Identity): void;
}

export type News = Exclude<ToPanel, { id: number }>;

/** What a question rejects with. */
export class Unanswered extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

/** The panel's side of the conversation with the editor. */
export interface Host {
  post(message: FromPanel): void;
  /** Of the latest report. A question is sent once for each report, however often it is asked. */
  ask<T extends Topic>(question: Question<T>, onProgress?: (progress: Progress) => void): Promise<Answer<T>>;
  /** Cancels a question, which is sent anew if it is asked again. */
  unask<T extends Topic>(question: Question<T>): void;
  /** Of the table and the config as they now stand. Once `signal` aborts, it never settles. */
  explore<T extends TableTopic>(
    question: TableQuestion<T>,
    signal: AbortSignal,
    onProgress: (progress: Progress) => void,
  ): Promise<TableAnswer<T>>;
  /** Starts the conversation. */
  listen(listener: (news: News) => void): void;
  remember(identity: Identity): void;
}

interface Asked {
  id: number;
  answer: Promise<unknown>;
  resolve(answer: unknown): void;
  reject(error: Error): void;
  onProgress?(progress: Progress): void;
}

export function hostOf(api: EditorApi<FromPanel>): Host {
  /** By the question's JSON. */
  const asked = new Map<string, Asked>();
  /** By their ids. */
  const exploring = new Map<number, Asked>();
  let lastId = 0;

  function send(message: { type: 'ask'; question: Question } | { type: 'explore'; question: TableQuestion }): Asked {
    const entry = { id: ++lastId } as Asked;
    entry.answer = new Promise((resolve, reject) => Object.assign(entry, { resolve, reject }));
    api.postMessage({ ...message, id: entry.id });
    return entry;
  }

  return {
    post: (message) => api.postMessage(message),
    remember: (identity) => api.setState(identity),
    ask<T extends Topic>(question: Question<T>, onProgress?: Asked['onProgress']) {
      const key = JSON.stringify(question);
      const entry = asked.get(key) ?? send({ type: 'ask', question: question as Question });
      asked.set(key, Object.assign(entry, { onProgress }));
      return entry.answer as Promise<Answer<T>>;
    },
    unask(question) {
      const key = JSON.stringify(question);
      const entry = asked.get(key);
      asked.delete(key);
      if (entry) api.postMessage({ type: 'unask', id: entry.id });
    },
    explore<T extends TableTopic>(question: TableQuestion<T>, signal: AbortSignal, onProgress: Asked['onProgress']) {
      const entry = Object.assign(send({ type: 'explore', question: question as TableQuestion }), { onProgress });
      const { id } = entry;
      exploring.set(id, entry);
      signal.addEventListener('abort', () => exploring.delete(id) && api.postMessage({ type: 'unask', id }));
      return entry.answer.finally(() => exploring.delete(id)) as Promise<TableAnswer<T>>;
    },
    listen(listener) {
      window.addEventListener('message', ({ data: message }: MessageEvent<ToPanel>) => {
        if (message.type === 'report') asked.clear();
        if (!('id' in message)) return listener(message);
        const entry = exploring.get(message.id) ?? [...asked.values()].find(({ id }) => id === message.id);
        if (message.type === 'answering') entry?.onProgress?.(message.progress);
        else if (message.type === 'answer') entry?.resolve(message.answer);
        else entry?.reject(new Unanswered(message.problem));
      });
      api.postMessage({ type: 'ready' });
    },
  };
}
