import { readFileSync } from 'node:fs';
import { parseConfig } from '../../../src/core/config/parse';
import { silentContext } from '../../../src/core/task-context';
import { createEngine } from '../../../src/engine/engine';
import { folderWith, platform } from '../platform/current';

export const engine = createEngine(platform);

const { folder, at, save, list } = folderWith();
let sessions = 0;

/** A file of test/data, copied to the platform under test. */
function packaged(name) {
  return list().includes(name) ? { path: at(name) } : save(name, readFileSync(`test/data/${name}`));
}

/** What a test fits unless it names its models: those that are quick on any small table. */
const QUICK_MODELS = ['logistic', 'lda', 'qda', 'knn', 'bayes'];

/** A job on a file in test/data, or on columns given as { name: cells }. */
export function jobOf(table, settings) {
  const config = parseConfig(JSON.stringify({ response: 'y', models: QUICK_MODELS, ...settings }));
  const data = typeof table === 'string' ? packaged(table) : { path: at('made.csv'), text: csvOf(table) };
  return { data, config, configFolder: folder, models: config.models };
}

export function csvOf(columns) {
  const lines = Object.values(columns)[0].map((_, row) => Object.values(columns).map((cells) => cells[row] ?? ''));
  return [Object.keys(columns), ...lines].join('\n');
}

/** Puts a table beside the config. */
export const saveColumns = (name, columns) => save(name, csvOf(columns));

/** The report with its held-out rows, its first model, and a way to ask that model questions. */
export async function analysed(table, settings = {}) {
  const session = `test ${sessions++}`;
  const report = await engine.analyse({ session, job: jobOf(table, settings), heldOut: true }, silentContext());
  const [model] = report.models;
  const ask = (topic, rest = {}) =>
    engine.ask({ session, question: { topic, model: model.name, ...rest } }, silentContext());
  const note = (code) => report.notes.find((one) => one.code === code)?.message;
  return { report, model, ask, note };
}

/** Seeded draws. */
export function dice(seed) {
  let state = seed * 7919 + 13;
  const uniform = () => (state = (state * 16807) % 2147483647) / 2147483647;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal, pick: (values) => values[Math.floor(uniform() * values.length)] };
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Two numbers, one with gaps, and a category, which all say something of the class; and five given folds. */
export function mixedTable(seed, rows = 120, classes = ['no', 'yes']) {
  const { normal, uniform, pick } = dice(seed);
  const k = times(rows, (i) => i % classes.length);
  return {
    a: k.map((own) => own + normal()),
    b: k.map((own) => (uniform() < 0.1 ? null : normal() * (1 + own / 2) - own / 2)),
    c: k.map((own) => pick(['p', 'q', 'r', 'p', 'q', 'r', ['p', 'q', 'r'][own % 3]])),
    fold: times(rows, (i) => Math.floor(i / classes.length) % 5),
    y: k.map((own) => classes[own]),
  };
}

export const BY_FOLD = { method: 'groups', column: 'fold' };
export const TRAINING = { method: 'training' };

/** The largest difference between two equally shaped nests of numbers. */
export function gap(a, b) {
  const [first, second] = [a.flat(3), b.flat(3)];
  if (first.length !== second.length || first.length === 0) return Infinity;
  return first.reduce((most, value, i) => Math.max(most, Math.abs(value - second[i])), 0);
}

export const probabilitiesOf = (model) => model.heldOut.map(({ probabilities }) => probabilities);
