// Gives a test file a workbench with the packaged extension installed, and tables to click on.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, vi } from 'vitest';
import { runCommand } from './gestures.mjs';
import { openWorkbench, PATIENCE, ROOT, scratchFolder, VSIX } from './workbench.mjs';

export const table = (name) => fs.readFileSync(path.join(ROOT, 'test/data', name), 'utf8');

async function closeEditors(page) {
  const briefly = { timeout: 15_000 };
  // A dialog that is left open would keep the palette shut.
  const dialog = page.locator('.monaco-dialog-box');
  if (await dialog.isVisible()) await dialog.press('Escape', briefly);
  await runCommand(page, 'File: Save All Files');
  // Closing an editor whose save is under way asks whether to save it.
  await page
    .locator('.tab.dirty')
    .first()
    .waitFor({ state: 'detached', ...briefly });
  await runCommand(page, 'View: Close All Editors');
  await page.locator('.editor-group-container.empty').waitFor(briefly);
  // A toast would cover the next test's panel.
  await runCommand(page, 'Notifications: Clear All Notifications');
  await page
    .locator('.notification-toast')
    .first()
    .waitFor({ state: 'hidden', ...briefly });
}

/** `files` maps names in the workspace to their contents. */
export function installed(files, options) {
  const workspace = scratchFolder();
  const at = (name) => path.join(workspace, name);
  const editor = {
    at,
    read: (name) => (fs.existsSync(at(name)) ? fs.readFileSync(at(name), 'utf8') : ''),
    write: (name, content) => fs.writeFileSync(at(name), content),
    /** The command line's report. */
    classify: (command, name, ...flags) =>
      JSON.parse(
        execFileSync(process.execPath, [path.join(ROOT, 'dist/cli.js'), command, at(name), '--json', ...flags]),
      ),
  };

  beforeAll(async () => {
    for (const [name, content] of Object.entries(files)) editor.write(name, content);
    Object.assign(editor, await openWorkbench({ workspace, vsix: VSIX, ...options }));
  });
  afterEach(async ({ task }) => {
    const { page } = editor;
    const picture = () =>
      page.screenshot({ path: path.join(ROOT, '.cache/failures', `${task.name.replace(/\W+/g, '-')}.png`) });
    if (task.result.state === 'fail') await picture();
    // A command that is still under way may edit a file, or open its panel after the others have closed.
    await vi
      .waitFor(() => closeEditors(page), { timeout: PATIENCE })
      .catch(async (error) => {
        await picture();
        throw error;
      });
  });
  afterAll(async () => {
    await editor.close?.();
    fs.rmSync(workspace, { recursive: true, force: true });
  });
  return editor;
}

/** The confusion matrix on screen, row by row, as its cells tell a screen reader. */
export async function matrixOf(panel) {
  const names = await panel
    .getByRole('button', { name: /^Truth .*rows?$/ })
    .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
  return Object.fromEntries(
    names
      .map((name) => /^(.*): ([\d,]+) rows?$/.exec(name))
      .map(([, cell, rows]) => [cell, Number(rows.replaceAll(',', ''))]),
  );
}

/** The same, from a report's first model. */
export function matrixIn({ data: { classes }, models: [{ confusion }] }) {
  return Object.fromEntries(
    confusion.flatMap((row, i) => row.map((rows, j) => [`Truth ${classes[i]}, predicted ${classes[j]}`, rows])),
  );
}
