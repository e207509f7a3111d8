import fs from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import { ownConfigPath } from '../../platform/node/find-config';
import { showText } from '../workspace/open-text';
import { answerTo } from '../workspace/prompts';

const SAMPLES = [
  {
    name: 'penguins',
    label: 'Penguins',
    detail: 'Three species told apart by the lengths of bill and flipper',
  },
  { name: 'breast-cancer', label: 'Breast cancer', detail: 'LDA against QDA on a test set, with the textbook figures' },
  { name: 'spam', label: 'Spam', detail: 'Logistic regression on 4,601 emails, with the summary that R’s glm prints' },
];

/** Copies a sample to the extension's storage, where a copy that is there already stays as the user left it. */
export async function openSample(context: vscode.ExtensionContext, named: unknown): Promise<string> {
  const { name } =
    SAMPLES.find(({ name }) => name === named) ??
    (await answerTo(vscode.window.showQuickPick(SAMPLES, { title: 'Sample to open' })));
  const folder = path.join(context.globalStorageUri.fsPath, 'samples');
  const data = path.join(folder, `${name}.csv`);
  for (const file of [data, ownConfigPath(data)]) {
    await fs.cp(context.asAbsolutePath(`media/samples/${path.basename(file)}`), file, { force: false });
    await showText(file, { preview: false });
  }
  return data;
}
