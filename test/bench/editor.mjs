// Times the packaged extension in a real editor, from outside.   node test/bench/editor.mjs [BIG.csv]
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import {
  firstScreen,
  fitClassifier,
  focusEditor,
  panelOf,
  pick,
  replaceText,
  rightClick,
  runCommand,
} from '../editor/gestures.mjs';
import { slowTable } from '../editor/slow-table.mjs';
import { openWorkbench, PATIENCE, ROOT, scratchFolder, VSIX } from '../editor/workbench.mjs';

const CONFIG = { response: 'default', features: ['student', 'balance', 'income'] };
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const row = (name, samples) => ({ name, milliseconds: Math.round(median(samples)) });

async function until(probe) {
  for (const end = Date.now() + PATIENCE; !probe(); await delay(20)) {
    if (Date.now() > end) throw new Error(`Gave up waiting for ${probe}.`);
  }
}

/** In every frame: stamps each press of Ctrl+S, and each message that a panel sends to its host. */
function stampEvents() {
  addEventListener(
    'keydown',
    ({ code, ctrlKey, metaKey }) => code === 'KeyS' && (ctrlKey || metaKey) && window.stamp('save', Date.now()),
    true,
  );
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (packet, ...rest) {
    if (packet?.channel === 'onmessage') window.stamp(packet.data.message.type, Date.now());
    return postMessage.call(this, packet, ...rest);
  };
}

async function lap({ page, at }) {
  fs.rmSync(at('lap'), { force: true });
  await runCommand(page, 'Probe: Lap');
  await until(() => fs.existsSync(at('lap')));
  return JSON.parse(fs.readFileSync(at('lap'), 'utf8'));
}

/** Each sample has a new extension host. Activation is the editor's own figure: loading the code, and `activate`. */
async function coldStarts(bench) {
  const { page } = bench;
  const [activations, blocks] = [[], []];
  for (let i = 0; i < 5; i++) {
    await page.getByRole('treeitem', { name: 'default.csv' }).waitFor();
    // The editor's own extensions start in the same host in the first seconds.
    await delay(5000);
    await lap(bench);
    await firstScreen(await fitClassifier(page, 'default.csv'));
    blocks.push((await lap(bench)).longestBlock);
    await runCommand(page, 'Developer: Show Running Extensions');
    const time = await page
      .locator('.extension', { hasText: 'Classify CSV' })
      .locator('.activation-time')
      .textContent();
    activations.push(Number(/\d+/.exec(time)[0]));
    await runCommand(page, 'View: Close All Editors');
    await Promise.all([page.waitForEvent('load'), runCommand(page, 'Developer: Reload Window')]);
  }
  return [row('activation', activations), row('longest block of the host, first fit', blocks)];
}

/** From the slider's input event to the end of the first frame in which every chart has moved. */
function sliderSteps(panel) {
  return panel.getByRole('slider', { name: 'Threshold' }).evaluate(async (slider) => {
    const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const times = [];
    for (let step = 10; step <= 40; step++) {
      await new Promise((resolve) => setTimeout(resolve, 100));
      const start = performance.now();
      slider.value = step / 100;
      slider.dispatchEvent(new Event('input', { bubbles: true }));
      do await painted();
      while (document.querySelector('[aria-busy=true]'));
      times.push(performance.now() - start);
    }
    return times;
  });
}

async function saves({ page, stamps }, configAt) {
  const times = [];
  for (let i = 1; i <= 11; i++) {
    await replaceText(page, JSON.stringify({ ...CONFIG, ...configAt(i) }));
    await delay(1000);
    stamps.clear();
    await page.keyboard.press('ControlOrMeta+S');
    await until(() => stamps.has('drawn'));
    times.push(stamps.get('drawn') - stamps.get('save'));
  }
  return times;
}

async function liveEdits(bench) {
  const { page } = bench;
  const panel = await fitClassifier(page, 'default.csv');
  await firstScreen(panel);
  await runCommand(page, 'Classify CSV: Open config');
  await focusEditor(page, 'default.classify.json');
  await delay(5000);
  await lap(bench);
  const thresholds = await saves(bench, (i) => ({ threshold: i / 20 }));
  const features = await saves(bench, (i) => ({ features: CONFIG.features.slice(i % 2) }));
  const { longestBlock } = await lap(bench);
  await page.keyboard.press('ControlOrMeta+W');
  await delay(2000);
  const steps = await sliderSteps(panel);
  return [
    row('saved threshold to redrawn charts, default.csv', thresholds),
    row('saved features to redrawn charts, default.csv', features),
    row('longest block of the host, 22 saves', [longestBlock]),
    row('slider step drawn, default.csv', steps),
  ];
}

/** From the click on Cancel until every thread has stopped working. */
async function cancels(bench) {
  const panel = await fitClassifier(bench.page, 'slow.csv');
  const times = [];
  for (let i = 0; i < 5; i++) {
    if (i > 0) await panel.getByRole('button', { name: 'Fit again' }).click();
    await panel.getByRole('status').filter({ hasText: 'KNN' }).waitFor();
    await delay(1000 + 200 * i);
    await panel.getByRole('button', { name: 'Cancel' }).click();
    await delay(3000);
    const clicked = bench.stamps.get('cancel');
    times.push(((await lap(bench)).idle.find((time) => time > clicked) ?? Infinity) - clicked);
  }
  return [row('cancel to idle threads, KNN', times)];
}

/** With no config, and Enter at each question. */
async function bigFile(bench) {
  const { page } = bench;
  page.setDefaultTimeout(10 * PATIENCE);
  await lap(bench);
  await rightClick(page, 'big.csv', 'Fit classifier');
  const start = Date.now();
  await page.locator('.notification-toast', { hasText: 'Reading big.csv' }).waitFor();
  const progress = Date.now() - start;
  for (const step of ['Response', 'Features', 'Model']) await pick(page, step);
  await firstScreen(panelOf(page));
  const charts = Date.now() - start;
  return [
    row('right-click to progress, big table', [progress]),
    row('right-click to charts, big table', [charts]),
    row('longest block of the host, big table', [(await lap(bench)).longestBlock]),
    row('slider step drawn, big table', await sliderSteps(panelOf(page))),
  ];
}

/** Rows of `{ name, milliseconds }`, which are medians. Packages the extension first. */
export async function editorTimings(bigTable) {
  execSync('npm run package', { cwd: ROOT, stdio: 'pipe' });
  const workspace = scratchFolder();
  const at = (name) => path.join(workspace, name);
  fs.copyFileSync(path.join(ROOT, 'test/data/default.csv'), at('default.csv'));
  fs.writeFileSync(at('default.classify.json'), JSON.stringify(CONFIG));
  fs.writeFileSync(at('slow.csv'), slowTable());
  fs.writeFileSync(at('slow.classify.json'), '{"response": "y", "model": "knn"}');
  if (bigTable) fs.copyFileSync(bigTable, at('big.csv'));

  const stamps = new Map();
  const { page, close } = await openWorkbench({
    workspace,
    vsix: VSIX,
    beside: path.join(import.meta.dirname, 'editor-probe'),
    async prepare(page) {
      await page.exposeFunction('stamp', (event, time) => void stamps.set(event, time));
      await page.addInitScript(stampEvents);
    },
  });
  try {
    const rows = [];
    for (const part of [coldStarts, liveEdits, cancels, ...(bigTable ? [bigFile] : [])]) {
      rows.push(...(await part({ page, at, stamps })));
      await runCommand(page, 'View: Close All Editors');
    }
    return rows;
  } finally {
    await close();
    fs.rmSync(workspace, { recursive: true, force: true });
  }
}

if (process.argv[1] === import.meta.filename) console.table(await editorTimings(process.argv[2]));
