import { Worker } from 'node:worker_threads';
import { Fault } from '../../core/problem';
import type { Report } from '../../core/report/report';
import { Cancelled, silentContext, type Progress } from '../../core/task-context';
import type { Calls } from '../../protocol/calls';
import { errorOf } from '../../protocol/failure';
import type { FromWorker } from '../../protocol/worker-messages';
import { removeDraft } from './write-file';

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  onPartial?(report: Report): void;
}

interface Pending extends CallOptions {
  /** The file that the call writes. */
  out?: string;
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

/** The engine, on a thread of its own. The thread starts with the first call, and again after it has died. */
export class EngineClient {
  private worker?: Worker;
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;

  constructor(private readonly workerFile: string) {}

  /** Rejects with a `Fault`, or with `Cancelled` as soon as the signal aborts. */
  async call<K extends keyof Calls>(
    name: K,
    input: Calls[K]['input'],
    options: CallOptions = {},
  ): Promise<Calls[K]['output']> {
    if (options.signal?.aborted) throw new Cancelled();
    const id = ++this.lastId;
    const { cancelled } = silentContext();
    const cancel = () => {
      Atomics.store(cancelled, 0, 1);
      this.pending.get(id)?.reject(new Cancelled());
    };
    options.signal?.addEventListener('abort', cancel);
    try {
      return await new Promise((resolve, reject) => {
        const out = 'out' in input ? input.out : undefined;
        this.pending.set(id, { ...options, out, resolve: resolve as Pending['resolve'], reject });
        (this.worker ??= this.start()).postMessage({ id, name, input, cancelled });
      });
    } finally {
      this.pending.delete(id);
      options.signal?.removeEventListener('abort', cancel);
    }
  }

  /** Gives back the thread and every table that it holds, unless a call is under way. Sessions end with it. */
  rest(): void {
    if (this.pending.size === 0) this.dispose();
  }

  dispose(): void {
    void this.worker?.terminate();
    this.end(new Cancelled());
  }

  private start(): Worker {
    const worker = new Worker(this.workerFile);
    const died = (cause: string) => {
      if (this.worker === worker)
        this.end(
          new Fault(
            `The fit stopped unexpectedly (${cause}). Try again, with fewer features or rows if the table is large.`,
          ),
        );
    };
    worker.on('message', (message: FromWorker) => this.receive(message));
    worker.on('error', (error: Error) => died(error.message));
    worker.on('exit', (code) => died(`its thread ended with code ${code}`));
    return worker;
  }

  private receive(message: FromWorker): void {
    const call = this.pending.get(message.id);
    if (!call) return;
    if (message.type === 'progress') call.onProgress?.(message.progress);
    else if (message.type === 'partial') call.onPartial?.(message.report);
    else if (message.type === 'done') call.resolve(message.output);
    else call.reject(errorOf(message.failure));
  }

  private end(error: Error): void {
    this.worker = undefined;
    for (const { reject } of this.pending.values()) reject(error);
    for (const { out } of this.pending.values()) if (out !== undefined) removeDraft(out);
  }
}
