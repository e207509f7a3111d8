import { inSeconds, measuredOurs, median, printTable } from './measure.mjs';
import { tableOf } from './tables.mjs';

const CASES = [
  { models: ['lda', 'qda', 'logistic'], rows: 100_000, columns: 20 },
  { models: ['knn'], rows: 10_000, columns: 20 },
  { models: ['knn'], rows: 100_000, columns: 4, sameColumns: true },
];

/** Time and peak memory at ten times the rows, and at ten times the columns. */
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
}
