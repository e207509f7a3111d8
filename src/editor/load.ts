import type { ExtensionContext } from 'vscode';
import type { ExtensionHost } from '../platform/host';
import type { Extension } from './activate';

const nextTurn = () => new Promise((resolve) => setTimeout(resolve));

/** Loads in steps, so that other extensions get a turn between them. The schema is half of the work. */
export async function loadEditor(
  context: ExtensionContext,
  loadHost: () => Promise<ExtensionHost>,
): Promise<Extension> {
  await nextTurn();
  await import('../core/config/schema');
  await nextTurn();
  const { start } = await import('./activate');
  await nextTurn();
  return start(context, await loadHost());
}
