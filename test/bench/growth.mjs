import fs from 'node:fs';
import { inSeconds, measuredOurs, median, printTable, repeated } from './measure.mjs';
import { tableOf, wideTableOf } from './tables.mjs';

const CASES = [
  { models: ['lda', 'qda', 'logistic'], rows: 100_000, columns: 20 },
  { models: ['knn'], rows: 10_000, columns: 20 },
  { models: ['knn'], rows: 100_000, columns: 4, sameColumns: true },
];

/** The whole process of `classify fit` on 100 rows of 20,000 columns, for each model that the config takes. */
async function wide() {
  const tables = [await wideTableOf({ classes: 2 }), await wideTableOf({ classes: 5, isMixed: true })];
  const models = JSON.parse(fs.readFileSync('dist/config.schema.json', 'utf8')).properties.model.enum;
  const lines = models.map((model) => [
    model,
    ...tables.map((table) => {
      const run = repeated(3, 'node', 'dist/cli.js', 'fit', table, '--response', 'y', '--model', model, '--json');
      return `${inSeconds(run.seconds)}, ${run.megabytes.toFixed(0)} MB`;
    }),
  ]);
  printTable(['100 × 20,000', 'Two classes', 'Five classes, categories and gaps'], lines);
}

/** Time and peak memory at ten times the rows, and at ten times the columns, and then on a wide table. */
export async function growth() {
  const lines = [];
  for (const { models, rows, columns, sameColumns } of CASES) {
    const runs = [];
    for (const shape of [[rows, columns], [10 * rows, columns], ...(sameColumns ? [] : [[rows, 10 * columns]])]) {
      runs.push(measuredOurs(await tableOf(...shape), 3, models));
    }
    const line = (work, values, format) => {
      const grown = [1, 2].map((i) =>
        values[i] ? `${format(values[i])} (${(values[i] / values[0]).toFixed(1)}×)` : '',
      );
      return [`${work}, ${rows.toLocaleString('en')} × ${columns}`, format(values[0]), ...grown];
    };
    for (const name of models.length > 1 ? ['load', ...models] : models) {
      lines.push(
        line(
          name,
          runs.map(({ output }) => median(output[name])),
          inSeconds,
        ),
      );
    }
    lines.push(
      line(
        'peak memory',
        runs.map((run) => run.megabytes),
        (megabytes) => `${megabytes.toFixed(0)} MB`,
      ),
    );
  }
  printTable(['Work', 'Base', '10 × rows', '10 × columns'], lines);
  await wide();
}
