// The manifest's `main`.
import type { ExtensionContext } from 'vscode';
import { register } from './extension';

export function activate(context: ExtensionContext): void {
  register(context, async () => (await import('./node-editor')).loadInNode(context));
}
