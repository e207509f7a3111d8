import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect } from 'vitest';
import { parseConfig } from '../../../src/core/config/parse';
import { resolvePlan } from '../../../src/core/plan/resolve';
import { Fault } from '../../../src/core/problem';
import { profileOf } from '../../../src/core/table/profile';
import { silentContext } from '../../../src/core/task-context';
import { readTable } from '../../../src/engine/reading/read-table';

export const folder = mkdtempSync(path.join(tmpdir(), 'classify-'));
afterAll(() => rmSync(folder, { recursive: true }));

export function saved(content, name = 'table.csv') {
  const file = path.join(folder, name);
  writeFileSync(file, content);
  return { path: file };
}

/** Reads a string as unsaved text, and bytes from a file. */
export function read(content, csv = {}, options = {}) {
  const source = typeof content === 'string' ? { path: 'table.csv', text: content } : saved(content);
  return readTable(source, csv, silentContext(), options);
}

export const configOf = (settings = {}) => parseConfig(JSON.stringify({ response: 'y', ...settings }));

export async function planOf(text, settings = {}, testText?) {
  const config = configOf(settings);
  const like = await read(text, config.csv);
  const test = testText && (await readTable({ path: 'test.csv', text: testText }, {}, silentContext(), { like }));
  return resolvePlan(config, like, test);
}

/** A CSV of `rows` rows, from a function of the row for each column. Its last column, y, alternates a and b. */
export function csvOf(rows, columns) {
  const all = { ...columns, y: columns.y ?? ((i) => 'ab'[i % 2]) };
  const lines = Array.from({ length: rows }, (_, i) => Object.values(all).map((cell) => cell(i)));
  return [Object.keys(all), ...lines].map((cells) => `${cells.join(',')}\n`).join('');
}

/** Distinct fractions that say nothing of y. */
export const noise = (i) => ((i * 37) % 1009) + 0.5;

/** A column's cells as numbers or labels, with null for a missing one. */
export function cellsOf(column) {
  return column.type === 'numeric'
    ? Array.from(column.values, (value) => (Number.isNaN(value) ? null : value))
    : Array.from(column.codes, (code) => column.levels[code] ?? null);
}

/** Each column's name and cells, as typed by default. */
export function contentOf(table) {
  return table.columns.map((cells) => {
    const profile = profileOf(table, cells);
    return [cells.name, cellsOf(profile[profile.type]())];
  });
}

export async function problemOf(work) {
  const error = await Promise.resolve()
    .then(() => (typeof work === 'function' ? work() : work))
    .then(
      () => undefined,
      (thrown) => thrown,
    );
  expect(error).toBeInstanceOf(Fault);
  return error.problem;
}

export const noteOf = ({ notes }, code) => notes.find((note) => note.code === code);
export const codesOf = ({ notes }) => notes.map((note) => note.code);
