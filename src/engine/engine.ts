import { answer } from '../core/explain/answers';
import { cellReasons } from '../core/explain/row-reasons';
import { tableAnswer } from '../core/explore/table-answers';
import { savedModelSummary } from '../core/export/save-model';
import { heldOutRows } from '../core/export/scored-rows';
import { sqlQuery } from '../core/export/sql/query';
import { rankedClass } from '../core/export/top-list';
import { checkFormulas } from '../core/plan/formula-check';
import { heldOutProbabilities } from '../core/report/build/model-report';
import { outlineOf } from '../core/table/describe';
import { rowDetail } from '../core/table/row-detail';
import { paced, throwIfCancelled, type TaskContext } from '../core/task-context';
import type { Calls, Engine, ScoringModel } from '../protocol/calls';
import { textWithColumns, writeWithColumns } from './export-csv';
import { exportScript } from './export-script';
import { exportSnapshot } from './export-snapshot';
import { fileKey } from './hashes';
import { openModel, saveModel } from './model-files';
import { ThreadPool } from './pool/thread-pool';
import type { Platform } from './ports/platform';
import { pathsOf } from './ports/sources';
import { takingTurns } from './ports/waiting';
import { sheetsOf } from './reading/read-table';
import { jobScorer, savedScorer, type RowScorer } from './row-scorer';
import { matchedRows, predictFile } from './scoring';
import { Sessions } from './sessions';
import { TableCache } from './table-cache';

export function createEngine(platform: Platform): Engine {
  const { files } = platform;
  const pool = new ThreadPool(platform);
  const tables = new TableCache({ files, pool }, platform.memory.cachedCells);
  const sessions = new Sessions(files, tables, pool);

  async function rowScorer(source: ScoringModel, context: TaskContext): Promise<RowScorer> {
    if ('saved' in source) return savedScorer(files, source.saved);
    return jobScorer(files, await sessions.planApart(source.job, context), source.job.models[0], context);
  }

  /** The held-out rows are the data file's, or the test file's under `file` validation. */
  async function heldOutCopy({ session, model, cell }: Calls['copyHeldOut']['input'], context: TaskContext) {
    const { analysis, read } = sessions.reported(session);
    const file = read.at(-1)!;
    const reasons = cell?.reasons
      ? await cellReasons(analysis, analysis.thresholded(model), cell, paced(context, 'Finding the reasons'))
      : undefined;
    return { file, addition: heldOutRows(analysis, model, file.table, cell, reasons), inputs: pathsOf(read) };
  }

  return {
    outline: async ({ data, csv }, context) => outlineOf(await tables.load(data, csv, context)),

    sheets: ({ path }) => sheetsOf(files, { path }),

    async row({ session, file, line, latest }) {
      const read = (latest && sessions.lastRead(session)) || sessions.reported(session).read;
      return rowDetail(read.at(file === 'other' ? -1 : 0)!.table, line);
    },

    async checkFormulas({ data, csv, configText }, context) {
      const { table } = await tables.read(data, csv, context, undefined, sessions.held);
      throwIfCancelled(context.cancelled);
      return checkFormulas(configText, table);
    },

    async explore(input, context) {
      const explored = await sessions.explore(input, context);
      return tableAnswer(explored, input.question, takingTurns(paced(context, 'Going through the columns')));
    },

    async analyse({ session, job, heldOut, trial }, context) {
      const trials = trial && sessions.trials(session);
      const { analysis, read } = await sessions.analyse(session, job, context);
      const { plan, report, thresholded } = analysis;
      const models = report.models.map((model) =>
        heldOut && model.status === 'ok'
          ? { ...model, heldOut: heldOutProbabilities(plan, thresholded(model.name)) }
          : model,
      );
      if (!trials) return { ...report, models };
      return { ...report, models, trial: await trials.add(analysis, read, job.config.model) };
    },

    fileKeys: async ({ session }) => Promise.all(sessions.reported(session).read.map((file) => fileKey(files, file))),

    ask: async ({ session, question }, context) =>
      answer(sessions.reported(session).analysis, question, paced(context, 'Drawing')),

    async snapshot(input, context) {
      const { analysis, read } = sessions.reported(input.session);
      return exportSnapshot(files, analysis, read, input, context);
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
      return predictFile(files, scorer, rows, input, context);
    },

    async saveModel(input, context) {
      const { analysis, read } = sessions.reported(input.session);
      return saveModel(files, analysis, read, input, context);
    },

    describeModel: async ({ path }) => savedModelSummary(await openModel(files, path)),

    async exportHeldOut(input, context) {
      const { file, addition, inputs } = await heldOutCopy(input, context);
      return writeWithColumns(files, file, addition, inputs, input.out, paced(context, 'Writing the predictions'));
    },

    async copyHeldOut(input, context) {
      const { file, addition } = await heldOutCopy(input, context);
      return textWithColumns(files, file, addition, paced(context, 'Copying the rows'));
    },

    async exportScript({ session, language, folder }, context) {
      const { analysis, read } = sessions.reported(session);
      return exportScript(files, analysis, read, language, folder, context);
    },

    async exportSql(input, context) {
      const { fit, inputs, file, refuseIdentifiers } = await rowScorer(input, context);
      refuseIdentifiers?.('a query');
      return sqlQuery(await fit(), inputs, file, input);
    },

    close: async ({ session }) => sessions.close(session),
  };
}
