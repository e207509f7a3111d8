import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { FOLDER } from './tables.mjs';

export const PYTHON = process.env.CLASSIFY_PYTHON ?? 'python3';
export const OURS = path.join(FOLDER, 'ours.cjs');
export const RUNS = 5;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs a command and prints its seconds and peak memory before its output. Both sides are measured by this. */
const WRAPPER = `
import resource, subprocess, sys, time
start = time.perf_counter()
out = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, check=True).stdout
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(time.perf_counter() - start, peak, flush=True)
sys.stdout.buffer.write(out)`;

/** Runs a command that prints JSON. */
export function measured(...command) {
  const stdio = ['ignore', 'pipe', 'inherit'];
  const { status, stdout } = spawnSync(PYTHON, ['-c', WRAPPER, ...command], {
    stdio,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0)
    throw new Error(`${command.join(' ')} failed. CLASSIFY_PYTHON must name a Python with scikit-learn and pandas.`);
  const [seconds, peak] = stdout.split('\n', 1)[0].split(' ').map(Number);
  return { seconds, megabytes: peak / 1e6, output: JSON.parse(stdout.slice(stdout.indexOf('\n'))) };
}

/** Times our cross-validation of each model. `config` is laid over a response of `y` and 15 neighbours. */
export function measuredOurs(table, runs, models, config) {
  return measured('node', OURS, table, runs, JSON.stringify({ response: 'y', knn: { k: 15 }, ...config }), ...models);
}

/** Each command's median of several runs. They take turns, so that a slow spell of the machine falls on all alike. */
export function inTurns(runs, ...commands) {
  const turns = Array.from({ length: runs }, () => commands.map((command) => measured(...command)));
  return turns[0].map((first, i) => ({
    ...first,
    seconds: median(turns.map((turn) => turn[i].seconds)),
    megabytes: median(turns.map((turn) => turn[i].megabytes)),
  }));
}

export function printTable(head, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  console.log(['', line(head), line(head.map(() => '---')), ...rows.map(line)].join('\n'));
}

export const inSeconds = (seconds) => `${seconds.toPrecision(seconds < 10 ? 2 : 3)} s`;
