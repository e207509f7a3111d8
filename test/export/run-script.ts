import { execFile } from 'node:child_process';
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export const LANGUAGES = {
  r: { variable: 'CLASSIFY_RSCRIPT', program: 'Rscript', file: 'analysis.R' },
  python: { variable: 'CLASSIFY_PYTHON', program: 'python', file: 'analysis.py' },
};

const run = (program, args, options) => promisify(execFile)(program, args, { maxBuffer: 2 ** 28, ...options });

export async function interpret(language, args, options = {}) {
  const { variable, program } = LANGUAGES[language];
  const command = process.env[variable] ?? program;
  return run(command, args, options).catch((error) => {
    if (error.code !== 'ENOENT') throw error;
    throw new Error(`These tests need ${command}. Put it on the PATH, or set ${variable} to where it is.`);
  });
}

/** The metrics come last: a row for each, and a column for each model. Each matrix ends the block under its title. */
function printed(output, classCount) {
  const blocks = output
    .trimEnd()
    .split(/\r?\n\r?\n/)
    .map((block) => block.trim().split(/\r?\n/));
  const [titles, ...rows] = blocks
    .at(-1)
    .slice(1)
    .map((line) => line.trim().split(/\s+/));
  return titles.map((title, j) => ({
    title,
    confusion: blocks
      .findLast(([first]) => first === title)
      .slice(-classCount)
      .map((line) => line.trim().split(/\s+/).slice(-classCount).map(Number)),
    metrics: Object.fromEntries(rows.map(([name, ...values]) => [name, Number(values[j])])),
  }));
}

/**
 * Exports `data` with this config, and runs the script from its own folder or, with `afar`, from another. `main`
 * names one of the files to run in its place.
 */
export async function exportAndRun(language, { files, config, env, afar, main, data = 'table.csv' }) {
  const cwd = await fs.mkdtemp(path.join(os.tmpdir(), 'classify export '));
  try {
    const all = { ...files, 'table.classify.json': JSON.stringify(config) };
    for (const [name, content] of Object.entries(all)) await fs.writeFile(path.join(cwd, name), content);
    const { file } = LANGUAGES[language];
    const classify = (...args) => run(process.execPath, [CLI, ...args], { cwd });
    const report = JSON.parse((await classify('compare', data, '--json')).stdout);
    await classify('export', data, '--to', language, '--out', file);
    const { stdout, stderr } = await interpret(language, [path.join(cwd, main ?? file)], {
      cwd: afar ? os.tmpdir() : cwd,
      env: { ...process.env, ...env },
    });
    const script = await fs.readFile(path.join(cwd, file), 'utf8');
    return { report, script, stdout, stderr, models: printed(stdout, report.data.classes.length) };
  } finally {
    await fs.rm(cwd, { recursive: true });
  }
}
