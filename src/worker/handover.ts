import path from 'node:path';
import type { Analysis } from '../core/analysis/analysis';
import { heldOutRows, newRows } from '../core/export/scored-rows';
import { pythonScript } from '../core/export/script/python';
import { rScript } from '../core/export/script/r';
import { recipeOf } from '../core/export/script/recipe';
import { surveyFiles } from '../core/export/script/survey';
import { alignFeatures, alignResponse } from '../core/plan/align';
import type { ModelName } from '../core/plan/plan';
import { throwIfCancelled, type Pulse, type Watch } from '../core/watch';
import type { Scoring } from './calls';
import { writeWithColumns, type ReadFile } from './handover-csv';
import { rawRecords } from './load-records';
import { openText, textChunks } from './load-text';

function pulseOf(watch: Watch, stage: string): Pulse {
  return (done) => {
    throwIfCancelled(watch.cancelled);
    watch.progress({ stage, done });
  };
}

/** Scores another file's rows with the shown model. */
export async function predictFile(
  analysis: Analysis,
  model: ModelName,
  rows: ReadFile,
  inputs: string[],
  out: string | undefined,
  watch: Watch,
): Promise<Scoring> {
  const { plan } = analysis;
  const { table } = rows;
  const aligned = { table, features: alignFeatures(plan, table), response: alignResponse(plan, table) };
  const { addition, flagged, performance } = newRows(analysis, model, aligned, pulseOf(watch, `Scoring ${table.file}`));
  const remark = await writeWithColumns(rows, addition, inputs, out, pulseOf(watch, 'Writing the predictions'));
  return { rows: table.rows, flagged: flagged(), classes: plan.classes, performance, remark };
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
  await writeWithColumns(scored, addition, inputs, out, pulseOf(watch, 'Writing the predictions'));
}

/** Whether any cell opens with a quote. */
async function hasQuotedCells({ source, table }: ReadFile): Promise<boolean> {
  const opening = new RegExp(`[\\r\\n${table.dialect.delimiter}] *"`);
  let before = '\n';
  for await (const chunk of textChunks(await openText(source, table.dialect.encoding, 'data'))) {
    const text = before + chunk.toString();
    if (opening.test(text)) return true;
    before = text.slice(-8);
  }
  return false;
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
      quotedCells: await hasQuotedCells(file),
      records: rawRecords(file.source, file.table),
    })),
  );
  const recipe = recipeOf(analysis, await surveyFiles(analysis.plan, sources, pulseOf(watch, 'Writing the script')));
  return language === 'r' ? rScript(recipe) : pythonScript(recipe);
}
