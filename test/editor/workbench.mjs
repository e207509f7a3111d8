// Starts code-server in a clean profile and shows it in Chromium: the same workbench and extension host as VS Code's.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';

export const ROOT = path.resolve(import.meta.dirname, '../..');
const { name, version, publisher } = JSON.parse(fs.readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
export const VSIX = path.join(ROOT, `${name}-${version}.vsix`);
export const PATIENCE = 90_000;

const THEMES = {
  light: 'Default Light Modern',
  dark: 'Default Dark Modern',
  contrast: 'Default High Contrast',
  'contrast-light': 'Default High Contrast Light',
};

const QUIET = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  // A webview takes the focus a moment after it is shown.
  'workbench.quickOpen.closeOnFocusLost': false,
  'chat.disableAIFeatures': true,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
};

/** The settings that choose each extension host: Node's on the server, or the web worker in the browser. */
const HOSTS = { node: {}, web: { 'remote.extensionKind': { [`${publisher}.${name}`]: ['web'] } } };

export function scratchFolder() {
  return fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'classify-')));
}

function onPath(...names) {
  const folders = process.env.PATH.split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(fs.existsSync);
}

export const codeServer = process.env.CLASSIFY_CODE_SERVER ?? onPath('code-server');

/** A browser that can reach this machine alone. */
export function launchChromium() {
  const executablePath = process.env.CLASSIFY_CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome');
  if (!executablePath) throw new Error('Put chromium on the PATH, or name it in CLASSIFY_CHROMIUM.');
  return chromium.launch({ executablePath, args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'] });
}

function listening(server) {
  return new Promise((resolve, reject) => {
    let output = '';
    server.stdout.on('data', (chunk) => {
      const address = /listening on http:\/\/([\d.:]+)/.exec((output += chunk));
      if (address) resolve(address[1]);
    });
    server.on('error', reject).on('exit', () => reject(new Error(`code-server stopped:\n${output}`)));
  });
}

/**
 * Opens the folder `workspace`, with the extension installed from `vsix` or, without one, run from the checkout's dist/.
 * `beside` is the folder of a second extension to load with the installed one, `tests` is a host suite to run, and
 * `prepare` is given the page before it loads. The extension runs in `host`, or else the one that `CLASSIFY_HOST` names.
 */
export async function openWorkbench(options) {
  const { workspace, vsix, beside, tests, theme = 'light', width = 1400, height = 900, settings, prepare } = options;
  const { host = process.env.CLASSIFY_HOST ?? 'node' } = options;
  if (!codeServer) throw new Error('Put code-server on the PATH, or name it in CLASSIFY_CODE_SERVER.');
  const profile = scratchFolder();
  fs.mkdirSync(`${profile}/data/User`, { recursive: true });
  fs.writeFileSync(
    `${profile}/data/User/settings.json`,
    JSON.stringify({ ...QUIET, ...HOSTS[host], 'workbench.colorTheme': THEMES[theme], ...settings }),
  );

  const folders = [
    `--user-data-dir=${profile}/data`,
    `--extensions-dir=${profile}/extensions`,
    `--config=${profile}/config.yaml`,
  ];
  // code-server needs the Node that was installed beside it.
  const PATH = path.dirname(codeServer) + path.delimiter + process.env.PATH;
  const env = { ...process.env, PATH, EXTENSIONS_GALLERY: '{}' };
  if (vsix) await promisify(execFile)(codeServer, [...folders, '--install-extension', vsix], { env });

  const flags =
    '--auth=none --bind-addr=127.0.0.1:0 --disable-telemetry --disable-update-check --disable-workspace-trust';
  const server = spawn(codeServer, [...folders, ...flags.split(' ')], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const stopped = once(server, 'exit');
  const stopServer = () => server.exitCode === null && process.kill(-server.pid, 'SIGKILL');
  process.once('exit', stopServer);
  let browser;
  async function close() {
    await browser?.close();
    process.off('exit', stopServer);
    stopServer();
    await stopped;
    fs.rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    const address = await listening(server);
    browser = await launchChromium();
    const page = await browser.newPage({
      viewport: { width, height },
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    page.setDefaultTimeout(PATIENCE);
    await prepare?.(page);
    const payload = Object.entries({ extensionDevelopmentPath: vsix ? beside : ROOT, extensionTestsPath: tests })
      .filter(([, file]) => file)
      .map(([key, file]) => [key, `vscode-remote://${address}${file}`]);
    await page.goto(
      `http://${address}/?${new URLSearchParams({ folder: workspace, payload: JSON.stringify(payload) })}`,
    );
    await page.locator('.monaco-workbench').waitFor();
    return { page, profile, close };
  } catch (error) {
    await close();
    throw error;
  }
}
