import fs from 'node:fs/promises';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { comparedModels, type ModelList } from '../core/config/compared';
import { htmlReport } from '../core/export/html';
import { identityOf, titleOf, type ModelId } from '../core/models/identity';
import { Fault } from '../core/problem';
import type { Report } from '../core/report/report';
import { disclosureText, holdsRowsText } from '../core/report/scoring-tables';
import { fittedModels } from '../core/report/verdict';
import { writeWhole } from '../platform/node/write-file';
import { exportSqlCommand, type SqlOptions } from './export-sql';
import { withProgressBar } from './progress';
import { comparisonText, fitText, heldOutText } from './report-text';
import { isModelFile, printWritten, runCommand, type CommandSetup } from './run-command';
import { chosenModel, type ConfigOptions } from './settings';
import { Terminal } from './terminal';

interface ReportOptions extends ConfigOptions {
  model?: ModelId;
  json?: boolean;
  heldOut?: boolean;
  html?: string;
  htmlRows?: boolean;
  save?: string;
}

const session = 'command line';

function analyse({ engine, job }: CommandSetup, models: ModelList, heldOut?: boolean): Promise<Report> {
  return withProgressBar((context) => engine.analyse({ session, job: { ...job, ...models }, heldOut }, context));
}

function requireFit({ models }: Report): void {
  const causes = models.flatMap((model) =>
    model.status === 'ok' ? [] : { name: model.name, cause: model.status === 'failed' ? model.error : model.message },
  );
  if (causes.length < models.length) return;
  if (causes.length === 1) throw new Fault(causes[0].cause);
  const lines = causes.map(({ name, cause }) => `  ${titleOf(name)}: ${cause}`);
  throw new Fault(['No model could be fitted.', ...lines].join('\n'));
}

async function writePage(
  { engine, configText, configPath, inputs }: CommandSetup,
  file: string,
  withRows: boolean,
): Promise<void> {
  const snapshot = await withProgressBar((context) =>
    engine.snapshot({ session, configText, configPath, withRows }, context),
  );
  const asset = (name: string) => fs.readFile(path.join(__dirname, name), 'utf8');
  const assets = { script: await asset('webview.js'), style: await asset('webview.css') };
  await writeWhole(file, htmlReport(snapshot, assets), inputs);
  printWritten(file);
}

/** The suggested model, or the only one that fitted. */
function modelToSave(result: Report): ModelId | undefined {
  return result.choice ? (result.choice.model ?? undefined) : fittedModels(result).at(0)?.name;
}

async function writeModel({ engine, job, configText }: CommandSetup, model: ModelId, out: string): Promise<void> {
  const before = holdsRowsText(identityOf(model, job.config.variants).model);
  if (before) process.stderr.write(`${before}\n`);
  const summary = await withProgressBar((context) => engine.saveModel({ session, model, configText, out }, context));
  const after = !before && disclosureText(summary);
  if (after) process.stderr.write(`${after}\n`);
  printWritten(`${out} (${titleOf(model)})`);
}

function report(data: string, options: ReportOptions, modelsOf: (setup: CommandSetup) => ModelList): Promise<void> {
  const { json, heldOut, html, htmlRows = false, save } = options;
  if (save !== undefined && !isModelFile(save))
    throw new Fault('--save needs a name that ends in .json, such as churn.model.json.');
  if (htmlRows && html === undefined) throw new Fault('--html-rows needs a page to add the rows to. Add --html FILE.');
  return runCommand(data, options, [html, save], async (setup) => {
    const result = await analyse(setup, modelsOf(setup), heldOut);
    // The files come first, since a reader that closes the pipe ends the process.
    const page = result.models.some(({ status }) => status === 'ok') ? html : undefined;
    if (page !== undefined) await writePage(setup, page, htmlRows);
    const saved = save === undefined ? undefined : modelToSave(result);
    if (save !== undefined && saved) await writeModel(setup, saved, save);
    if (json) process.stdout.write(jsonText(result));
    requireFit(result);
    if (!json) {
      const terminal = new Terminal(process.stdout);
      terminal.print(result.models.length > 1 ? comparisonText(result, terminal) : fitText(result, terminal));
      if (heldOut) terminal.print(heldOutText(result, terminal));
    }
    if (save !== undefined && !saved) {
      throw new Fault('No model is suggested, so none was saved. To save one all the same, use fit with --model.');
    }
  });
}

/** JSON escapes the first 32 control characters only; a terminal also obeys those from 127 to 159. */
export function jsonText(result: object): string {
  return `${JSON.stringify(result).replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)}\n`;
}

export function fit(data: string, options: ReportOptions): Promise<void> {
  return report(data, options, ({ job }) => ({ models: [chosenModel(job.config, options.model)] }));
}

export function compare(data: string, options: ReportOptions): Promise<void> {
  return report(data, options, ({ job }) => comparedModels(job.config));
}

export function exportCommand(data: string, options: SqlOptions & { to: 'r' | 'python' | 'sql' }): Promise<void> {
  const { out, to: language } = options;
  if (language === 'sql') return exportSqlCommand(data, options);
  const needless = (['dialect', 'table'] as const).find((name) => options[name] !== undefined);
  if (needless) throw new Fault(`--${needless} goes with --to sql. Leave it out.`);
  return runCommand(data, options, [out], async (setup) => {
    const written: { model?: unknown; models?: unknown } = parse(setup.configText);
    const { config } = setup.job;
    const isAlone = options.model !== undefined || (written.model && !written.models);
    requireFit(
      await analyse(setup, isAlone ? { models: [chosenModel(config, options.model)] } : comparedModels(config)),
    );
    const folder = path.resolve(out === undefined ? '.' : path.dirname(out));
    const script = await withProgressBar((context) =>
      setup.engine.exportScript({ session, language, folder }, context),
    );
    if (out === undefined) return void process.stdout.write(script);
    await writeWhole(out, script, setup.inputs);
    printWritten(out);
  });
}
