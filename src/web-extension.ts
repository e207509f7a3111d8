// The manifest's `browser`.
import type { ExtensionContext } from 'vscode';
import { loadEditor } from './editor/load';
import { register } from './extension';

export function activate(context: ExtensionContext): void {
  const loadHost = async () => {
    const [{ webHost }, { readAsset }] = await Promise.all([
      import('./platform/web/host'),
      import('./editor/workspace/files'),
    ]);
    return webHost(() => readAsset(context, 'dist/web-worker.js'));
  };
  register(context, () => loadEditor(context, loadHost));
}
