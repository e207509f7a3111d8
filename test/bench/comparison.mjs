import path from 'node:path';
import { inSeconds, measured, printTable } from './measure.mjs';
import { CENSUS, mixedTableOf } from './tables.mjs';

/** CLASSIFY_BENCH_TABLES adds tables, each as FILE=RESPONSE, parted like the folders of PATH. */
function givenTables() {
  const entries = (process.env.CLASSIFY_BENCH_TABLES ?? '').split(path.delimiter).filter(Boolean);
  return entries.map((entry) => entry.split(/=(?=[^=]*$)/));
}

/** The default comparison, as a whole process from the CSV to the report. */
export async function comparison() {
  const rows = [[await mixedTableOf(CENSUS), 'y'], ...givenTables()].map(([file, response]) => {
    const command = ['node', 'dist/cli.js', 'compare', file, '--response', response, '--json'];
    const { seconds, megabytes, output } = measured(...command);
    const others = output.models.filter(({ status }) => status !== 'ok');
    return [
      `${path.basename(file)}, ${output.data.rowsUsed.toLocaleString('en')} × ${output.data.features.length}`,
      inSeconds(seconds),
      `${megabytes.toFixed(0)} MB`,
      others.map(({ name, status }) => `${name}: ${status}`).join(', ') || `all ${output.models.length} ran`,
    ];
  });
  printTable(['The default comparison of all eight', 'Time', 'Peak memory', 'Models'], rows);
}
