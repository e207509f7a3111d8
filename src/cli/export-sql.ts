import path from 'node:path';
import { refuseRowsInSql, SQL_DIALECTS, tableNameParts, type SqlTarget } from '../core/export/sql/target';
import { identityOf, type ModelId } from '../core/models/identity';
import { Fault } from '../core/problem';
import { alternatives } from '../core/text/wording';
import { createEngine } from '../engine/engine';
import { nodePlatform } from '../platform/node/platform';
import { checkOutput, writeWhole } from '../platform/node/write-file';
import type { Engine, ScoringModel } from '../protocol/calls';
import { withProgressBar } from './progress';
import { isModelFile, printWritten, refuseRefitting, runCommand } from './run-command';
import { chosenModel, refuseSheet, type ConfigOptions } from './settings';

export interface SqlOptions extends ConfigOptions, Partial<SqlTarget> {
  model?: ModelId;
  out?: string;
}

/** `data` is the table to learn from, or a saved model. */
export async function exportSqlCommand(data: string, options: SqlOptions): Promise<void> {
  const { dialect, table, out } = options;
  if (!dialect)
    throw new Fault(`SQL differs among databases. Add --dialect with ${alternatives(SQL_DIALECTS, Infinity)}.`);
  if (table !== undefined) tableNameParts(table, dialect);

  const write = async (engine: Engine, model: ScoringModel, inputs: string[]) => {
    const query = await withProgressBar((context) => engine.exportSql({ ...model, dialect, table }, context));
    if (out === undefined) return void process.stdout.write(query);
    await writeWhole(out, query, inputs);
    printWritten(out);
  };

  if (isModelFile(data)) {
    refuseSheet(data, options.sheet, '--sheet');
    refuseRefitting(options);
    if (out !== undefined) await checkOutput(out, [data]);
    return write(createEngine(nodePlatform()), { saved: path.resolve(data) }, [data]);
  }
  return runCommand(data, options, [out], ({ engine, job, inputs }) => {
    const model = chosenModel(job.config, options.model);
    refuseRowsInSql(identityOf(model, job.config.variants).model);
    return write(engine, { job: { ...job, models: [model] } }, inputs);
  });
}
