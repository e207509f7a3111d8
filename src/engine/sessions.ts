import { partialConfig } from '../core/config/partial';
import { explored, type Explored } from '../core/explore/explored';
import { MODEL_NAMES } from '../core/models/registry';
import { resolvePlan, type ReusablePlan } from '../core/plan/resolve';
import { specOf, type Plan } from '../core/plan/plan';
import { Fault } from '../core/problem';
import { analyses, type Analysis } from '../core/report/build/analysis';
import { Resampling } from '../core/resample/resampling';
import { cancel, Cancelled, throwIfCancelled, type TaskContext } from '../core/task-context';
import type { CallContext, Calls, Job } from '../protocol/calls';
import type { ThreadPool } from './pool/thread-pool';
import type { Files } from './ports/platform';
import type { ReadFile } from './ports/sources';
import { readTestFile } from './second-file';
import type { CachedFile, TableCache } from './table-cache';
import { Trials } from './trials';

/** An analysis, and the files behind it: the data, then any test file. */
interface Reported {
  analysis: Analysis;
  read: ReadFile[];
}

export interface PlannedJob {
  read: ReadFile[];
  plan: Plan;
  resampling: Resampling;
}

/** One panel's work. No session changes what another holds, so one panel never costs another its fits. */
interface Session {
  /** The context of the newest analyse call, and that of the one that is past its reading and has not ended. */
  newest?: TaskContext;
  fitting?: TaskContext;
  /** The files behind `plan`. */
  planFiles?: CachedFile[];
  /** The files as they were last read, whether or not a plan came of them. */
  lastRead?: ReadFile[];
  plan?: ReusablePlan;
  resampling?: Resampling;
  reported?: Reported;
  trials?: Trials;
  exploring?: { file: CachedFile; explored: Explored };
}

/** Planning on this many takes about as long as a thread does to start, and fitting will need threads. */
const MANY_CELLS = 5_000_000;

const plansOf = (sessions: (Session | undefined)[]) =>
  sessions.flatMap((one) => [one?.plan, one?.exploring?.explored.plan].filter((plan) => plan !== undefined));

/** The open sessions by name. Each keeps its tables, its plan and its fits until it is closed. */
export class Sessions {
  private readonly byName = new Map<string, Session>();

  constructor(
    private readonly files: Files,
    private readonly tables: TableCache,
    private readonly pool: ThreadPool,
  ) {}

  /** The files that sessions are using, which need not be read again. */
  get held(): CachedFile[] {
    return [...this.byName.values()].flatMap(({ planFiles = [], exploring }) =>
      exploring ? [...planFiles, exploring.file] : planFiles,
    );
  }

  /** The files and the plan of a job that belongs to no session. */
  async planApart(job: Job, context: TaskContext): Promise<PlannedJob> {
    const read = await this.readFiles(job, context);
    return { read, ...this.planned(job, read) };
  }

  async analyse(name: string, job: Job, context: CallContext): Promise<Reported> {
    const session = this.opened(name);
    session.newest = context;
    const read = await this.readFiles(job, context);
    if (session.newest !== context) throw new Cancelled();
    const { table } = read[0];
    if (table !== session.planFiles?.[0].table && table.rows * table.columns.length > MANY_CELLS) this.pool.getReady();
    session.lastRead = read;
    const { plan, resampling } = this.planned(job, read, session);
    const specs = job.models.map((model) => specOf(plan, model));
    resampling.takeOver(specs, () => throwIfCancelled(context.cancelled));
    resampling.keepOnly([...MODEL_NAMES, ...plan.variants.map(({ name }) => name)].map((model) => specOf(plan, model)));
    if (session.fitting) cancel(session.fitting.cancelled);
    Object.assign(session, { fitting: context, planFiles: read, plan, resampling });
    try {
      for await (const analysis of analyses(plan, resampling, job, context)) {
        throwIfCancelled(context.cancelled);
        session.reported = { analysis, read };
        if (analysis.report.pending) context.partial?.(analysis.report);
      }
      return session.reported!;
    } finally {
      if (session.fitting === context) session.fitting = undefined;
    }
  }

  async explore(
    { session: name, data, configText }: Calls['explore']['input'],
    context: TaskContext,
  ): Promise<Explored> {
    const session = this.opened(name);
    const { sheet, csv } = partialConfig(configText).config;
    const file = await this.tables.read({ ...data, sheet }, csv, context, undefined, this.held);
    session.lastRead = [file, ...(session.lastRead?.slice(1) ?? [])];
    const before = session.exploring?.file.table === file.table ? session.exploring.explored : undefined;
    const isKnown = before?.exploration.configText === configText;
    session.exploring = {
      file,
      explored: isKnown ? before : explored(configText, file.table, plansOf([session]), before),
    };
    return session.exploring.explored;
  }

  trials(name: string): Trials {
    return (this.opened(name).trials ??= new Trials(this.files));
  }

  reported(name: string): Reported {
    const last = this.byName.get(name)?.reported;
    if (!last) throw new Fault('There is no fit to work from. Fit the classifier again.');
    return last;
  }

  lastRead(name: string): ReadFile[] | undefined {
    return this.byName.get(name)?.lastRead;
  }

  close(name: string): void {
    this.byName.delete(name);
  }

  private opened(name: string): Session {
    if (!this.byName.has(name)) this.byName.set(name, {});
    return this.byName.get(name)!;
  }

  private async readFiles({ data, test, config, configFolder }: Job, context: TaskContext): Promise<CachedFile[]> {
    const { files, tables, held } = this;
    const file = await tables.read({ ...data, sheet: config.sheet }, config.csv, context, undefined, held);
    if (config.validation.method !== 'file') return [file];
    const source = test ?? { path: files.resolve(configFolder, config.validation.test) };
    return [file, await readTestFile(tables, { ...source, sheet: config.validation.sheet }, file.table, held, context)];
  }

  /**
   * The resampling, with what it has fitted, is reused where it has the same rows, features and folds: a session's own,
   * or, for a call that belongs to none and fits nothing into it, any session's.
   */
  private planned({ config }: Job, [data, ...test]: ReadFile[], session?: Session) {
    const all = [...this.byName.values()];
    const plan = resolvePlan(config, data.table, test.at(0)?.table, plansOf([session, ...all]));
    const open = (session ? [session] : all).find(({ resampling }) => resampling?.serves(plan));
    return { plan, resampling: open?.resampling ?? new Resampling(plan, this.pool) };
  }
}
