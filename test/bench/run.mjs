// The benchmark.   npm run bench -- [versus [PATTERN]] [comparison] [growth] [wide] [editor]
import fs from 'node:fs';
import os from 'node:os';
import esbuild from 'esbuild';
import { comparison } from './comparison.mjs';
import { growth } from './growth.mjs';
import { OURS, printTable } from './measure.mjs';
import { FOLDER, tableOf } from './tables.mjs';
import { versus } from './versus.mjs';
import { wide } from './wide.mjs';

async function editor() {
  const { editorTimings } = await import('./editor.mjs');
  const timings = await editorTimings(await tableOf(1_000_000, 20));
  printTable(
    ['In the editor', 'Time'],
    timings.map(({ name, milliseconds }) => [name, `${milliseconds.toFixed(0)} ms`]),
  );
}

const parts = { versus, comparison, growth, wide, editor };
const mainFields = ['module', 'main'];
await esbuild.build({ entryPoints: ['test/bench/ours.ts'], outfile: OURS, bundle: true, platform: 'node', mainFields });
// The engine looks for its threads beside its own bundle.
fs.copyFileSync('dist/pool-thread.js', `${FOLDER}/pool-thread.js`);
console.log(`${os.availableParallelism()} cores of ${os.cpus()[0].model}, Node ${process.version}`);
const words = process.argv.slice(2);
const pattern = new RegExp(words.filter((word) => !(word in parts)).join('|'), 'i');
const named = words.length ? words.filter((word) => word in parts) : Object.keys(parts);
for (const name of named.length ? named : ['versus']) await parts[name](pattern);
