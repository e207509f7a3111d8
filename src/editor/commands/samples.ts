import * as vscode from 'vscode';
import { ABSENT } from '../../platform/file-store';
import { ownConfigPath } from '../../platform/find-config';
import { fileName, inFolder } from '../../platform/locations';
import { files, readAsset } from '../workspace/files';
import { host, locationOf, uriAt } from '../workspace/host';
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
  // The desktop's storage is on the disk, though its URI has another scheme.
  const storage = host.disk ? context.globalStorageUri.fsPath : locationOf(context.globalStorageUri);
  const folder = inFolder(storage, 'samples');
  await vscode.workspace.fs.createDirectory(uriAt(folder));
  const data = inFolder(folder, `${name}.csv`);
  for (const file of [data, ownConfigPath(data)]) {
    if ((await files.stamp(file)) === ABSENT) {
      await files.create(file, await readAsset(context, `media/samples/${fileName(file)}`));
    }
    await showText(file, { preview: false });
  }
  return data;
}
