import fs from 'node:fs';
import { inSeconds, measured, printTable } from './measure.mjs';
import { wideTableOf } from './tables.mjs';

/** The whole process of `classify fit` on 100 rows of 20,000 columns, for each model. */
export async function wide() {
  const tables = [await wideTableOf({ classes: 2 }), await wideTableOf({ classes: 5, isMixed: true })];
  const models = fs
    .readdirSync('src/core/models')
    .filter((name) => fs.existsSync(`src/core/models/${name}/definition.ts`));
  const lines = models.map((model) => [
    model,
    ...tables.map((table) => {
      const run = measured('node', 'dist/cli.js', 'fit', table, '--response', 'y', '--model', model, '--json');
      return `${inSeconds(run.seconds)}, ${run.megabytes.toFixed(0)} MB`;
    }),
  ]);
  printTable(['100 × 20,000', 'Two classes', 'Five classes, categories and gaps'], lines);
}
