// The queries in real databases, against the file that `predict` writes. Each database gets one process.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { omit } from 'es-toolkit';
import { beforeAll, describe, expect, test } from 'vitest';
import { parseConfig } from '../../src/core/config/parse';
import { SQL_DIALECTS, tableNameParts } from '../../src/core/export/sql/target';
import { silentContext } from '../../src/core/task-context';
import { engine } from '../unit/engine/analysed';
import { folderWith } from '../unit/platform/current';
import { CASES } from './cases';
import { formulaCases } from './formula-cases';

const PYTHON = process.env.CLASSIFY_SQL_PYTHON ?? 'python3';
const { folder, at, save, text } = folderWith();
let files = 0;

const saved = (rows, delimiter = ',') => save(`${files++}.csv`, stringify(rows, { header: true, delimiter }));
const jobOn = (rows, table, typed, queries, delimiter = ',') => ({
  csv: saved(rows, delimiter).path,
  table: tableNameParts(table, 'duckdb'),
  delimiter,
  typed,
  queries,
});

async function answersOf(dialect, jobs) {
  const { path } = save(`${dialect} jobs.json`, JSON.stringify(jobs));
  await promisify(execFile)(PYTHON, ['test/sql/databases.py', dialect, path, at(`${dialect}.json`)]);
  return JSON.parse(text(`${dialect}.json`));
}

/** The rows in their order, each with its last `count` cells. */
function lastCells({ error, rows }, count) {
  expect(error).toBeUndefined();
  return rows.toSorted((a, b) => a[0] - b[0]).map((row) => row.slice(-count));
}

const near = (value, scale = 1) => (value === null ? null : expect.closeTo(value, -Math.log10(2e-9 * scale)));

/** By case and model: the job, and each row's class and probabilities. */
const fits = new Map();

beforeAll(async () => {
  for (const { name, training, rows, config, models, delimiter = ',', unreadable = 0 } of CASES) {
    const settings = parseConfig(JSON.stringify({ response: 'y', validation: { method: 'training' }, ...config }));
    const data = saved(training, delimiter);
    const classes = new Set(training.map((row) => row[settings.response])).size;
    const toScore = saved(rows.slice(0, rows.length - unreadable), delimiter);
    for (const model of models) {
      const job = { data, config: settings, configFolder: folder, models: [model] };
      await engine.predict({ job, rows: toScore, insist: true, out: at('scored.csv') }, silentContext());
      const scores = parse(text('scored.csv'), { delimiter, from: 2 }).map((cells) => {
        const [label, ...probabilities] = cells.slice(Object.keys(rows[0]).length).slice(0, classes + 1);
        return [label, ...probabilities.map((p) => near(Number(p.replace(',', '.'))))];
      });
      const blanks = Array(unreadable).fill(Array(classes + 1).fill(null));
      fits.set(`${name} ${model}`, { job, expected: [...scores, ...blanks] });
    }
  }
});

describe.each(SQL_DIALECTS)('%s', (dialect) => {
  const loadings = dialect === 'spark' ? [true] : [true, false];
  const runs = CASES.flatMap((one) =>
    loadings.map((typed) => ({
      table: 'rows',
      ...one,
      typed,
      models: (dialect === 'spark' && one.inSpark) || one.models,
    })),
  ).filter(({ models }) => models.length > 0);
  const formulas = formulaCases(dialect);
  const chain = CASES.find(({ name }) => name.includes('chain'));
  const capitals = CASES.find(({ name }) => name.includes('capitals'));
  let answers;

  beforeAll(async () => {
    const queryOf = (name, model, table) =>
      engine.exportSql({ job: fits.get(`${name} ${model}`).job, dialect, table }, silentContext());
    const jobs = [];
    for (const { name, rows, models, table, typed, delimiter, asLoaded } of runs) {
      const queries = [];
      for (const model of models) queries.push(await queryOf(name, model, table));
      jobs.push(jobOn(asLoaded?.(rows) ?? rows, table, typed, queries, delimiter));
    }
    jobs.push(...formulas.map(({ rows, query }) => jobOn(rows, 'cells', false, [query])));
    const query = await queryOf(chain.name, 'logistic', 'rows');
    const withoutAge = capitals.rows.map((row) => omit(row, ['Age']));
    jobs.push(jobOn(chain.rows, 'rows', true, [`SELECT id FROM (${query}) AS scored WHERE predicted = 'late'`]));
    jobs.push(jobOn(withoutAge, 'rows', true, [await queryOf(capitals.name, 'logistic', 'rows')]));
    answers = await answersOf(dialect, jobs);
  });

  runs.forEach(({ name, rows, models, typed }, i) =>
    test.each(models)(`${name}, loaded ${typed ? 'with types' : 'as text'}: %s`, (model) => {
      const { expected } = fits.get(`${name} ${model}`);
      const answer = answers[i][models.indexOf(model)];
      lastCells(answer, expected[0].length).forEach((cells, row) =>
        expect(cells, JSON.stringify(rows[row])).toEqual(expected[row]),
      );
      expect(answer.rows).toHaveLength(rows.length);
      expect(answer.columns).toHaveLength(Object.keys(rows[0]).length + expected[0].length);
      expect(new Set(answer.columns.map((column) => column.toLowerCase())).size).toBe(answer.columns.length);
    }),
  );

  formulas.forEach(({ name, texts, rows, expected }, i) =>
    test(`formulas: ${name}`, () => {
      const cells = lastCells(answers[runs.length + i][0], texts.length);
      texts.forEach((formula, j) =>
        rows.forEach((row, r) => {
          const value = expected[j][r];
          expect.soft(cells[r][j], `${formula} of ${JSON.stringify(row)}`).toEqual(near(value, 1 + Math.abs(value)));
        }),
      );
    }),
  );

  test('a filter on the prediction is not copied through the steps', () => {
    const { expected } = fits.get(`${chain.name} logistic`);
    expect(lastCells(answers.at(-2)[0], 1).flat()).toEqual(
      expected.flatMap(([label], i) => (label === 'late' ? i + 1 : [])),
    );
  });

  test('a table that lacks a column is an error', () => {
    expect(answers.at(-1)[0].error).toMatch(/\bAge\b/);
  });
});
