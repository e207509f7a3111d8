import { newRows } from '../core/export/scored-rows';
import type { ModelName } from '../core/models/registry';
import type { Plan } from '../core/plan/plan';
import { alignFeatures, alignResponse } from '../core/predict/align';
import type { FittedModel } from '../core/predict/fitted-model';
import type { Scoring } from '../core/report/scoring';
import type { Table } from '../core/table/table';
import { paced, type TaskContext } from '../core/task-context';
import { writeWithColumns } from './export-csv';
import type { Files } from './platform';
import type { ReadFile } from './sources';

/** Another table's columns as the model needs them. Throws if it lacks one. */
export function aligned(plan: Plan, table: Table) {
  return { table, features: alignFeatures(plan, table), response: alignResponse(plan, table) };
}

/** Scores another file's rows. `fit` is called only once their columns are known to suit. */
export async function predictFile(
  files: Files,
  plan: Plan,
  name: ModelName,
  fit: () => Promise<FittedModel>,
  rows: ReadFile,
  inputs: string[],
  out: string | undefined,
  context: TaskContext,
): Promise<{ scoring: Scoring; encoding: string }> {
  const { table } = rows;
  const columns = aligned(plan, table);
  const model = await fit();
  const { addition, flagged, performance } = newRows(plan, model, columns, paced(context, `Scoring ${table.file}`));
  const copy = await writeWithColumns(files, rows, addition, inputs, out, paced(context, 'Writing the predictions'));
  const remark = [...table.notes.map(({ message }) => message), copy.remark ?? ''].join(' ').trim() || undefined;
  const { threshold } = model;
  const scoring = { rows: table.rows, flagged: flagged(), classes: plan.classes, threshold, performance, remark };
  const positive = plan.positive === null ? null : plan.classes[plan.positive];
  return { scoring: { ...scoring, model: name, positive, shares: [], shifts: [] }, encoding: copy.encoding };
}
