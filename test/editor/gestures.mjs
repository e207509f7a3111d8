// What a person does in the workbench.

/** The panel that is in view. */
export function panelOf(page) {
  return page.locator('iframe.webview:visible').contentFrame().frameLocator('#active-frame');
}

export async function rightClick(page, file, command) {
  const item = page.getByRole('menuitem', { name: command });
  // The extension's menu items appear only once the workbench has read its manifest.
  for (let tries = 1; ; tries++) {
    await page.getByRole('treeitem', { name: file, exact: true }).click({ button: 'right' });
    try {
      await item.hover({ timeout: 3000 });
      break;
    } catch (error) {
      if (tries === 20) throw error;
      await page.keyboard.press('Escape');
    }
  }
  await page.keyboard.press('Enter');
}

/** Answers the quick pick whose title holds `title`: with the item labelled `label`, or else with Enter alone. */
export async function pick(page, title, label) {
  const widget = page.locator('.quick-input-widget');
  await widget.locator('.quick-input-title', { hasText: title }).waitFor();
  await widget.locator('.monaco-list-row').first().waitFor();
  if (label === undefined) return page.keyboard.press('Enter');
  await widget.locator('.quick-input-box input').fill(label);
  await widget.locator('.label-name').getByText(label, { exact: true }).first().click();
}

export async function runCommand(page, title) {
  await page.locator('.part.statusbar').focus();
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(`>${title}`);
  await page.locator('.quick-input-list .label-name').getByText(title, { exact: true }).first().click();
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
  if (file) await widget.locator('.quick-input-box input').fill(file);
  await page.keyboard.press('Enter');
}
