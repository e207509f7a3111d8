import type { BirpcReturn } from 'birpc';
import { sharedInts } from '../core/math/shared-arrays';
import type { Report } from '../core/report/report';
import { cancel, Cancelled, type Progress } from '../core/task-context';
import type { CallContext, Calls, Engine, HostFiles } from './calls';
import { connect, type Channel } from './rpc';

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  onPartial?(report: Report): void;
}

interface EngineEnd {
  /** Where `cancelled` is shared memory, even a busy engine sees it change. Elsewhere it is a copy, which `cancel` sets. */
  call(id: number, name: keyof Calls, input: unknown, cancelled: Int32Array): Promise<unknown>;
  cancel(id: number): void;
}

interface CallerEnd extends HostFiles {
  progress(id: number, progress: Progress): void;
  partial(id: number, report: Report): void;
}

/** Answers the calls of the `EngineConnection` at the channel's other end. */
export function serveEngine(create: (files: HostFiles) => Engine, channel: Channel): void {
  const running = new Map<number, Int32Array>();
  const caller: BirpcReturn<CallerEnd, EngineEnd> = connect<CallerEnd, EngineEnd>(channel, {
    call(id, name, input, cancelled) {
      running.set(id, cancelled);
      const call = engine[name] as (input: unknown, context: CallContext) => Promise<unknown>;
      return call(input, {
        cancelled,
        progress: (progress) => void caller.progress.asEvent(id, progress),
        partial: (report) => void caller.partial.asEvent(id, report),
      }).finally(() => running.delete(id));
    },
    cancel(id) {
      const cancelled = running.get(id);
      if (cancelled) cancel(cancelled);
    },
  });
  const engine = create(caller);
}

/** Calls an engine on another thread. */
export class EngineConnection {
  private readonly engine: BirpcReturn<EngineEnd, CallerEnd>;
  private readonly pending = new Map<number, CallOptions>();
  private lastId = 0;

  constructor(channel: Channel, files: HostFiles) {
    this.engine = connect<EngineEnd, CallerEnd>(channel, {
      ...files,
      progress: (id, progress) => this.pending.get(id)?.onProgress?.(progress),
      partial: (id, report) => this.pending.get(id)?.onPartial?.(report),
    });
  }

  get isBusy(): boolean {
    return this.pending.size > 0;
  }

  /** Rejects with a `Fault`, or with `Cancelled` as soon as the signal aborts. `ended` runs when the engine has stopped. */
  call<K extends keyof Calls>(name: K, input: Calls[K]['input'], options: CallOptions = {}, ended?: () => void) {
    const { signal } = options;
    const id = ++this.lastId;
    const cancelled = sharedInts(1);
    return new Promise<Calls[K]['output']>((resolve, reject) => {
      const forget = () => {
        this.pending.delete(id);
        signal?.removeEventListener('abort', abort);
      };
      const abort = () => {
        forget();
        cancel(cancelled);
        if (!this.engine.$closed) void this.engine.cancel.asEvent(id);
        reject(new Cancelled());
      };
      this.pending.set(id, options);
      signal?.addEventListener('abort', abort);
      (this.engine.call(id, name, input, cancelled) as Promise<Calls[K]['output']>)
        .finally(() => (forget(), ended?.()))
        .then(resolve, reject);
    });
  }

  /** Rejects the calls under way with `error`. */
  close(error: Error): void {
    this.engine.$close(error);
  }
}
