import fs from 'node:fs';
import path from 'node:path';
import { CONTESTS } from './contests.mjs';
import { inSeconds, inTurns, measured, measuredOurs, median, printTable, PYTHON, RUNS } from './measure.mjs';
import { FOLDER, tableOf } from './tables.mjs';

const RIVAL = 'test/bench/rival.py';
const LINEAR = ['lda', 'qda', 'logistic'];
const TITLES = { lda: 'LDA', qda: 'QDA', logistic: 'Logistic', knn: 'KNN, k = 15', load: 'Reading the CSV' };

const IN_MEMORY = [
  { rows: 1_000_000, columns: 20, works: ['load', ...LINEAR] },
  { rows: 50_000, columns: 20, works: ['knn'] },
  { rows: 200_000, columns: 4, works: ['knn'] },
];

function row(work, ours, theirs, rival, agreement) {
  const ratio = theirs / ours;
  return [work, inSeconds(ours), inSeconds(theirs), `${ratio.toPrecision(ratio < 10 ? 2 : 3)}×`, rival, agreement];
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
  return row(
    work,
    ours.seconds,
    theirs.seconds,
    'scikit-learn',
    `${memory}; ${gap < tolerance ? text : disagree(text)}`,
  );
}

/** Leaves scikit-learn's fastest choice for each model in `fastest`. */
async function* inMemoryRows(pattern, fastest) {
  for (const { rows, columns, works } of IN_MEMORY) {
    const title = (name) => `${TITLES[name]}, ${rows.toLocaleString('en')} × ${columns}`;
    const wanted = works.filter((name) => pattern.test(title(name)));
    if (wanted.length === 0) continue;
    const table = await tableOf(rows, columns);
    const models = wanted.filter((name) => name !== 'load');
    const ours = measuredOurs(table, RUNS, models).output;
    const theirs = measured(PYTHON, RIVAL, 'memory', table, RUNS, ...models).output;
    for (const name of wanted) {
      fastest[name] = theirs[name].choice;
      yield row(
        title(name),
        median(ours[name]),
        median(theirs[name].seconds),
        theirs.rival,
        agreementOf(name, theirs[name]),
      );
    }
  }
}

async function* contestRows(pattern) {
  for (const { work, table, model, config, rival, runs = 1 } of CONTESTS.filter(({ work }) => pattern.test(work))) {
    const file = await table();
    const ours = measuredOurs(file, runs, [model], config);
    const theirs = measured(PYTHON, RIVAL, 'contest', file, runs, model, rival).output;
    const [own, other] = theirs.losses.map((loss) => loss.toFixed(3));
    const remarks = `${rival}; log loss ${own} against ${other}; our peak ${ours.megabytes.toFixed(0)} MB`;
    yield row(work, median(ours.output[model]), median(theirs.seconds), theirs.rival, remarks);
  }
}

function comparison(table, config) {
  const file = path.join(FOLDER, 'config.json');
  fs.writeFileSync(file, JSON.stringify(config));
  return ['node', 'dist/cli.js', 'compare', '--json', table, '--config', file];
}

async function* wholeRows(pattern, fastest) {
  const forms = {
    'Whole process, 153 MB CSV, three linear models': (csv) => csv,
    'Whole process, that table as Parquet, three linear models': (csv) =>
      measured(PYTHON, RIVAL, 'parquet', csv).output,
  };
  const small = 'Whole process, wdbc.csv, four models with defaults';
  for (const [big, fileFor] of Object.entries(forms).filter(([work]) => pattern.test(work))) {
    const table = fileFor(await tableOf(1_000_000, 20));
    const ours = comparison(table, { response: 'y', models: LINEAR });
    const choices = LINEAR.map((name) => `${name}=${fastest[name]}`);
    yield wholeRow(big, ...inTurns(RUNS, ours, [PYTHON, RIVAL, 'whole', table, ...choices]), 1e-3);
  }
  if (pattern.test(small)) {
    const table = 'test/data/wdbc.csv';
    const ours = comparison(table, { response: 'diagnosis', models: ['logistic', 'lda', 'qda', 'knn'] });
    yield wholeRow(small, ...inTurns(2 * RUNS - 1, ours, [PYTHON, RIVAL, 'defaults', table, 'diagnosis']), 0.02);
  }
}

/** Runs the rows whose name matches. */
export async function versus(pattern) {
  // The usual winners stand in for a row that is not run.
  const fastest = { lda: 'eigen/folds', qda: 'eigen/folds', logistic: 'lbfgs/folds' };
  const lines = [];
  for (const rows of [inMemoryRows, contestRows, wholeRows]) {
    for await (const line of rows(pattern, fastest)) lines.push(line);
  }
  printTable(['Work', 'Ours', 'Theirs', 'Ratio', 'Rival', 'Their choice; agreement'], lines);
}
