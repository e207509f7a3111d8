import fs from 'node:fs/promises';
import path from 'node:path';
import { comparedModels, type ModelList } from '../core/config/compared';
import { htmlReport } from '../core/export/html';
import { identityOf, titleOf, type ModelId } from '../core/models/identity';
import { Fault } from '../core/problem';
import type { Report } from '../core/report/report';
import { disclosureText, holdsRowsText } from '../core/report/saved-summary';
import { fittedModels } from '../core/report/verdict';
import { writeWhole } from '../platform/node/write-file';
import { analyse, requireFit, session } from './analysis';
import { withProgressBar } from './progress';
import { comparisonText, fitText, heldOutText } from './report-text';
import { isModelFile, printWritten, runCommand, type CommandSetup } from './run-command';
import { modelToFit, type ConfigOptions } from './settings';
import { jsonText, Terminal } from './terminal';

interface ReportOptions extends ConfigOptions {
  model?: ModelId;
  json?: boolean;
  heldOut?: boolean;
  html?: string;
  htmlRows?: boolean;
  save?: string;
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

export function fitCommand(data: string, options: ReportOptions): Promise<void> {
  return report(data, options, ({ job }) => ({ models: [modelToFit(job.config, options.model)] }));
}

export function compareCommand(data: string, options: ReportOptions): Promise<void> {
  return report(data, options, ({ job }) => comparedModels(job.config));
}
