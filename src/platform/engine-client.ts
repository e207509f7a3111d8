import { Fault } from '../core/problem';
import { Cancelled } from '../core/task-context';
import type { Thread } from '../engine/ports/platform';
import type { Calls, HostFiles } from '../protocol/calls';
import { EngineConnection, type CallOptions } from '../protocol/connection';
import type { ExtensionHost } from './host';
import { isUri } from './locations';

interface Running {
  thread: Thread;
  connection: EngineConnection;
  /** The files that calls are writing, cancelled calls included until they have stopped. */
  writing: Set<{ out: string }>;
}

/** The engine, on a thread of its own. The thread starts with the first call, and again after it has died. */
export class EngineClient {
  private starting?: Promise<void>;
  private running?: Running;

  constructor(
    private readonly host: ExtensionHost,
    private readonly files: HostFiles,
  ) {}

  /** Rejects with a `Fault`, or with `Cancelled` as soon as the signal aborts. */
  async call<K extends keyof Calls>(
    name: K,
    input: Calls[K]['input'],
    options: CallOptions = {},
  ): Promise<Calls[K]['output']> {
    if (!this.running) await (this.starting ??= this.start().finally(() => (this.starting = undefined)));
    if (!this.running || options.signal?.aborted) throw new Cancelled();
    const { connection, writing } = this.running;
    const write = 'out' in input && input.out !== undefined ? { out: input.out } : undefined;
    if (write) writing.add(write);
    return connection.call(name, input, options, () => write && writing.delete(write));
  }

  /** Gives back the thread and every table that it holds, unless a call is under way. Sessions end with it. */
  stopIfIdle(): void {
    if (!this.running?.connection.isBusy) this.dispose();
  }

  dispose(): void {
    this.end(new Cancelled());
  }

  private async start(): Promise<void> {
    const thread = await this.host.startEngine();
    thread.onStop((cause) => {
      if (this.running?.thread !== thread) return;
      const wayOut = 'Try again, with fewer features or rows if the table is large.';
      this.end(new Fault(`The fit stopped unexpectedly (${cause}). ${wayOut}`));
    });
    this.running = { thread, connection: new EngineConnection(thread, this.files), writing: new Set() };
  }

  private end(error: Error): void {
    if (!this.running) return;
    const { thread, connection, writing } = this.running;
    this.running = undefined;
    thread.stop();
    connection.close(error);
    for (const { out } of writing) if (!isUri(out)) this.host.removeDraft?.(out);
  }
}
