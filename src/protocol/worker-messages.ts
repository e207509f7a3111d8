import type { Report } from '../core/report/report';
import type { Progress } from '../core/task-context';
import type { Calls } from './calls';
import type { Failure } from './failure';

export type ToWorker = {
  [K in keyof Calls]: { id: number; name: K; input: Calls[K]['input']; cancelled: Int32Array };
}[keyof Calls];

export type FromWorker = { id: number } & (
  | { type: 'progress'; progress: Progress }
  | { type: 'partial'; report: Report }
  | { type: 'done'; output: unknown }
  | { type: 'failed'; failure: Failure }
);
