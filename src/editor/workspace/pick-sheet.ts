import * as vscode from 'vscode';
import type { EngineClient } from '../../platform/engine-client';
import { fileName } from '../../platform/locations';
import { answerTo, inertText } from './prompts';

export async function pickSheet(engine: EngineClient, path: string): Promise<string> {
  const items = engine
    .call('sheets', { path })
    .then((names) => names.map((name) => ({ label: inertText(name), name })));
  const options = { title: inertText(`Sheet of ${fileName(path)}`), placeHolder: 'Which sheet holds the table?' };
  return (await answerTo(vscode.window.showQuickPick(items, { ...options, ignoreFocusOut: true }))).name;
}
