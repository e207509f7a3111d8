import type { ModelId } from '../../core/models/identity';
import type { Place, Problem } from '../../core/problem';
import type { Answer, Question } from '../../core/report/questions';
import type { Report } from '../../core/report/report';
import { notRunModels } from '../../core/report/verdict';
import type { RowDetail } from '../../core/table/row-detail';
import type { EngineClient } from '../../platform/engine-client';
import type { ConfigText } from '../../platform/find-config';
import type { Job } from '../../protocol/calls';
import type { CallOptions } from '../../protocol/connection';
import type { Identity, ToPanel } from '../../protocol/panel-messages';
import type { ConfigChange } from '../config/config-file';
import { problemOf } from '../workspace/failure';
import { Stamps } from '../workspace/stamps';
import { readJob, sharesFits, tablesIn, type Inputs, type Readers, type Subject } from './inputs';

export type Status = Extract<ToPanel, { type: 'working' | 'report' | 'problem' | 'cancelled' | 'done' }>;

/** What a fit needs of the editor. */
export interface FitEditor extends Readers {
  engine: Pick<EngineClient, 'call'>;
  /** True when it saved the config. */
  editConfig(base: ConfigText, edits: ConfigChange): Promise<boolean>;
  tell(status: Status): void;
}

export interface FitResult {
  report: Report;
  job: Job;
  config: ConfigText;
  inputs: Inputs;
}

export function reportMessage({ report, job: { config } }: FitResult): Status {
  return { type: 'report', report, model: config.model, config };
}

/** A table whose encoding is in doubt cannot be opened safely, so such a fault leads to the config and not its line. */
export function placedInConfig(problem: Problem): Problem {
  const edit = problem.fixes?.at(0)?.edits.at(0);
  return edit?.path.join('.') === 'csv.encoding' ? { ...problem, place: { file: 'config', path: edit.path } } : problem;
}

/** An analysis that the engine is working on. */
interface Call {
  job: Job;
  inputs: Inputs;
  stop: AbortController;
}

/**
 * Keeps one analysis in step with its files. Once a newer run begins, the one before is never heard from again. Its work
 * is stopped too, unless the newer run can use it: the engine then hands over the fit that is under way.
 */
export class LiveFit {
  readonly session = crypto.randomUUID();
  status: Status = { type: 'working' };
  /** The last report, which stays on screen while the status is anything else. */
  result?: FitResult;
  /** The latest run's. */
  inputs: Inputs;
  /** Edits that have been asked for and are not made yet. */
  pendingEdits = 0;
  private stop = new AbortController();
  private stopQuestions = new AbortController();
  private readonly calls = new Set<Call>();
  /** The slow models that a Run button has added to `alwaysRun`, until they finish. */
  private readonly requested = new Set<ModelId>();
  /** Set while a cancel takes those out of the config again, which must start no fit. */
  private withdrawal?: Promise<unknown>;
  private running = Promise.resolve();
  private editing: Promise<unknown> = Promise.resolve();

  constructor(
    public subject: Subject,
    public mode: Identity['mode'],
    private readonly editor: FitEditor,
  ) {
    this.inputs = { stamps: new Stamps(editor), data: subject.data };
  }

  /** What no export may overwrite. */
  get files(): string[] {
    const { inputs, result } = this;
    return [...tablesIn(inputs), inputs.config?.path, result?.inputs.test].filter((file) => file !== undefined);
  }

  refit(): void {
    this.stop.abort();
    this.stop = new AbortController();
    this.stopQuestions.abort();
    this.stopQuestions = new AbortController();
    const { config, encoding } = this.inputs;
    this.inputs = { stamps: new Stamps(this.editor), data: this.subject.data, config, encoding };
    this.tell({ type: 'working' });
    this.running = this.run(this.stop.signal);
  }

  /** The editor has saved one of the files. */
  saved(): void {
    if (!this.withdrawal) this.refit();
  }

  /** A watcher also reports the saves that have been fitted already. */
  async refitIfChanged(): Promise<void> {
    await this.withdrawal;
    const { inputs } = this;
    if ((await inputs.stamps.changed()) && inputs === this.inputs) this.refit();
  }

  /** Edits the config. The panel shows an edit ahead of time, so a refit follows whatever comes of it. */
  async edit(edits: ConfigChange, given?: ConfigText): Promise<void> {
    const { status, result, inputs } = this;
    const base = given ?? (status.type === 'problem' ? inputs.config : (result?.config ?? inputs.config));
    const work = async () => {
      let saved = false;
      this.pendingEdits++;
      try {
        saved = base !== undefined && (await this.editor.editConfig(base, edits));
      } finally {
        this.pendingEdits--;
        if (saved) await this.refitIfChanged();
        else this.refit();
      }
    };
    const done = work();
    this.editing = Promise.allSettled([this.editing, done]).then(() => {});
    await done;
  }

  /** Runs a model that the comparison left out as too slow. */
  async runSlowModel(name: ModelId): Promise<void> {
    const model = this.result && notRunModels(this.result.report).find((one) => one.name === name);
    if (!model) return;
    this.requested.add(name);
    await this.edit(model.fixes[0].edits);
  }

  async cancel(): Promise<void> {
    if (this.status.type !== 'working' && !(this.status.type === 'report' && this.status.report.pending?.length))
      return;
    this.stop.abort();
    this.stopCalls();
    this.tell({ type: 'cancelled' });
    await this.withdrawRequests();
  }

  /** Waits for the work to end, and gives the result unless that is stale. A cancel leaves the models that finished. */
  async settled(): Promise<FitResult | undefined> {
    for (let waited; waited !== this.running;) await (waited = this.running);
    return this.status.type !== 'problem' && this.result?.inputs === this.inputs ? this.result : undefined;
  }

  /** The same, once every edit that has been asked for and every change on disk is fitted. */
  async upToDate(): Promise<FitResult | undefined> {
    await this.editing;
    await this.refitIfChanged();
    return this.settled();
  }

  /**
   * A question gives way to a refit, and is put again if that brings no new report. Undefined when it does, or when
   * the caller's own signal aborts.
   */
  async ask(question: Question, options: CallOptions = {}): Promise<Answer | undefined> {
    for (const { result } = this; this.result === result && !options.signal?.aborted; await this.settled()) {
      const signal = AbortSignal.any([this.stopQuestions.signal, options.signal ?? []].flat());
      try {
        return await this.editor.engine.call('ask', { session: this.session, question }, { ...options, signal });
      } catch (error) {
        if (!signal.aborted) throw error;
      }
    }
    return undefined;
  }

  /** From the report's table or, with `latest`, from the one that was read last. */
  row({ file, line }: Exclude<Place, { file: 'config' }>, latest: boolean): Promise<RowDetail> {
    return this.editor.engine.call('row', { session: this.session, file, line, latest });
  }

  async close(): Promise<void> {
    this.stop.abort();
    this.stopCalls();
    this.stopQuestions.abort();
    this.result = undefined;
    await this.running;
    await this.editor.engine.call('close', { session: this.session });
  }

  /** Takes the unfinished Runs out of `alwaysRun`, or every later refit would start them anew. */
  private async withdrawRequests(): Promise<void> {
    const { inputs, result } = this;
    const { config, stamps } = inputs;
    const names = [...this.requested];
    this.requested.clear();
    if (!config || names.length === 0) return;
    const edits = names.map((without) => ({ path: ['alwaysRun'], without }));
    const done = this.editor.editConfig(config, edits).then(() => stamps.add(config.path));
    this.withdrawal = Promise.allSettled([done]).then(() => (this.withdrawal = undefined));
    await done;
    // With no other model pending, a refit fits nothing, and brings back the suggestion and the Run buttons.
    const isRestDone = result?.inputs === inputs && result.report.pending?.every((name) => names.includes(name));
    if (isRestDone && inputs === this.inputs) this.refit();
  }

  private tell(status: Status): void {
    this.status = status;
    this.editor.tell(status);
  }

  private stopCalls(): void {
    for (const { stop } of this.calls) stop.abort();
    this.calls.clear();
  }

  private async canUseCalls(job: Job): Promise<boolean> {
    const last = [...this.calls].at(-1);
    return (
      last !== undefined && sharesFits(last.job, job) && !(await last.inputs.stamps.changed(tablesIn(last.inputs)))
    );
  }

  private async run(signal: AbortSignal): Promise<void> {
    const { inputs } = this;
    const unlessStopped = (step: () => void) => void (signal.aborted || step());
    if (this.mode === 'explore') {
      // This only learns which files to follow. The Explore tab finds their faults for itself.
      await readJob(this.subject, 'fit', inputs, this.editor).catch(problemOf);
      return unlessStopped(() => this.tell({ type: 'done' }));
    }
    let finish: () => void;
    try {
      const { job, config } = await readJob(this.subject, this.mode, inputs, this.editor);
      const usable = await this.canUseCalls(job);
      signal.throwIfAborted();
      if (!usable) this.stopCalls();
      const stop = new AbortController();
      this.calls.add({ job, inputs, stop });
      const show = (report: Report) => {
        for (const name of this.requested) {
          if (report.models.some((model) => model.name === name && model.status !== 'not-run'))
            this.requested.delete(name);
        }
        this.result = { report, job, config, inputs };
        this.tell(reportMessage(this.result));
      };
      const report = await this.editor.engine.call(
        'analyse',
        { session: this.session, job, trial: true },
        {
          signal: stop.signal,
          onProgress: (progress) =>
            unlessStopped(() => this.tell({ type: 'working', progress, model: job.config.model })),
          onPartial: (partial) => unlessStopped(() => show(partial)),
        },
      );
      finish = () => show(report);
    } catch (error) {
      finish = () => this.tell({ type: 'problem', problem: placedInConfig(problemOf(error)) });
    }
    unlessStopped(() => this.stopCalls());
    // A file that changed under the fit may have been read half old and half new.
    unlessStopped((await inputs.stamps.changed()) ? () => this.refit() : finish);
  }
}
