import { delay } from 'es-toolkit';
import * as vscode from 'vscode';
import { TABLE_ENDINGS } from '../../core/table/file-kind';
import { Cancelled, type Progress } from '../../core/task-context';
import { problemOf } from './failure';

/** A dialog goes by what follows a name's last dot. */
const LAST_ENDINGS = new Set(TABLE_ENDINGS.map((ending) => ending.replace(/.*\./, '')));
export const TABLE_FILTERS = { Tables: [...LAST_ENDINGS, 'txt'], 'All files': ['*'] };

/** Keeps a table's text from being shown as an icon, `$(bug)`, or as a link, `[a](command:b)`. */
export function inertText(text: string): string {
  return text.replace(/(?<=[$\]])\(/g, '\u200b(');
}

/** A dismissed prompt ends the command, quietly. */
export async function answerTo<T>(prompt: Thenable<T | undefined>): Promise<T> {
  const answer = await prompt;
  if (answer === undefined) throw new Cancelled();
  return answer;
}

/** Gives whether the action was chosen. There is always a button: without one, VS Code shows only the first line. */
export async function showError(message: string, action?: string): Promise<boolean> {
  const chosen = await vscode.window.showErrorMessage(inertText(message), action ?? 'Close');
  return action !== undefined && chosen === action;
}

/** The outer edge of every command: whatever is thrown becomes a plain message. */
export async function reportingFaults(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Cancelled)) void showError(problemOf(error).message);
  }
}

const QUIET_MS = 400;

/** Runs the work, with a progress notification that can cancel it once it has taken long enough to notice. */
export async function withProgress<T>(
  title: string,
  work: (options: { signal: AbortSignal; onProgress(progress: Progress): void }) => Promise<T>,
): Promise<T> {
  const stop = new AbortController();
  let notification: vscode.Progress<{ increment: number }> | undefined;
  let shown = 0;
  const result = work({
    signal: stop.signal,
    onProgress({ done }) {
      if (!notification || done <= shown) return;
      notification.report({ increment: 100 * (done - shown) });
      shown = done;
    },
  });
  if (await Promise.race([result.then(() => true), delay(QUIET_MS)])) return result;
  const options = { location: vscode.ProgressLocation.Notification, title: inertText(title), cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    notification = progress;
    token.onCancellationRequested(() => stop.abort());
    return result;
  });
}
