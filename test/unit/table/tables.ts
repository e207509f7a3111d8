import { expect } from 'vitest';
import { parseConfig } from '../../../src/core/config/parse';
import { resolvePlan } from '../../../src/core/plan/resolve';
import { Fault } from '../../../src/core/problem';
import { profileOf } from '../../../src/core/table/profile';
import { silentContext } from '../../../src/core/task-context';
import { sourceStamp } from '../../../src/engine/ports/sources';
import { readTable, recordsOf } from '../../../src/engine/reading/read-table';
import { folderWith, reader } from '../platform/current';

export const folder = folderWith();

export const saved = (content, name = 'table.csv') => folder.save(name, content);
export const unsaved = (text, name = 'table.csv') => ({ path: folder.at(name), text });
export const tableOf = (source, csv = {}, like?) => readTable(reader, source, csv, silentContext(), like);

/** Reads a string as unsaved text, and bytes from a file. */
export function read(content, csv = {}, { like } = {}) {
  return tableOf(typeof content === 'string' ? unsaved(content) : saved(content), csv, like);
}

/** The table's cells as an export reads them again. */
export async function writtenCells(source, table) {
  const file = { source, table, stamp: await sourceStamp(reader.files, source) };
  const records = [];
  for await (const batch of recordsOf(reader.files, file)) records.push(...batch);
  return records;
}

export const configOf = (settings = {}) => parseConfig(JSON.stringify({ response: 'y', ...settings }));

export async function planOf(text, settings = {}, testText?) {
  const config = configOf(settings);
  const like = await read(text, config.csv);
  const test = testText && (await tableOf(unsaved(testText, 'test.csv'), {}, like));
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
