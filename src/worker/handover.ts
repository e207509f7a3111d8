import path from 'node:path';
import type { Analysis } from '../core/analysis/analysis';
import type { ShownModel } from '../core/analysis/shown-model';
import { heldOutRows, newRows } from '../core/export/scored-rows';
import { pythonScript } from '../core/export/script/python';
import { quotingOf } from '../core/export/script/quoting';
import { rScript } from '../core/export/script/r';
import { recipeOf } from '../core/export/script/recipe';
import { surveyFiles } from '../core/export/script/survey';
import { alignFeatures, alignResponse } from '../core/plan/align';
import type { ModelName, Plan } from '../core/plan/plan';
import type { Scoring } from '../core/report/scoring';
import { paced, type Watch } from '../core/watch';
import { writeWithColumns, type ReadFile } from './handover-csv';
import { rawRecords } from './load-records';
import { openText, textChunks } from './load-text';

/** Scores another file's rows with the shown model. */
export async function predictFile(
  plan: Plan,
  model: ShownModel,
  rows: ReadFile,
  inputs: string[],
  out: string | undefined,
  watch: Watch,
): Promise<Scoring> {
  const { table } = rows;
  const aligned = { table, features: alignFeatures(plan, table), response: alignResponse(plan, table) };
  const { addition, flagged, performance } = newRows(plan, model, aligned, paced(watch, `Scoring ${table.file}`));
  const recoded = await writeWithColumns(rows, addition, inputs, out, paced(watch, 'Writing the predictions'));
  const remark = [...table.notes.map(({ message }) => message), recoded ?? ''].join(' ').trim() || undefined;
  const { threshold } = model;
  return { rows: table.rows, flagged: flagged(), classes: plan.classes, threshold, performance, remark };
}

/** `scored` is the data file, or the test file under `file` validation. */
export async function exportHeldOut(
  analysis: Analysis,
  model: ModelName,
  scored: ReadFile,
  inputs: string[],
  out: string | undefined,
  watch: Watch,
): Promise<void> {
  const addition = heldOutRows(analysis, model, scored.table);
  await writeWithColumns(scored, addition, inputs, out, paced(watch, 'Writing the predictions'));
}

async function* textOf({ source, table }: ReadFile): AsyncGenerator<string> {
  const file = await openText(source, table.dialect.encoding, 'data');
  for await (const chunk of textChunks(file, table.layout.dataOffset)) yield chunk.toString();
}

/** `files` are the data file and any test file. The script finds them from `folder`. */
export async function exportScript(
  analysis: Analysis,
  files: ReadFile[],
  language: 'r' | 'python',
  folder: string,
  watch: Watch,
): Promise<string> {
  const sources = await Promise.all(
    files.map(async (file) => ({
      path: path.relative(folder, file.source.path).replaceAll(path.sep, '/'),
      table: file.table,
      quoting: await quotingOf(textOf(file), file.table.dialect.delimiter),
      records: rawRecords(file.source, file.table),
    })),
  );
  const recipe = recipeOf(analysis, await surveyFiles(analysis.plan, sources, paced(watch, 'Writing the script')));
  return language === 'r' ? rScript(recipe) : pythonScript(recipe);
}
