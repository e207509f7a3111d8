// Times our cross-validation of a table that is already in memory.   ours.js TABLE RUNS CONFIG MODEL...
// Prints JSON, and leaves the folds, the classes and each model's held-out probabilities beside the table for the rival.
import fs from 'node:fs';
import { parseConfig } from '../../src/core/config/parse';
import { resolvePlan } from '../../src/core/plan/resolve';
import { crossValidate } from '../../src/core/resample/cross-validate';
import { datasetOf } from '../../src/core/resample/dataset';
import { foldsOf } from '../../src/core/resample/folds';
import { silentContext } from '../../src/core/task-context';
import { ThreadPool } from '../../src/engine/pool/thread-pool';
import { readTable } from '../../src/engine/reading/read-table';
import { nodePlatform } from '../../src/platform/node/platform';

async function main([file, runs, json, ...models]) {
  const config = parseConfig(json);
  const platform = nodePlatform();
  const pool = new ThreadPool(platform);
  const seconds = { load: [] };
  const timed = async (name, work) => {
    const start = performance.now();
    const result = await work();
    (seconds[name] ??= []).push((performance.now() - start) / 1000);
    return result;
  };

  const table = await timed('load', () =>
    readTable({ files: platform.files, pool }, { path: file }, config.csv, silentContext()),
  );
  const plan = resolvePlan(config, table);
  const folds = foldsOf(plan);
  fs.writeFileSync(`${file}.folds`, folds.of);
  fs.writeFileSync(`${file}.classes`, JSON.stringify(plan.classes));
  for (const name of models) {
    const spec = { name, options: plan.options[name] };
    for (let run = 0; run < Number(runs); run++) {
      const { heldOut } = await timed(name, () => crossValidate(datasetOf(plan), folds, spec, pool, () => {}));
      if (run === 0) fs.writeFileSync(`${file}.${name}`, heldOut.probabilities);
    }
  }
  console.log(JSON.stringify(seconds));
}

void main(process.argv.slice(2));
