import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Analysis } from '../core/analysis/analysis';
import type { ShownModel } from '../core/analysis/shown-model';
import { newRows } from '../core/export/scored-rows';
import { pythonScript } from '../core/export/script/python';
import { quotingOf } from '../core/export/script/quoting';
import { rScript } from '../core/export/script/r';
import { recipeOf } from '../core/export/script/recipe';
import { surveyFiles } from '../core/export/script/survey';
import { alignFeatures, alignResponse } from '../core/plan/align';
import type { Plan } from '../core/plan/plan';
import { Fault } from '../core/problem';
import type { Scoring } from '../core/report/scoring';
import type { Table } from '../core/table/table';
import { paced, type Watch } from '../core/watch';
import { recordsOf, writeWithColumns } from './handover-csv';
import { openText, textChunks } from './load-text';
import { movedPath, relativePath } from './paths';
import { reread, type ReadFile } from './stamp';

/** Another table's columns as the model needs them. Throws if it lacks one. */
export function aligned(plan: Plan, table: Table) {
  return { table, features: alignFeatures(plan, table), response: alignResponse(plan, table) };
}

/** Scores another file's rows. `fit` is called only once their columns are known to suit. */
export async function predictFile(
  plan: Plan,
  fit: () => Promise<ShownModel>,
  rows: ReadFile,
  inputs: string[],
  out: string | undefined,
  watch: Watch,
): Promise<{ scoring: Scoring; encoding: string }> {
  const { table } = rows;
  const columns = aligned(plan, table);
  const model = await fit();
  const { addition, flagged, performance } = newRows(plan, model, columns, paced(watch, `Scoring ${table.file}`));
  const copy = await writeWithColumns(rows, addition, inputs, out, paced(watch, 'Writing the predictions'));
  const remark = [...table.notes.map(({ message }) => message), copy.remark ?? ''].join(' ').trim() || undefined;
  const { threshold } = model;
  const scoring = { rows: table.rows, flagged: flagged(), classes: plan.classes, threshold, performance, remark };
  return { scoring, encoding: copy.encoding };
}

/** A script reads the file on disk, and a report vouches for it. */
function refuseUnsaved({ source }: ReadFile): void {
  if (source.text === undefined) return;
  throw new Fault(`${path.basename(source.path)} was fitted with unsaved changes. Save it, and then export.`);
}

/** The SHA-256 of the file that was fitted, in hex. */
export async function hashOf(file: ReadFile): Promise<string> {
  refuseUnsaved(file);
  const hash = createHash('sha256');
  const read = () => createReadStream(file.source.path, { highWaterMark: 2 ** 20 });
  for await (const chunk of reread<Buffer>(file, read)) hash.update(chunk);
  return hash.digest('hex');
}

async function* textOf({ source, table }: ReadFile): AsyncGenerator<string> {
  const file = await openText(source, table.dialect.encoding, 'data');
  for await (const chunk of textChunks(file, table.layout.dataOffset)) yield chunk.toString();
}

/** A script may be shared, so it does not spell out the user's own folder. */
function withTilde(folder: string): string {
  return (movedPath(folder, os.homedir(), '~') ?? folder).replaceAll(path.sep, '/');
}

/** `files` are the data file and any test file. The script finds them from `folder`. */
export async function exportScript(
  analysis: Analysis,
  files: ReadFile[],
  language: 'r' | 'python',
  folder: string,
  watch: Watch,
): Promise<string> {
  files.forEach(refuseUnsaved);
  const sources = await Promise.all(
    files.map(async (file) => ({
      path: relativePath(folder, file.source.path),
      folder: withTilde(path.resolve(folder)),
      table: file.table,
      quoting: await quotingOf(
        reread(file, () => textOf(file)),
        file.table.dialect.delimiter,
      ),
      records: recordsOf(file),
    })),
  );
  const recipe = recipeOf(analysis, await surveyFiles(analysis.plan, sources, paced(watch, 'Writing the script')));
  return language === 'r' ? rScript(recipe) : pythonScript(recipe);
}
