import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const CLI = fileURLToPath(new URL('../../../dist/cli.js', import.meta.url));

export const packaged = (name) => fs.readFileSync(new URL(`../../data/${name}.csv`, import.meta.url), 'utf8');

/** A folder of these files that lasts for one test, and the built command line to run in it. */
export function folderOf(files) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'classify-cli-'));
  onTestFinished(() => fs.rmSync(cwd, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    const isConfig = typeof content === 'object' && !Buffer.isBuffer(content);
    fs.writeFileSync(path.join(cwd, name), isConfig ? JSON.stringify(content, null, 2) : content);
  }
  return {
    cwd,
    classify: (line) =>
      spawnSync(process.execPath, [CLI, ...(Array.isArray(line) ? line : line.split(' ').filter(Boolean))], {
        cwd,
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
      }),
    bytes: (name) => fs.readFileSync(path.join(cwd, name)),
    list: () => fs.readdirSync(cwd).sort(),
  };
}
