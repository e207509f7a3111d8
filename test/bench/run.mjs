// The benchmark.   npm run bench -- [versus] [growth] [editor]
import fs from 'node:fs';
import os from 'node:os';
import esbuild from 'esbuild';
import { growth } from './growth.mjs';
import { OURS, printTable } from './measure.mjs';
import { FOLDER, tableOf } from './tables.mjs';
import { versus } from './versus.mjs';

async function editor() {
  const { editorTimings } = await import('./editor.mjs');
  const timings = await editorTimings(await tableOf(1_000_000, 20));
  const verdict = (milliseconds, target) =>
    target ? `${target} ms ${milliseconds <= target ? 'met' : 'missed'}` : 'none';
  printTable(
    ['In the editor', 'Time', 'Target'],
    timings.map(({ name, milliseconds, target }) => [
      name,
      `${milliseconds.toFixed(0)} ms`,
      verdict(milliseconds, target),
    ]),
  );
}

const parts = { versus, growth, editor };
const mainFields = ['module', 'main'];
await esbuild.build({ entryPoints: ['test/bench/ours.ts'], outfile: OURS, bundle: true, platform: 'node', mainFields });
// The engine looks for its threads beside its own bundle.
for (const file of ['fit-thread.js', 'read-thread.js']) fs.copyFileSync(`dist/${file}`, `${FOLDER}/${file}`);
console.log(`${os.availableParallelism()} cores of ${os.cpus()[0].model}, Node ${process.version}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
