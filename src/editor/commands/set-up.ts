import * as vscode from 'vscode';
import { editedText } from '../../core/config/edit-text';
import { parseConfig } from '../../core/config/parse';
import { BLANK_CONFIG } from '../../core/config/partial';
import type { Config } from '../../core/config/schema';
import { identityOf } from '../../core/models/identity';
import { DEFAULT_MODEL, type ModelName } from '../../core/models/registry';
import { Fault, unlessFault, type Json } from '../../core/problem';
import type { Outline } from '../../core/table/outline';
import { quote } from '../../core/text/wording';
import { CONFIG_SUFFIX, ownConfigPath } from '../../platform/find-config';
import { fileName } from '../../platform/locations';
import { createConfig, editConfig } from '../config/config-file';
import { hasResponse } from '../config/names';
import { encodingEdits, starterConfig } from '../config/starter';
import { configValueAt } from '../config/value-at';
import { configOf, type Subject } from '../fit/inputs';
import type { Services } from '../panel/panel';
import { readers, sourceOf } from '../workspace/documents';
import { pickSheet } from '../workspace/pick-sheet';
import { answerTo, inertText, withProgress } from '../workspace/prompts';
import { pickFeatures, pickFix, pickModel, pickResponse } from './questions';

const LAST_MODEL = 'lastModel';

function readOutline({ engine }: Services, data: string, { csv, sheet }: Config): Promise<Outline> {
  return withProgress(`Reading ${fileName(data)}`, (options) =>
    engine.call('outline', { data: { ...sourceOf(data), sheet }, csv }, options),
  );
}

/** Reads a table that has no config yet. A fault's fixes, such as an encoding, amend a draft of one. */
async function readUnconfigured(
  services: Services,
  data: string,
  draft = BLANK_CONFIG,
): Promise<{ outline: Outline; csv?: Json; sheet?: string }> {
  const config = parseConfig(draft);
  try {
    const outline = await readOutline(services, data, config);
    const edits = encodingEdits(outline.dialect.encoding);
    return { outline, sheet: config.sheet, csv: configValueAt(editedText(draft, edits), ['csv']) };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const edits =
      error.problem.retry === 'sheet'
        ? [{ path: ['sheet'], value: await pickSheet(services.engine, data) }]
        : (await pickFix(data, error.problem, config.csv.encoding)).edits;
    return readUnconfigured(services, data, editedText(draft, edits));
  }
}

async function startConfig(services: Services, data: string, askModel: boolean): Promise<string> {
  const { globalState } = services.context;
  const { outline, csv, sheet } = await readUnconfigured(services, data);
  const { response, split } = await pickResponse(fileName(data), outline);
  const features = await pickFeatures(outline, response);
  const model = askModel ? await pickModel(globalState.get<ModelName>(LAST_MODEL, DEFAULT_MODEL)) : DEFAULT_MODEL;
  if (askModel) void globalState.update(LAST_MODEL, model);

  return createConfig(data, starterConfig(outline, { response, split, features, model, csv, sheet }));
}

/** A folder's config serves many tables, and need not suit this one. */
async function suits(services: Services, data: string, config: Config): Promise<boolean> {
  const outline = await readOutline(services, data, config).catch((error) => {
    if (!(error instanceof Fault)) throw error;
  });
  if (!outline || hasResponse(outline, config)) return true;
  const own = { title: `Start ${fileName(ownConfigPath(data))}` };
  const message = `The folder's ${CONFIG_SUFFIX} predicts ${quote(config.response)}, a column that ${fileName(data)} lacks.`;
  return (
    (await answerTo(vscode.window.showWarningMessage(inertText(message), own, { title: 'Use it anyway' }))) !== own
  );
}

/** Sees to it that the table has a config, by asking for one if need be, and gives its path. */
export async function setUp(services: Services, subject: Subject, askModel: boolean): Promise<string> {
  const found = await configOf(subject, readers);
  if (!found) return startConfig(services, subject.data, askModel);
  const config = unlessFault(() => parseConfig(found.text));
  // The panel will show the fault, with its fixes.
  if (!config) return found.path;

  const isFolders = !subject.config && fileName(found.path) === CONFIG_SUFFIX && !config.data;
  if (isFolders && !(await suits(services, subject.data, config))) return startConfig(services, subject.data, askModel);
  const model = askModel ? await pickModel(config.model, config.variants) : config.model;
  if (model !== config.model) {
    void services.context.globalState.update(LAST_MODEL, identityOf(model, config.variants).model);
    await editConfig(found, [{ path: ['model'], value: model }]);
  }
  return found.path;
}
