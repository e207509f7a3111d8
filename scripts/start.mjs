// Runs the main job on the penguins: in VS Code when `code` is on the PATH, in the terminal otherwise.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const samples = path.resolve('.cache/samples');
fs.cpSync('media/samples', samples, { recursive: true, force: false });

function startEditor() {
  // In the terminal of a remote window, `code` cannot load an extension from a folder.
  if (process.env.VSCODE_IPC_HOOK_CLI) return false;
  const folders = ['.', 'scripts/start-extension'].map(
    (folder) => `--extensionDevelopmentPath=${path.resolve(folder)}`,
  );
  const args = ['--new-window', ...folders, samples];
  // On Windows `code` is a batch file, which only a shell can run.
  const { status } =
    process.platform === 'win32'
      ? spawnSync(`code ${args.map((arg) => `"${arg}"`).join(' ')}`, { shell: true, stdio: 'ignore' })
      : spawnSync('code', args, { stdio: 'ignore' });
  return status === 0;
}

function start() {
  if (startEditor()) return console.log('Classify CSV is opening in VS Code, on the penguins.');
  const args = ['compare', path.join(samples, 'penguins.csv'), '--html', path.resolve('.cache/penguins.report.html')];
  execFileSync(process.execPath, ['dist/cli.js', ...args], { stdio: 'inherit' });
  console.log('Open that page in a browser for the charts.');
}

if (!process.argv.includes('--samples-only')) start();
