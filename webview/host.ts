import type { Answer, Question, Topic } from '../src/core/report/questions';
import type { FromPanel, Identity, ToPanel } from './messages';

declare function acquireVsCodeApi(): { postMessage(message: FromPanel): void; setState(state: Identity): void };

export type News = Exclude<ToPanel, { id: number }>;

/** The panel's side of the conversation with the editor. */
export interface Host {
  post(message: FromPanel): void;
  /** Of the latest report. A question is sent once for each report, however often it is asked. */
  ask<T extends Topic>(question: Question<T>): Promise<Answer<T>>;
  /** Starts the conversation. */
  listen(listener: (news: News) => void): void;
  remember(identity: Identity): void;
}

export function connect(): Host {
  const api = acquireVsCodeApi();
  const waiting = new Map<number, { resolve(answer: Answer): void; reject(error: Error): void }>();
  const answers = new Map<string, Promise<Answer>>();
  let asked = 0;

  return {
    post: (message) => api.postMessage(message),
    remember: (identity) => api.setState(identity),
    ask<T extends Topic>(question: Question<T>) {
      const key = JSON.stringify(question);
      if (!answers.has(key)) {
        const id = ++asked;
        answers.set(key, new Promise((resolve, reject) => waiting.set(id, { resolve, reject })));
        api.postMessage({ type: 'ask', id, question: question as Question });
      }
      return answers.get(key) as Promise<Answer<T>>;
    },
    listen(listener) {
      window.addEventListener('message', ({ data: message }: MessageEvent<ToPanel>) => {
        if (message.type === 'answer' || message.type === 'unanswered') {
          const asker = waiting.get(message.id);
          waiting.delete(message.id);
          if (message.type === 'answer') asker?.resolve(message.answer);
          else asker?.reject(new Error(message.message));
          return;
        }
        if (message.type === 'report') {
          waiting.clear();
          answers.clear();
        }
        listener(message);
      });
      api.postMessage({ type: 'ready' });
    },
  };
}
