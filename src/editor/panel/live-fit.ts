import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { Identity, ToPanel } from '../../../webview/messages';
import { parseConfig } from '../../core/config/parse';
import { Fault } from '../../core/problem';
import type { Answer, Question } from '../../core/report/questions';
import type { Report } from '../../core/report/report';
import type { Job, Source } from '../../worker/calls';
import type { EngineClient } from '../../worker/client';
import { findConfig } from '../../worker/find-config';
import type { ConfigText } from '../config/config-file';
import { problemOf } from '../failure';
import { Stamps } from '../stamps';

/** A table, with its config's path when that is not the config that the table would find by itself. */
export interface Subject {
  data: string;
  config?: string;
}

export type Status = Extract<ToPanel, { type: 'working' | 'report' | 'problem' | 'cancelled' }>;

/** What a fit needs of the editor. Both readers give unsaved text where there is any. */
export interface Surroundings {
  engine: Pick<EngineClient, 'call'>;
  isUnsaved(path: string): boolean;
  readConfig(path: string): Promise<string | undefined>;
  sourceOf(path: string): Source;
  tell(status: Status): void;
}

export interface Result {
  report: Report;
  job: Job;
  config: ConfigText;
  /** The second CSV, under `file` validation. */
  test?: string;
}

export function reportOf({ report, job: { config } }: Result): Status {
  return { type: 'report', report, model: config.model, config };
}

/** Keeps one analysis in step with its files. A newer run stops the one before it, which is never heard from again. */
export class LiveFit {
  readonly session = randomUUID();
  status: Status = { type: 'working' };
  /** The last report, which stays on screen while the status is anything else. */
  result?: Result;
  /** What the latest run has read, whether or not it came to a report. */
  inputs: { stamps: Stamps; config?: ConfigText; test?: string };
  private stop = new AbortController();
  private stopQuestions = new AbortController();
  private running = Promise.resolve();

  constructor(
    readonly subject: Subject,
    public mode: Identity['mode'],
    private readonly editor: Surroundings,
  ) {
    this.inputs = { stamps: new Stamps(editor.isUnsaved) };
  }

  /** What no export may overwrite. */
  get files(): string[] {
    const { subject, inputs, result } = this;
    return [subject.data, inputs.config?.path, inputs.test, result?.test].filter((file) => file !== undefined);
  }

  refit(): void {
    this.stop.abort();
    this.stop = new AbortController();
    this.stopQuestions.abort();
    this.stopQuestions = new AbortController();
    this.inputs = { stamps: new Stamps(this.editor.isUnsaved), config: this.inputs.config };
    this.tell({ type: 'working' });
    this.running = this.run(this.stop.signal);
  }

  /** A watcher also reports the saves that have been fitted already. */
  async refitIfChanged(): Promise<void> {
    const { inputs } = this;
    if ((await inputs.stamps.changed()) && inputs === this.inputs) this.refit();
  }

  cancel(): void {
    if (this.status.type !== 'working' && !(this.status.type === 'report' && this.status.report.pending?.length))
      return;
    this.stop.abort();
    this.tell({ type: 'cancelled' });
  }

  /** Waits for the work to end, and gives the result unless that is stale. */
  async settled(): Promise<Result | undefined> {
    for (let waited; waited !== this.running;) await (waited = this.running);
    return this.status.type === 'report' ? this.result : undefined;
  }

  /** A question gives way to a refit, and is put again if that brings no new report. Undefined when it does. */
  async ask(question: Question): Promise<Answer | undefined> {
    for (const { result } = this; this.result === result; await this.settled()) {
      const { signal } = this.stopQuestions;
      try {
        return await this.editor.engine.call('ask', { session: this.session, question }, { signal });
      } catch (error) {
        if (!signal.aborted) throw error;
      }
    }
    return undefined;
  }

  async close(): Promise<void> {
    this.stop.abort();
    this.stopQuestions.abort();
    this.result = undefined;
    await this.running;
    await this.editor.engine.call('close', { session: this.session });
  }

  private tell(status: Status): void {
    this.status = status;
    this.editor.tell(status);
  }

  private async run(signal: AbortSignal): Promise<void> {
    const { inputs } = this;
    const unlessStopped = (step: () => void) => void (signal.aborted || step());
    let finish: () => void;
    try {
      const basis = await this.read(inputs);
      signal.throwIfAborted();
      const show = (report: Report) => {
        this.result = { ...basis, report };
        this.tell(reportOf(this.result));
      };
      const report = await this.editor.engine.call(
        'analyse',
        { session: this.session, job: basis.job },
        {
          signal,
          onProgress: (progress) => unlessStopped(() => this.tell({ type: 'working', progress })),
          onPartial: (partial) => unlessStopped(() => show(partial)),
        },
      );
      finish = () => show(report);
    } catch (error) {
      finish = () => this.tell({ type: 'problem', problem: problemOf(error) });
    }
    // A file that changed under the fit may have been read half old and half new.
    unlessStopped((await inputs.stamps.changed()) ? () => this.refit() : finish);
  }

  private async read(inputs: LiveFit['inputs']): Promise<Omit<Result, 'report'>> {
    const { data, config: named } = this.subject;
    await inputs.stamps.add(data);
    const read = async (file: string) => {
      await inputs.stamps.add(file);
      return this.editor.readConfig(file);
    };
    const found = named ? { path: named, text: await read(named) } : await findConfig(data, read);
    inputs.config = found?.text === undefined ? undefined : { path: found.path, text: found.text };
    if (!inputs.config) {
      throw new Fault(
        `The config of ${path.basename(data)} is gone. Restore it, or run "Fit classifier" to start anew.`,
      );
    }

    const config = parseConfig(inputs.config.text);
    const configFolder = path.dirname(inputs.config.path);
    if (named && path.relative(path.resolve(configFolder, config.data ?? data), data) !== '') {
      const message = `The config now names another table than ${path.basename(data)}. Use the "Fit classifier" lens on its first line.`;
      throw new Fault(message, { place: { file: 'config', path: ['data'] } });
    }
    if (config.validation.method === 'file') {
      inputs.test = path.resolve(configFolder, config.validation.test);
      await inputs.stamps.add(inputs.test);
    }
    const models = this.mode === 'fit' ? [config.model] : config.models;
    const job = { data: this.editor.sourceOf(data), config, configFolder, models };
    return { job, config: inputs.config, test: inputs.test };
  }
}
