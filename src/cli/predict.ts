import path from 'node:path';
import type { Top } from '../core/export/top-list';
import type { ModelId } from '../core/models/identity';
import { Fault } from '../core/problem';
import { fileKindOf } from '../core/table/file-kind';
import { silentContext, type TaskContext } from '../core/task-context';
import { createEngine } from '../engine/engine';
import { nodePlatform } from '../platform/node/platform';
import { checkOutput } from '../platform/node/write-file';
import type { Engine, ScoringModel } from '../protocol/calls';
import { withProgressBar } from './progress';
import { scoringText } from './report-text';
import { isModelFile, printWritten, refuseRefitting, runCommand } from './run-command';
import { modelToFit, refuseSheet, type ConfigOptions } from './settings';
import { jsonText, Terminal } from './terminal';

interface PredictOptions extends ConfigOptions {
  model?: ModelId;
  out?: string;
  encoding?: string;
  dataSheet?: string;
  force?: boolean;
  top?: Top;
  class?: string;
  reasons?: number;
  json?: boolean;
}

const RETRIES = {
  insist: 'To score the file as it is, add --force.',
  encoding: 'Add an option such as --encoding utf-8 or --encoding windows-1252.',
  sheet: 'Add --sheet with its name.',
};

/** A fault with fixes is the training file's. */
function withRetryOption(error: unknown): never {
  const retry = error instanceof Fault && !error.problem.fixes && error.problem.retry;
  throw retry ? new Fault(`${error.message}\n${RETRIES[retry]}`) : error;
}

async function score(engine: Engine, model: ScoringModel, rows: string, options: PredictOptions) {
  const { out, encoding, force, reasons, json } = options;
  const top = options.top && { ...options.top, class: options.class };
  const input = {
    ...model,
    rows: { path: path.resolve(rows), sheet: options.sheet },
    encoding,
    insist: force,
    top,
    reasons,
    out,
  };
  const call = (context: TaskContext) => engine.predict(input, context).catch(withRetryOption);
  // A progress bar would run into rows that go to the same terminal.
  const { scoring } = await (out === undefined && process.stdout.isTTY ? call(silentContext()) : withProgressBar(call));
  // Without --out, standard output holds the CSV and nothing else.
  const terminal = new Terminal(out === undefined ? process.stderr : process.stdout);
  if (json) process.stdout.write(jsonText(scoring));
  else terminal.print(scoringText(scoring, terminal));
  if (out !== undefined) printWritten(out);
}

/** `data` is the table to learn from, or a saved model. */
export async function predictCommand(data: string, rows: string, options: PredictOptions): Promise<void> {
  const { out } = options;
  if (options.class !== undefined && !options.top)
    throw new Fault('--class names the class that --top ranks by. Add --top, such as --top 1000.');
  if (options.json && out === undefined)
    throw new Fault('--json takes standard output, so name a file for the rows with --out.');
  if (out !== undefined) await checkOutput(out, [data, rows]);
  if (!isModelFile(data)) {
    // --sheet is for the file to score, unless only the other has sheets.
    const isForRows = fileKindOf(rows) === 'workbook' || options.dataSheet !== undefined;
    if (isForRows) refuseSheet(rows, options.sheet, '--sheet');
    const own = isForRows ? { sheet: options.dataSheet, sheetOption: '--data-sheet' } : {};
    return runCommand(data, { ...options, ...own }, [out], ({ engine, job }) =>
      score(engine, { job: { ...job, models: [modelToFit(job.config, options.model)] } }, rows, options),
    );
  }
  refuseSheet(rows, options.sheet, '--sheet');
  refuseSheet(data, options.dataSheet, '--data-sheet');
  refuseRefitting(options);
  await score(createEngine(nodePlatform()), { saved: path.resolve(data) }, rows, options);
}
