import path from 'node:path';
import { spanInConfig } from '../core/config/locate';
import { parseConfig } from '../core/config/parse';
import { printable } from '../core/text/printable';
import { Fault } from '../core/problem';
import { createEngine } from '../engine/engine';
import { refuseOtherData } from '../platform/find-config';
import { disk } from '../platform/node/disk';
import { nodePlatform } from '../platform/node/platform';
import { checkOutput } from '../platform/node/write-file';
import type { Engine, Job } from '../protocol/calls';
import { excerptOf } from './excerpt';
import { withProgressBar } from './progress';
import {
  areFeaturesKept,
  configFileOf,
  configIfHasResponse,
  noResponse,
  refuseSheet,
  withResponse,
  withSheet,
  type ConfigOptions,
} from './settings';

/** One command's engine and settings. */
export interface CommandSetup {
  engine: Engine;
  job: Omit<Job, 'models'>;
  configText: string;
  configPath?: string;
  /** The files that no output may replace. */
  inputs: string[];
}

/** Settles the config, checks the outputs' names before any long work, and tells a fault in the config by its file. */
export async function runCommand(
  data: string,
  options: ConfigOptions & { responseOptional?: boolean; sheetOption?: string },
  outputs: (string | undefined)[],
  act: (setup: CommandSetup) => Promise<void>,
) {
  if (/\.model\.json$/i.test(data))
    throw new Fault(`${data} is a saved model, which only predict and export --to sql take. Name a table.`);
  const { sheet, sheetOption = '--sheet' } = options;
  refuseSheet(data, sheet, sheetOption);
  const engine = createEngine({ ...nodePlatform(), isSerial: true });
  const file = await configFileOf(data, options.config);
  const source = { path: path.resolve(data), sheet };
  const written = file?.text ?? '{}';
  try {
    if (!file && options.response === undefined && !options.responseOptional) {
      throw noResponse(data, await withProgressBar((context) => engine.outline({ data: source }, context)));
    }
    const configText = withSheet(
      options.response === undefined ? written : withResponse(written, options.response),
      sheet,
    );
    const lacksResponse = options.responseOptional && !configIfHasResponse(configText);
    const config = parseConfig(lacksResponse ? withResponse(configText, '') : configText);
    if (file && options.config === undefined) await refuseOtherData(disk, file.path, config, data);
    const configFolder = path.resolve(path.dirname(file?.path ?? data));
    const inputs = [data, ...(file ? [file.path] : [])];
    if (config.validation.method === 'file') inputs.push(path.resolve(configFolder, config.validation.test));
    const named = outputs.filter((out) => out !== undefined);
    for (const [i, out] of named.entries()) await checkOutput(out, [...inputs, ...named.slice(0, i)]);
    await act({ engine, job: { data: source, config, configFolder }, configText, configPath: file?.path, inputs });
  } catch (error) {
    if (error instanceof Fault && error.problem.retry === 'sheet')
      throw new Fault(`${error.message}\nAdd ${sheetOption} with its name, or set "sheet" in the config.`);
    const place = error instanceof Fault ? error.problem.place : undefined;
    if (!file || place?.file !== 'config') throw error;
    if (place.path[0] === 'response' && options.response !== undefined) throw error;
    const { message, fixes } = (error as Fault).problem;
    // With --response, the features may have moved up their list.
    const isAsWritten =
      options.response === undefined || place.path[0] !== 'features' || areFeaturesKept(written, options.response);
    const span = place.span && isAsWritten && spanInConfig(written, place.path, place.span);
    if (!span) throw new Fault(`${file.path}${place.line ? `:${place.line}` : ''}: ${message}`, { fixes });
    const { position, excerpt } = excerptOf(written, span);
    throw new Fault(`${file.path}:${position}: ${message}\n${excerpt}`);
  }
}

export const printWritten = (file: string) => process.stderr.write(`Wrote ${printable(file)}\n`);

export function refuseRefitting(options: ConfigOptions & { model?: string }): void {
  const needless = (['config', 'response', 'model'] as const).find((name) => options[name] !== undefined);
  if (needless) throw new Fault(`A saved model is already fitted, so --${needless} cannot change it. Leave that out.`);
}

/** A saved model is told from a table by its name. */
export const isModelFile = (file: string) => /\.json$/i.test(file);
