import fs from 'node:fs';
import path from 'node:path';
import { inSeconds, measured, median, OURS, printTable, PYTHON, repeated, RUNS } from './measure.mjs';
import { FOLDER, tableOf } from './tables.mjs';

const RIVAL = 'test/bench/rival.py';
const LINEAR = ['lda', 'qda', 'logistic'];
const TITLES = { lda: 'LDA', qda: 'QDA', logistic: 'Logistic', knn: 'KNN, k = 15', load: 'Reading the CSV' };

const IN_MEMORY = [
  { rows: 1_000_000, columns: 20, works: ['load', ...LINEAR] },
  { rows: 50_000, columns: 20, works: ['knn'] },
  { rows: 200_000, columns: 4, works: ['knn'] },
];

function row(work, ours, theirs, agreement) {
  const ratio = theirs / ours;
  return [work, inSeconds(ours), inSeconds(theirs), `${ratio.toPrecision(ratio < 10 ? 2 : 3)}×`, agreement];
}

function disagree(what) {
  process.exitCode = 1;
  return `DISAGREE: ${what}`;
}

/** A tie within R's tolerance gives KNN a 16th vote, which scikit-learn does not count. */
function agreementOf(model, { choice, gap, differing }) {
  if (model === 'load') return 'pandas';
  const [agrees, text] =
    model === 'knn'
      ? [differing < 0.02 && gap < 0.2, `${(100 * differing).toFixed(2)}% of rows differ, by ties`]
      : [gap < 1e-4, `probabilities within ${gap.toExponential(0)}`];
  return `${choice}; ${agrees ? text : disagree(text)}`;
}

/** The two sides draw different folds, so their AUCs are only near each other. */
function wholeRow(work, ours, theirs, tolerance) {
  const gap = Math.max(
    ...ours.output.models.map(({ metrics }, i) => Math.abs(metrics.roc_auc - theirs.output[i].roc_auc)),
  );
  const memory = `peak ${ours.megabytes.toFixed(0)} MB against ${theirs.megabytes.toFixed(0)} MB`;
  const text = `AUC within ${gap.toExponential(0)}`;
  return row(work, ours.seconds, theirs.seconds, `${memory}; ${gap < tolerance ? text : disagree(text)}`);
}

export async function versus() {
  const lines = [];
  const fastest = {};
  let version;
  for (const { rows, columns, works } of IN_MEMORY) {
    const table = await tableOf(rows, columns);
    const models = works.filter((name) => name !== 'load');
    const ours = measured('node', OURS, table, RUNS, ...models).output;
    const theirs = measured(PYTHON, RIVAL, 'memory', table, RUNS, ...models).output;
    version = theirs.version;
    for (const name of works) {
      fastest[name] = theirs[name].choice;
      const work = `${TITLES[name]}, ${rows.toLocaleString('en')} × ${columns}`;
      lines.push(row(work, median(ours[name]), median(theirs[name].seconds), agreementOf(name, theirs[name])));
    }
  }

  const big = await tableOf(1_000_000, 20);
  const config = path.join(FOLDER, 'linear.json');
  fs.writeFileSync(config, JSON.stringify({ response: 'y', models: LINEAR }));
  const four = path.join(FOLDER, 'four.json');
  fs.writeFileSync(four, JSON.stringify({ response: 'diagnosis', models: ['logistic', 'lda', 'qda', 'knn'] }));
  const classify = ['node', 'dist/cli.js', 'compare', '--json'];
  const small = 'test/data/wdbc.csv';
  lines.push(
    wholeRow(
      `Whole process, ${(fs.statSync(big).size / 1e6).toFixed(0)} MB CSV, those three models`,
      repeated(3, ...classify, big, '--config', config),
      repeated(3, PYTHON, RIVAL, 'whole', big, ...LINEAR.map((name) => `${name}=${fastest[name]}`)),
      1e-3,
    ),
    wholeRow(
      'Whole process, wdbc.csv, four models with defaults',
      repeated(2 * RUNS - 1, ...classify, small, '--config', four),
      repeated(2 * RUNS - 1, PYTHON, RIVAL, 'defaults', small, 'diagnosis'),
      0.02,
    ),
  );
  printTable(['Work', 'Ours', `scikit-learn ${version}`, 'Ratio', 'Their fastest choice; agreement'], lines);
}
