import fs from 'node:fs/promises';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { parseConfig } from '../core/config/parse';
import { htmlReport } from '../core/export/html';
import { printable } from '../core/export/printable';
import { MODEL_TITLES, type ModelName } from '../core/models/registry';
import { Fault } from '../core/problem';
import type { Report } from '../core/report/report';
import { silentContext, type TaskContext } from '../core/task-context';
import { createEngine } from '../engine/engine';
import { refuseOtherData } from '../platform/node/find-config';
import { nodePlatform } from '../platform/node/platform';
import { checkOutput, writeWhole } from '../platform/node/write-file';
import type { Engine, Job } from '../protocol/calls';
import { withProgressBar } from './progress';
import { comparisonText, fitText, heldOutText, scoringText } from './report-text';
import { configFileOf, noResponse, withResponse, type ConfigOptions } from './settings';
import { Terminal } from './terminal';

interface ReportOptions extends ConfigOptions {
  model?: ModelName;
  json?: boolean;
  heldOut?: boolean;
  html?: string;
  htmlRows?: boolean;
}

interface FileOptions extends ConfigOptions {
  model?: ModelName;
  out?: string;
}

/** One command's engine and settings. */
interface Work {
  engine: Engine;
  job: Omit<Job, 'models'>;
  configText: string;
  /** The files that no output may replace. */
  inputs: string[];
}

const session = 'command line';

/** Settles the config, checks the output's name before any long work, and tells a fault in the config by its file. */
async function run(data: string, options: ConfigOptions, out: string | undefined, act: (work: Work) => Promise<void>) {
  const engine = createEngine(nodePlatform());
  const file = await configFileOf(data, options.config);
  const source = { path: path.resolve(data) };
  if (!file && options.response === undefined) {
    throw noResponse(data, await withProgressBar((context) => engine.outline({ data: source }, context)));
  }
  try {
    const written = file?.text ?? '{}';
    const configText = options.response === undefined ? written : withResponse(written, options.response);
    const config = parseConfig(configText);
    if (file && options.config === undefined) await refuseOtherData(file.path, config, data);
    const configFolder = path.resolve(path.dirname(file?.path ?? data));
    const inputs = [data, ...(file ? [file.path] : [])];
    if (config.validation.method === 'file') inputs.push(path.resolve(configFolder, config.validation.test));
    if (out !== undefined) await checkOutput(out, inputs);
    await act({ engine, job: { data: source, config, configFolder }, configText, inputs });
  } catch (error) {
    const place = error instanceof Fault ? error.problem.place : undefined;
    if (!file || place?.file !== 'config') throw error;
    if (place.path[0] === 'response' && options.response !== undefined) throw error;
    throw new Fault(`${file.path}${place.line ? `:${place.line}` : ''}: ${(error as Fault).message}`);
  }
}

function analyse({ engine, job }: Work, models: ModelName[], heldOut?: boolean): Promise<Report> {
  return withProgressBar((context) => engine.analyse({ session, job: { ...job, models }, heldOut }, context));
}

function requireFit({ models }: Report): void {
  const errors = models.flatMap((model) => (model.status === 'failed' ? [model] : []));
  if (errors.length < models.length) return;
  if (errors.length === 1) throw new Fault(errors[0].error);
  const causes = errors.map(({ name, error }) => `  ${MODEL_TITLES[name]}: ${error}`);
  throw new Fault(['No model could be fitted.', ...causes].join('\n'));
}

const announce = (file: string) => process.stderr.write(`Wrote ${printable(file)}\n`);

async function writePage({ engine, configText, inputs }: Work, file: string, withRows: boolean): Promise<void> {
  const snapshot = await withProgressBar((context) => engine.snapshot({ session, configText, withRows }, context));
  const asset = (name: string) => fs.readFile(path.join(__dirname, name), 'utf8');
  const assets = { script: await asset('webview.js'), style: await asset('webview.css') };
  await writeWhole(file, htmlReport(snapshot, assets), inputs);
  announce(file);
}

function report(data: string, options: ReportOptions, modelsOf: (work: Work) => ModelName[]): Promise<void> {
  const { json, heldOut, html, htmlRows = false } = options;
  if (htmlRows && html === undefined) throw new Fault('--html-rows needs a page to add the rows to. Add --html FILE.');
  return run(data, options, html, async (work) => {
    const result = await analyse(work, modelsOf(work), heldOut);
    // The page comes first, since a reader that closes the pipe ends the process.
    const page = result.models.some(({ status }) => status === 'ok') ? html : undefined;
    if (page !== undefined) await writePage(work, page, htmlRows);
    if (json) process.stdout.write(jsonText(result));
    requireFit(result);
    if (!json) {
      const terminal = new Terminal(process.stdout);
      terminal.print(result.models.length > 1 ? comparisonText(result, terminal) : fitText(result, terminal));
      if (heldOut) terminal.print(heldOutText(result, terminal));
    }
  });
}

/** JSON escapes the first 32 control characters only; a terminal also obeys those from 127 to 159. */
function jsonText(result: Report): string {
  return `${JSON.stringify(result).replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)}\n`;
}

export function fit(data: string, options: ReportOptions): Promise<void> {
  return report(data, options, ({ job }) => [options.model ?? job.config.model]);
}

export function compare(data: string, options: ReportOptions): Promise<void> {
  return report(data, options, ({ job }) => job.config.models);
}

export function predict(data: string, rows: string, options: FileOptions): Promise<void> {
  const { out } = options;
  return run(data, options, out, async ({ engine, job }) => {
    if (out !== undefined) await checkOutput(out, [rows]);
    const model = options.model ?? job.config.model;
    const input = { job: { ...job, models: [model] }, rows: { path: path.resolve(rows) }, out };
    // A progress bar would run into rows that go to the same terminal.
    const score = (context: TaskContext) => engine.predict(input, context);
    const { scoring } = await (out === undefined && process.stdout.isTTY
      ? score(silentContext())
      : withProgressBar(score));
    // Without --out, standard output holds the CSV and nothing else.
    const terminal = new Terminal(out === undefined ? process.stderr : process.stdout);
    terminal.print(scoringText(scoring, model, terminal));
    if (out !== undefined) announce(out);
  });
}

export function exportCommand(data: string, options: FileOptions & { to: 'r' | 'python' }): Promise<void> {
  const { out, to: language } = options;
  return run(data, options, out, async (work) => {
    const written: { model?: unknown; models?: unknown } = parse(work.configText);
    const { config } = work.job;
    const only = options.model ?? (written.model && !written.models ? config.model : undefined);
    requireFit(await analyse(work, only ? [only] : config.models));
    const folder = path.resolve(out === undefined ? '.' : path.dirname(out));
    const script = await withProgressBar((context) => work.engine.exportScript({ session, language, folder }, context));
    if (out === undefined) return void process.stdout.write(script);
    await writeWhole(out, script, work.inputs);
    announce(out);
  });
}
