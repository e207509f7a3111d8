import path from 'node:path';
import { analyses, type Analysis } from '../core/analysis/analysis';
import { answer } from '../core/analysis/answers';
import { heldOutRows } from '../core/analysis/model-report';
import { shownModel } from '../core/analysis/shown-model';
import { Trial } from '../core/analysis/trial';
import { viewOf } from '../core/analysis/views';
import { heldOutRows as heldOutColumns } from '../core/export/scored-rows';
import { resolvePlan } from '../core/plan/resolve';
import { Fault } from '../core/problem';
import type { Snapshot } from '../core/report/questions';
import { outlineOf } from '../core/table/describe';
import { paced, stretch, throwIfCancelled, type Watch } from '../core/watch';
import type { Calls, CallWatch, Engine, Job } from './calls';
import { ThreadCrew } from './crew';
import { aligned, exportScript, hashOf, predictFile } from './handover';
import { textWithColumns, writeWithColumns } from './handover-csv';
import type { ReadFile } from './stamp';
import { TableCache } from './table-cache';
import { threadCount } from './threads';

/** An analysis, and the files behind it: the data, then any test file. */
interface Reported {
  analysis: Analysis;
  files: ReadFile[];
}

interface Session {
  /** The newest analyse call's. An older one that ends later changes nothing. */
  watch?: Watch;
  trial?: Trial;
  reported?: Reported;
}

const pathsOf = (files: ReadFile[]) => files.map(({ source }) => source.path);

/** `bundles` is the folder that holds the threads' scripts. */
export function createEngine(bundles = __dirname): Engine {
  const tables = new TableCache();
  const crew = new ThreadCrew(path.join(bundles, 'fit-thread.js'), threadCount());
  const sessions = new Map<string, Session>();

  async function readFiles({ data, test, config, configFolder }: Job, watch: Watch): Promise<ReadFile[]> {
    const file = await tables.read(data, config.csv, watch);
    if (config.validation.method !== 'file') return [file];
    const source = test ?? { path: path.resolve(configFolder, config.validation.test) };
    return [file, await tables.read(source, config.csv, watch, file.table)];
  }

  /** The trial is an open panel's, with what it has fitted, where one has the same rows, features and folds. */
  function planned({ config }: Job, [data, ...test]: ReadFile[]) {
    const plan = resolvePlan(config, data.table, test.at(0)?.table);
    const open = [...sessions.values()].find(({ trial }) => trial?.serves(plan));
    return { plan, trial: open?.trial ?? new Trial(plan, crew) };
  }

  async function analyse(session: Session, job: Job, watch: CallWatch): Promise<Reported> {
    session.watch = watch;
    const files = await readFiles(job, watch);
    const { plan, trial } = planned(job, files);
    if (session.watch === watch) session.trial = trial;
    for await (const analysis of analyses(plan, trial, job.models, watch)) {
      throwIfCancelled(watch.cancelled);
      if (session.watch === watch) session.reported = { analysis, files };
      if (!analysis.report.pending) return { analysis, files };
      watch.partial?.(analysis.report);
    }
    throw new Fault('No model is chosen. Name at least one in "models".');
  }

  function reported(session: string): Reported {
    const last = sessions.get(session)?.reported;
    if (!last) throw new Fault('There is no fit to work from. Fit the classifier again.');
    return last;
  }

  async function toScore({ job, rows }: Calls['checkRows']['input'], watch: Watch) {
    const files = await readFiles(job, watch);
    const file = await tables.read(rows, job.config.csv, watch, files[0].table);
    return { ...planned(job, files), file, inputs: pathsOf(files) };
  }

  /** The held-out rows are the data file's, or the test file's under `file` validation. */
  function heldOutCopy({ session, model, cell }: Calls['copyHeldOut']['input']) {
    const { analysis, files } = reported(session);
    const file = files.at(-1)!;
    return { file, addition: heldOutColumns(analysis, model, file.table, cell), inputs: pathsOf(files) };
  }

  return {
    outline: async ({ data, csv }, watch) => outlineOf(await tables.load(data, csv, watch)),

    async analyse({ session, job, heldOut }, watch) {
      if (!sessions.has(session)) sessions.set(session, {});
      const { plan, report, run } = (await analyse(sessions.get(session)!, job, watch)).analysis;
      const models = report.models.map((model) =>
        heldOut && model.status === 'ok' ? { ...model, heldOut: heldOutRows(plan, run(model.name)) } : model,
      );
      return { ...report, models };
    },

    ask: async ({ session, question }, watch) => answer(reported(session).analysis, question, paced(watch, 'Drawing')),

    async snapshot({ session, configText, withRows, regions }, watch) {
      const { analysis, files } = reported(session);
      const dataHash = await hashOf(files[0]);
      const fitted = analysis.report.models.filter((model) => model.status === 'ok');
      const pulse = paced(watch, 'Writing the report');
      const views: Snapshot['views'] = [];
      for (const [i, model] of fitted.entries()) {
        const share = stretch(pulse, i / fitted.length, (i + 1) / fitted.length);
        views.push(await viewOf(analysis, model, withRows, share, regions));
      }
      const { pending = [], ...report } = analysis.report;
      const unfinished = pending.map((name) => ({ name, status: 'failed' as const, error: 'Its fit did not finish.' }));
      return {
        report: { ...report, models: [...report.models, ...unfinished] },
        configText,
        dataHash,
        withRows,
        views,
      };
    },

    async checkRows(input, watch) {
      const { plan, file } = await toScore(input, watch);
      aligned(plan, file.table);
    },

    async predict(input, watch) {
      const { plan, trial, file, inputs } = await toScore(input, watch);
      const fit = () => shownModel(plan, trial, input.job.models[0], watch);
      return predictFile(plan, fit, file, inputs, input.out, watch);
    },

    async exportHeldOut(input, watch) {
      const { file, addition, inputs } = heldOutCopy(input);
      return writeWithColumns(file, addition, inputs, input.out, paced(watch, 'Writing the predictions'));
    },

    async copyHeldOut(input, watch) {
      const { file, addition } = heldOutCopy(input);
      return textWithColumns(file, addition, paced(watch, 'Copying the rows'));
    },

    async exportScript({ session, language, folder }, watch) {
      const { analysis, files } = reported(session);
      return exportScript(analysis, files, language, folder, watch);
    },

    close: async ({ session }) => void sessions.delete(session),
  };
}
