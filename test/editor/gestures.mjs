// What a person does in the workbench.

const BRIEFLY = { timeout: 3000 };
const TRIES = 20;

/** The panel that is in view. */
export function panelOf(page) {
  return page.locator('iframe.webview:visible').contentFrame().frameLocator('#active-frame');
}

/** Repeats a gesture that the workbench can interrupt, with `dismiss` between tries. */
async function persistently(gesture, dismiss) {
  for (let tries = 1; ; tries++) {
    try {
      return await gesture();
    } catch (error) {
      if (tries === TRIES) throw error;
      await dismiss();
    }
  }
}

export async function rightClick(page, file, command) {
  const row = page.getByRole('treeitem', { name: file, exact: true });
  await row.waitFor();
  // The item appears only once the manifest has been read, and a new file can move the rows under the pointer.
  await persistently(
    async () => {
      await row.click({ button: 'right', ...BRIEFLY });
      await page.getByRole('menuitem', { name: command }).hover(BRIEFLY);
      await row.and(page.locator('.focused')).waitFor(BRIEFLY);
    },
    () => page.keyboard.press('Escape'),
  );
  await page.keyboard.press('Enter');
}

export const quickInput = (page) => page.locator('.quick-input-box input');

/** By keyboard, since a list that is being filtered reuses its rows for other items. */
async function filterTo(page, typed, label, wait) {
  await quickInput(page).fill(typed, wait);
  await page.locator('.quick-input-list .focused .label-name').getByText(label, { exact: true }).first().waitFor(wait);
}

/** Answers the quick pick whose title holds `title`: with the item labelled `label`, or else with Enter alone. */
export async function pick(page, title, label) {
  await page.locator('.quick-input-title', { hasText: title }).waitFor();
  await page.locator('.quick-input-list .monaco-list-row').first().waitFor();
  if (label !== undefined) await filterTo(page, label, label);
  await quickInput(page).press('Enter');
}

export async function runCommand(page, title) {
  const input = quickInput(page);
  // A webview can take the focus, or pass on a key that closes the palette. And the palette lists only the commands
  // whose manifests had been read when it opened.
  await persistently(
    async () => {
      await page.locator('.part.statusbar').focus();
      await page.keyboard.press('F1');
      await page.getByPlaceholder('Type the name of a command').waitFor(BRIEFLY);
      await filterTo(page, `>${title}`, title, BRIEFLY);
    },
    async () => (await input.isVisible()) && input.press('Escape'),
  );
  await input.press('Enter');
}

export async function openFile(page, file) {
  await page.getByRole('treeitem', { name: file, exact: true }).dblclick();
  await page.locator(`.monaco-editor[data-uri$="/${file}"] .view-line`).first().waitFor();
}

/** "Fit classifier" from the explorer. Give `response` when the file has no config yet; null takes the likeliest. */
export async function fitClassifier(page, file, { response, model } = {}) {
  await rightClick(page, file, 'Fit classifier');
  if (response !== undefined) {
    await pick(page, 'Response', response ?? undefined);
    await pick(page, 'Features');
  }
  await pick(page, 'Model', model);
  await page.getByRole('tab', { name: `Classify ${file}`, selected: true }).waitFor();
  return panelOf(page);
}

/** Waits until the first screen's three charts are drawn from the latest fit. */
export async function firstScreen(panel) {
  for (const name of ['confusion', 'roc', 'regions']) {
    await panel
      .locator(`.overview [data-chart=${name}] svg.marks .role-mark path`)
      .first()
      .waitFor({ state: 'attached' });
  }
  await panel.locator('main:not(.stale):not(:has(.progress, .overview [aria-busy=true]))').waitFor();
}

/** Puts the cursor in the editor that shows `file`. */
export async function focusEditor(page, file) {
  await page.locator(`.monaco-editor[data-uri$="/${file}"] .view-line`).first().click();
}

/** Replaces all the text of the editor that has the cursor. Pasting, unlike typing, closes no brackets. */
export async function replaceText(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.press('ControlOrMeta+V');
  await page.locator('.monaco-editor.focused .view-lines', { hasText: text }).waitFor();
}

/** Answers the file dialog whose title holds `title`, which code-server draws as a quick pick. */
export async function choosePath(page, title, file) {
  const widget = page.locator('.quick-input-widget');
  await widget.locator('.quick-input-title', { hasText: title }).waitFor();
  await widget.locator('.monaco-list-row').first().waitFor();
  await widget.locator('.quick-input-progress.done').waitFor({ state: 'attached' });
  const input = quickInput(page);
  if (file) await input.fill(file);
  await input.press('Enter');
}
