// A bundle of its own, so that activation does not have to compile it.
import type { ExtensionContext } from 'vscode';
import { loadEditor } from './editor/load';

export const loadInNode = (context: ExtensionContext) =>
  loadEditor(context, async () =>
    (await import('./platform/node/host')).nodeHost(context.asAbsolutePath('dist/worker.js')),
  );
