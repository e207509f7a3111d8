import path from 'node:path';
import { editedText } from '../core/config/edit-text';
import { parseConfig } from '../core/config/parse';
import { responseEdits } from '../core/config/response-edits';
import type { Config } from '../core/config/schema';
import { idKey, type ModelId } from '../core/models/identity';
import { MODEL_NAMES } from '../core/models/registry';
import { Fault } from '../core/problem';
import { fileKindOf } from '../core/table/file-kind';
import { nameKey } from '../core/table/find-column';
import type { Outline } from '../core/table/outline';
import { counted, listed, quote } from '../core/text/wording';
import { findConfig, ownConfigPath, type ConfigText } from '../platform/find-config';
import { disk } from '../platform/node/disk';
import { readSavedConfig } from '../platform/read-config';

export interface ConfigOptions {
  config?: string;
  response?: string;
  sheet?: string;
}

const MOST_RESPONSES = 8;

/** The file that `--config` names, else the one beside the table, if any. */
export async function configFileOf(data: string, named: string | undefined): Promise<ConfigText | undefined> {
  const readConfig = (file: string) => readSavedConfig(disk, file);
  if (named === undefined) return findConfig(data, { files: disk, readConfig });
  const text = await readConfig(named);
  if (text === undefined) throw new Fault(`There is no config at ${named}. Check the path after --config.`);
  return { path: named, text };
}

/** The config's text with `--response` written in. */
export function withResponse(text: string, response: string): string {
  const config = configIfHasResponse(text);
  return editedText(text, config ? responseEdits(config, response) : [{ path: ['response'], value: response }]);
}

export const withSheet = (text: string, sheet: string | undefined) =>
  sheet === undefined ? text : editedText(text, [{ path: ['sheet'], value: sheet }]);

export function refuseSheet(file: string, sheet: string | undefined, option: string): void {
  if (sheet === undefined || fileKindOf(file) === 'workbook') return;
  throw new Fault(`${path.basename(file)} is no workbook, so it has no sheets. Leave out ${option}.`);
}

export const areFeaturesKept = (text: string, response: string) =>
  !configIfHasResponse(text)?.features?.some((name) => nameKey(name) === nameKey(response));

/** Undefined where the only thing known to be wrong is the lack of a response, which the option supplies. */
export function configIfHasResponse(text: string): Config | undefined {
  try {
    return parseConfig(text);
  } catch (error) {
    const place = error instanceof Fault ? error.problem.place : undefined;
    if (place?.file === 'config' && place.path[0] === 'response') return undefined;
    throw error;
  }
}

/** The model that `--model` names, in any case and spacing, else the config's. */
export function modelToFit({ model, variants }: Config, named: string | undefined): ModelId {
  if (named === undefined) return model;
  const names = variants.map(({ name }) => name);
  const found = [...MODEL_NAMES, ...names].find((name) => idKey(name) === idKey(named));
  if (found !== undefined) return found;
  throw new Fault(`--model is ${quote(named)}. Use one of ${[...MODEL_NAMES, ...names.map(quote)].join(', ')}.`);
}

/** What to say when nothing names the response: the columns that could be it. */
export function noResponse(data: string, { columns, responses }: Outline): Fault {
  const file = path.basename(data);
  if (responses.length === 0) {
    return new Fault(`No column of ${file} looks like a set of classes. Name the one to predict with --response.`);
  }
  const likely = responses.slice(0, MOST_RESPONSES).map((position) => {
    const { name, values, distinct } = columns[position];
    const option = /^[\p{L}\d_.-]+$/u.test(name) ? name : quote(name);
    return {
      option,
      classes: listed(
        values.map(({ label }) => quote(label)),
        3,
        distinct,
      ),
    };
  });
  const width = Math.max(...likely.map(({ option }) => option.length));
  const others = responses.length - likely.length;
  return new Fault(
    [
      `Which column of ${file} should be predicted? Add one of these, or set "response" in ${path.basename(ownConfigPath(data))}.`,
      ...likely.map(({ option, classes }) => `  --response ${option.padEnd(width)}   ${classes}`),
      ...(others > 0 ? [`  and ${counted(others, 'more column')}`] : []),
    ].join('\n'),
  );
}
