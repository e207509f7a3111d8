// Times our cross-validation of a table that is already in memory.   ours.js TABLE RUNS MODEL...
// Prints JSON, and leaves the folds and each model's held-out probabilities beside the table for the rival to check.
import fs from 'node:fs';
import path from 'node:path';
import { parseConfig } from '../../src/core/config/parse';
import { crossValidate } from '../../src/core/evaluate/cross-validate';
import { foldsOf } from '../../src/core/evaluate/folds';
import { studyOf } from '../../src/core/evaluate/study';
import { resolvePlan } from '../../src/core/plan/resolve';
import { unwatched } from '../../src/core/watch';
import { ThreadCrew } from '../../src/worker/crew';
import { TableCache } from '../../src/worker/table-cache';
import { threadCount } from '../../src/worker/threads';

async function main([file, runs, ...models]) {
  const config = parseConfig('{ "response": "y", "knn": { "k": 15 } }');
  const crew = new ThreadCrew(path.join(__dirname, 'fit-thread.js'), threadCount());
  const seconds = { load: [] };
  const timed = async (name, work) => {
    const start = performance.now();
    const result = await work();
    (seconds[name] ??= []).push((performance.now() - start) / 1000);
    return result;
  };

  const table = await timed('load', () => new TableCache().load({ path: file }, config.csv, unwatched()));
  const plan = resolvePlan(config, table);
  const folds = foldsOf(plan);
  fs.writeFileSync(`${file}.folds`, folds.of);
  for (const name of models) {
    const recipe = { name, options: plan.options[name] };
    for (let run = 0; run < Number(runs); run++) {
      // A new object each time, so that no run uses the moments of the one before.
      const { heldOut } = await timed(name, () => crossValidate(studyOf(plan), { ...folds }, recipe, crew, () => {}));
      if (run === 0) fs.writeFileSync(`${file}.${name}`, heldOut.probabilities);
    }
  }
  console.log(JSON.stringify(seconds));
}

void main(process.argv.slice(2));
