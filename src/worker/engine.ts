import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import path from 'node:path';
import { analyses, type Analysis } from '../core/analysis/analysis';
import { answer } from '../core/analysis/answers';
import { heldOutRows } from '../core/analysis/model-report';
import { shownModel } from '../core/analysis/shown-model';
import { Trial } from '../core/analysis/trial';
import { viewOf } from '../core/analysis/views';
import { resolvePlan } from '../core/plan/resolve';
import { Fault } from '../core/problem';
import type { Snapshot } from '../core/report/questions';
import { outlineOf } from '../core/table/describe';
import { paced, stretch, throwIfCancelled, type Watch } from '../core/watch';
import type { CallWatch, Engine, Job, Source } from './calls';
import { ThreadCrew } from './crew';
import { exportHeldOut, exportScript, predictFile } from './handover';
import type { ReadFile } from './handover-csv';
import { stampOf } from './load-text';
import { TableCache } from './table-cache';
import { threadCount } from './threads';

/** An analysis, and the files behind it: the data, then any test file. */
interface Reported {
  analysis: Analysis;
  files: ReadFile[];
  /** The data's stamp before it was read. */
  stamp: string;
}

interface Session {
  /** The newest analyse call's. An older one that ends later changes nothing. */
  watch?: Watch;
  trial?: Trial;
  reported?: Reported;
}

async function hashOf(source: Source, stamp: string): Promise<string> {
  const { path: file, text } = source;
  if ((await stampOf(source)).stamp !== stamp) {
    throw new Fault(`${path.basename(file)} has changed since it was fitted. Fit it again, and then export.`);
  }
  const hash = createHash('sha256');
  for await (const chunk of text === undefined ? createReadStream(file) : [text]) hash.update(chunk);
  return hash.digest('hex');
}

const pathsOf = (files: ReadFile[]) => files.map(({ source }) => source.path);

/** `bundles` is the folder that holds the threads' scripts. */
export function createEngine(bundles = __dirname): Engine {
  const tables = new TableCache();
  const crew = new ThreadCrew(path.join(bundles, 'fit-thread.js'), threadCount());
  const sessions = new Map<string, Session>();

  async function readFiles({ data, config, configFolder }: Job, watch: Watch): Promise<ReadFile[]> {
    const table = await tables.load(data, config.csv, watch);
    if (config.validation.method !== 'file') return [{ source: data, table }];
    const source = { path: path.resolve(configFolder, config.validation.test), encoding: data.encoding };
    return [
      { source: data, table },
      { source, table: await tables.load(source, config.csv, watch, table) },
    ];
  }

  /** The trial is an open panel's, with what it has fitted, where one has the same rows, features and folds. */
  function planned({ config }: Job, [data, ...test]: ReadFile[]) {
    const plan = resolvePlan(config, data.table, test.at(0)?.table);
    const open = [...sessions.values()].find(({ trial }) => trial?.serves(plan));
    return { plan, trial: open?.trial ?? new Trial(plan, crew) };
  }

  async function analyse(session: Session, job: Job, watch: CallWatch): Promise<Reported> {
    session.watch = watch;
    const { stamp } = await stampOf(job.data);
    const files = await readFiles(job, watch);
    const { plan, trial } = planned(job, files);
    if (session.watch === watch) session.trial = trial;
    for await (const analysis of analyses(plan, trial, job.models, watch)) {
      throwIfCancelled(watch.cancelled);
      if (session.watch === watch) session.reported = { analysis, files, stamp };
      if (!analysis.report.pending) return { analysis, files, stamp };
      watch.partial?.(analysis.report);
    }
    throw new Fault('No model is chosen. Name at least one in "models".');
  }

  function reported(session: string): Reported {
    const last = sessions.get(session)?.reported;
    if (!last) throw new Fault('There is no fit to work from. Fit the classifier again.');
    return last;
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

    async snapshot({ session, configText, withRows }, watch) {
      const { analysis, files, stamp } = reported(session);
      const dataHash = await hashOf(files[0].source, stamp);
      const fitted = analysis.report.models.filter((model) => model.status === 'ok');
      const pulse = paced(watch, 'Writing the report');
      const views: Snapshot['views'] = [];
      for (const [i, model] of fitted.entries()) {
        views.push(await viewOf(analysis, model, withRows, stretch(pulse, i / fitted.length, (i + 1) / fitted.length)));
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

    async predict({ job, rows, out }, watch) {
      const files = await readFiles(job, watch);
      const file = { source: rows, table: await tables.load(rows, job.config.csv, watch, files[0].table) };
      const { plan, trial } = planned(job, files);
      const model = await shownModel(plan, trial, job.models[0], watch);
      return predictFile(plan, model, file, pathsOf([...files, file]), out, watch);
    },

    async exportHeldOut({ session, model, out }, watch) {
      const { analysis, files } = reported(session);
      await exportHeldOut(analysis, model, files.at(-1)!, pathsOf(files), out, watch);
    },

    async exportScript({ session, language, folder }, watch) {
      const { analysis, files } = reported(session);
      return exportScript(analysis, files, language, folder, watch);
    },

    close: async ({ session }) => void sessions.delete(session),
  };
}
