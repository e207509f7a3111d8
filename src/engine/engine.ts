import { partialConfig } from '../core/config/partial';
import { answer } from '../core/explain/answers';
import { cellReasons } from '../core/explain/row-reasons';
import { explored, type Explored } from '../core/explore/explored';
import { tableAnswer } from '../core/explore/table-answers';
import { savedModelSummary, savedTopShare } from '../core/export/save-model';
import { heldOutRows as heldOutColumns } from '../core/export/scored-rows';
import { sqlQuery } from '../core/export/sql/query';
import { MODEL_NAMES } from '../core/models/registry';
import { checkFormulas } from '../core/plan/formula-check';
import { resolvePlan, type ReusablePlan } from '../core/plan/resolve';
import { rankedClass } from '../core/export/top-list';
import { topShareOf } from '../core/metrics/threshold-rule';
import { fitterOf } from '../core/models/fitters';
import { specOf } from '../core/plan/plan';
import { learnInputs } from '../core/predict/inputs';
import { Fault } from '../core/problem';
import { reasonsRefusal } from '../core/reasons/explainer';
import { analyses, type Analysis } from '../core/report/build/analysis';
import { heldOutProbabilities } from '../core/report/build/model-report';
import { finalModel } from '../core/resample/final-model';
import { Resampling } from '../core/resample/resampling';
import { outlineOf } from '../core/table/describe';
import { rowDetail } from '../core/table/row-detail';
import { cancel, Cancelled, paced, throwIfCancelled, type TaskContext } from '../core/task-context';
import type { CallContext, Calls, Engine, Job, ScoringModel } from '../protocol/calls';
import { textWithColumns, writeWithColumns } from './export-csv';
import { exportScript } from './export-script';
import { exportSnapshot } from './export-snapshot';
import { fileKey } from './hashes';
import { openModel, saveModel } from './model-files';
import { ThreadPool } from './pool/thread-pool';
import type { Platform } from './ports/platform';
import type { ReadFile } from './ports/sources';
import { takingTurns } from './ports/waiting';
import { sheetsOf } from './reading/read-table';
import { hashIfSaved, matchedRows, predictFile, type RowScorer } from './scoring';
import { readTestFile } from './second-file';
import { TableCache, type CachedFile } from './table-cache';
import { Trials } from './trials';

/** An analysis, and the files behind it: the data, then any test file. */
interface Reported {
  analysis: Analysis;
  files: ReadFile[];
}

/** One panel's work. No session changes what another holds, so one panel never costs another its fits. */
interface Session {
  /** The context of the newest analyse call, and that of the one that is past its reading and has not ended. */
  newest?: TaskContext;
  fitting?: TaskContext;
  files?: CachedFile[];
  /** The files as they were last read, whether or not a plan came of them. */
  lastRead?: ReadFile[];
  plan?: ReusablePlan;
  resampling?: Resampling;
  reported?: Reported;
  trials?: Trials;
  exploring?: { file: CachedFile; explored: Explored };
}

const pathsOf = (files: ReadFile[]) => files.map(({ source }) => source.path);

export function createEngine(platform: Platform): Engine {
  const pool = new ThreadPool(platform);
  const tables = new TableCache({ files: platform.files, pool }, platform.memory.cachedCells);
  const sessions = new Map<string, Session>();

  const heldFiles = () =>
    [...sessions.values()].flatMap(({ files = [], exploring }) => (exploring ? [...files, exploring.file] : files));
  const plansOf = (some: (Session | undefined)[]) =>
    some.flatMap((one) => [one?.plan, one?.exploring?.explored.plan].filter((plan) => plan !== undefined));

  function opened(name: string): Session {
    if (!sessions.has(name)) sessions.set(name, {});
    return sessions.get(name)!;
  }

  async function readFiles({ data, test, config, configFolder }: Job, context: TaskContext): Promise<CachedFile[]> {
    const held = heldFiles();
    const file = await tables.read({ ...data, sheet: config.sheet }, config.csv, context, undefined, held);
    if (config.validation.method !== 'file') return [file];
    const source = test ?? { path: platform.files.resolve(configFolder, config.validation.test) };
    return [file, await readTestFile(tables, { ...source, sheet: config.validation.sheet }, file.table, held, context)];
  }

  /**
   * The resampling, with what it has fitted, is reused where it has the same rows, features and folds: a session's own,
   * or, for a call that belongs to none and fits nothing into it, any session's.
   */
  function planned({ config }: Job, [data, ...test]: ReadFile[], session?: Session) {
    const all = [...sessions.values()];
    const plan = resolvePlan(config, data.table, test.at(0)?.table, plansOf([session, ...all]));
    const open = (session ? [session] : all).find(({ resampling }) => resampling?.serves(plan));
    return { plan, resampling: open?.resampling ?? new Resampling(plan, pool) };
  }

  async function analyse(session: Session, job: Job, context: CallContext): Promise<Reported> {
    session.newest = context;
    const files = await readFiles(job, context);
    if (session.newest !== context) throw new Cancelled();
    session.lastRead = files;
    const { plan, resampling } = planned(job, files, session);
    const specs = job.models.map((name) => specOf(plan, name));
    resampling.takeOver(specs, () => throwIfCancelled(context.cancelled));
    resampling.keepOnly([...MODEL_NAMES, ...plan.variants.map(({ name }) => name)].map((name) => specOf(plan, name)));
    if (session.fitting) cancel(session.fitting.cancelled);
    Object.assign(session, { fitting: context, files, plan, resampling });
    try {
      for await (const analysis of analyses(plan, resampling, job, context)) {
        throwIfCancelled(context.cancelled);
        session.reported = { analysis, files };
        if (analysis.report.pending) context.partial?.(analysis.report);
      }
      return session.reported!;
    } finally {
      if (session.fitting === context) session.fitting = undefined;
    }
  }

  function reported(session: string): Reported {
    const last = sessions.get(session)?.reported;
    if (!last) throw new Fault('There is no fit to work from. Fit the classifier again.');
    return last;
  }

  async function rowScorer(source: ScoringModel, context: TaskContext): Promise<RowScorer> {
    if ('saved' in source) {
      const { model, inputs, data, config } = await openModel(platform.files, source.saved);
      const dataHash = async () => data.sha256;
      const { classes, positive } = model;
      const givesReasons = !reasonsRefusal(model);
      const topShare = positive === null ? undefined : savedTopShare(config);
      return {
        classes,
        positive,
        topShare,
        givesReasons,
        inputs,
        fit: async () => model,
        file: data.file,
        paths: [source.saved],
        isSaved: true,
        dataHash,
      };
    }
    const files = await readFiles(source.job, context);
    const { plan, resampling } = planned(source.job, files);
    const inputs = learnInputs(plan, resampling.trained, files[0].table);
    const fit = () => finalModel(plan, resampling, source.job.models[0], context);
    const dataHash = () => hashIfSaved(platform.files, files[0]);
    const { classes, positive, threshold } = plan;
    const givesReasons = Boolean(fitterOf(specOf(plan, source.job.models[0])).contributions);
    return {
      classes,
      positive,
      topShare: topShareOf(threshold),
      givesReasons,
      inputs,
      fit,
      file: plan.file,
      paths: pathsOf(files),
      isSaved: false,
      dataHash,
    };
  }

  /** The held-out rows are the data file's, or the test file's under `file` validation. */
  async function heldOutCopy({ session, model, cell }: Calls['copyHeldOut']['input'], context: TaskContext) {
    const { analysis, files } = reported(session);
    const file = files.at(-1)!;
    const reasons = cell?.reasons
      ? await cellReasons(analysis, analysis.thresholded(model), cell, paced(context, 'Finding the reasons'))
      : undefined;
    return { file, addition: heldOutColumns(analysis, model, file.table, cell, reasons), inputs: pathsOf(files) };
  }

  return {
    outline: async ({ data, csv }, context) => outlineOf(await tables.load(data, csv, context)),

    sheets: ({ path }) => sheetsOf(platform.files, { path }),

    async row({ session, file, line, latest }) {
      const files = (latest && sessions.get(session)?.lastRead) || reported(session).files;
      return rowDetail(files.at(file === 'other' ? -1 : 0)!.table, line);
    },

    async checkFormulas({ data, csv, configText }, context) {
      const { table } = await tables.read(data, csv, context, undefined, heldFiles());
      throwIfCancelled(context.cancelled);
      return checkFormulas(configText, table);
    },

    async explore({ session, data, configText, question }, context) {
      const own = opened(session);
      const { sheet, csv } = partialConfig(configText).config;
      const file = await tables.read({ ...data, sheet }, csv, context, undefined, heldFiles());
      own.lastRead = [file, ...(own.lastRead?.slice(1) ?? [])];
      const before = own.exploring?.file.table === file.table ? own.exploring.explored : undefined;
      const isKnown = before?.exploration.configText === configText;
      own.exploring = { file, explored: isKnown ? before : explored(configText, file.table, plansOf([own]), before) };
      return tableAnswer(own.exploring.explored, question, takingTurns(paced(context, 'Going through the columns')));
    },

    async analyse({ session, job, heldOut, trial }, context) {
      const own = opened(session);
      const { analysis, files } = await analyse(own, job, context);
      const { plan, report, thresholded } = analysis;
      const models = report.models.map((model) =>
        heldOut && model.status === 'ok'
          ? { ...model, heldOut: heldOutProbabilities(plan, thresholded(model.name)) }
          : model,
      );
      if (!trial) return { ...report, models };
      own.trials ??= new Trials(platform.files);
      return { ...report, models, trial: await own.trials.add(analysis, files, job.config.model) };
    },

    fileKeys: async ({ session }) => Promise.all(reported(session).files.map((file) => fileKey(platform.files, file))),

    ask: async ({ session, question }, context) =>
      answer(reported(session).analysis, question, paced(context, 'Drawing')),

    async snapshot(input, context) {
      const { analysis, files } = reported(input.session);
      return exportSnapshot(platform.files, analysis, files, input, context);
    },

    async checkRows(input, context) {
      const scorer = await rowScorer(input, context);
      const { table } = await matchedRows(tables, scorer, input, context);
      const { classes, positive, topShare, givesReasons } = scorer;
      return { rows: table.rows, classes, positive, topShare, givesReasons };
    },

    async predict(input, context) {
      const scorer = await rowScorer(input, context);
      // A class that cannot be ranked by is refused before the fit.
      if (input.top) rankedClass(scorer, input.top);
      const rows = await matchedRows(tables, scorer, input, context);
      return predictFile(platform.files, scorer, rows, input, context);
    },

    async saveModel(input, context) {
      const { analysis, files } = reported(input.session);
      return saveModel(platform.files, analysis, files, input, context);
    },

    describeModel: async ({ path }) => savedModelSummary(await openModel(platform.files, path)),

    async exportHeldOut(input, context) {
      const { file, addition, inputs } = await heldOutCopy(input, context);
      return writeWithColumns(
        platform.files,
        file,
        addition,
        inputs,
        input.out,
        paced(context, 'Writing the predictions'),
      );
    },

    async copyHeldOut(input, context) {
      const { file, addition } = await heldOutCopy(input, context);
      return textWithColumns(platform.files, file, addition, paced(context, 'Copying the rows'));
    },

    async exportScript({ session, language, folder }, context) {
      const { analysis, files } = reported(session);
      return exportScript(platform.files, analysis, files, language, folder, context);
    },

    async exportSql(input, context) {
      const { fit, inputs, file } = await rowScorer(input, context);
      return sqlQuery(await fit(), inputs, file, input);
    },

    close: async ({ session }) => void sessions.delete(session),
  };
}
