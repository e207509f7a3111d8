import type { Answer, Question, Topic } from '../../src/core/report/questions';
import type { Progress } from '../../src/core/task-context';
import type { FromPanel, Identity, ToPanel } from '../../src/protocol/panel-messages';

/** What the editor gives a webview. */
export interface EditorApi<Message> {
  postMessage(message: Message): void;
  setState(state: Identity): void;
}

export type News = Exclude<ToPanel, { id: number }>;

/** The panel's side of the conversation with the editor. */
export interface Host {
  post(message: FromPanel): void;
  /** Of the latest report. A question is sent once for each report, however often it is asked. */
  ask<T extends Topic>(question: Question<T>, onProgress?: (progress: Progress) => void): Promise<Answer<T>>;
  /** Cancels a question, which is sent anew if it is asked again. */
  unask<T extends Topic>(question: Question<T>): void;
  /** Starts the conversation. */
  listen(listener: (news: News) => void): void;
  remember(identity: Identity): void;
}

interface Asked {
  id: number;
  answer: Promise<Answer>;
  resolve(answer: Answer): void;
  reject(error: Error): void;
  onProgress?(progress: Progress): void;
}

export function hostOf(api: EditorApi<FromPanel>): Host {
  /** By the question's JSON. */
  const asked = new Map<string, Asked>();
  let lastId = 0;

  function send(question: Question): Asked {
    const entry = { id: ++lastId } as Asked;
    entry.answer = new Promise((resolve, reject) => Object.assign(entry, { resolve, reject }));
    api.postMessage({ type: 'ask', id: entry.id, question });
    return entry;
  }

  return {
    post: (message) => api.postMessage(message),
    remember: (identity) => api.setState(identity),
    ask<T extends Topic>(question: Question<T>, onProgress?: Asked['onProgress']) {
      const key = JSON.stringify(question);
      const entry = asked.get(key) ?? send(question as Question);
      asked.set(key, Object.assign(entry, { onProgress }));
      return entry.answer as Promise<Answer<T>>;
    },
    unask(question) {
      const key = JSON.stringify(question);
      const entry = asked.get(key);
      asked.delete(key);
      if (entry) api.postMessage({ type: 'unask', id: entry.id });
    },
    listen(listener) {
      window.addEventListener('message', ({ data: message }: MessageEvent<ToPanel>) => {
        if (message.type === 'report') asked.clear();
        if (!('id' in message)) return listener(message);
        const entry = [...asked.values()].find(({ id }) => id === message.id);
        if (message.type === 'answering') entry?.onProgress?.(message.progress);
        else if (message.type === 'answer') entry?.resolve(message.answer);
        else entry?.reject(new Error(message.message));
      });
      api.postMessage({ type: 'ready' });
    },
  };
}
