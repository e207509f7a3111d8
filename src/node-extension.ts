// The manifest's `main`.
import type { ExtensionContext } from 'vscode';
import { register } from './extension';

export function activate(context: ExtensionContext): void {
  register(context, async () =>
    (await import('./platform/node/host')).nodeHost(context.asAbsolutePath('dist/worker.js')),
  );
}
