import path from 'node:path';
import { parse } from 'jsonc-parser';
import { comparedModels } from '../core/config/compared';
import { refuseRowsInSql, SQL_DIALECTS, tableNameParts, type SqlTarget } from '../core/export/sql/target';
import { identityOf, type ModelId } from '../core/models/identity';
import { Fault } from '../core/problem';
import { alternatives } from '../core/text/wording';
import { createEngine } from '../engine/engine';
import { nodePlatform } from '../platform/node/platform';
import { checkOutput, writeWhole } from '../platform/node/write-file';
import type { Engine, ScoringModel } from '../protocol/calls';
import { analyse, requireFit, session } from './analysis';
import { withProgressBar } from './progress';
import { isModelFile, printWritten, refuseRefitting, runCommand } from './run-command';
import { modelToFit, refuseSheet, type ConfigOptions } from './settings';

interface ExportOptions extends ConfigOptions, Partial<SqlTarget> {
  model?: ModelId;
  to: 'r' | 'python' | 'sql';
  out?: string;
}

async function writeOrPrint(text: string, out: string | undefined, inputs: string[]): Promise<void> {
  if (out === undefined) return void process.stdout.write(text);
  await writeWhole(out, text, inputs);
  printWritten(out);
}

/** `data` is the table to learn from, or a saved model. */
async function exportSql(data: string, options: ExportOptions): Promise<void> {
  const { dialect, table, out } = options;
  if (!dialect)
    throw new Fault(`SQL differs among databases. Add --dialect with ${alternatives(SQL_DIALECTS, Infinity)}.`);
  if (table !== undefined) tableNameParts(table, dialect);

  const write = async (engine: Engine, model: ScoringModel, inputs: string[]) => {
    const query = await withProgressBar((context) => engine.exportSql({ ...model, dialect, table }, context));
    await writeOrPrint(query, out, inputs);
  };

  if (isModelFile(data)) {
    refuseSheet(data, options.sheet, '--sheet');
    refuseRefitting(options);
    if (out !== undefined) await checkOutput(out, [data]);
    return write(createEngine(nodePlatform()), { saved: path.resolve(data) }, [data]);
  }
  return runCommand(data, options, [out], ({ engine, job, inputs }) => {
    const model = modelToFit(job.config, options.model);
    refuseRowsInSql(identityOf(model, job.config.variants).model);
    return write(engine, { job: { ...job, models: [model] } }, inputs);
  });
}

function exportScript(data: string, language: 'r' | 'python', options: ExportOptions): Promise<void> {
  const { out } = options;
  const needless = (['dialect', 'table'] as const).find((name) => options[name] !== undefined);
  if (needless) throw new Fault(`--${needless} goes with --to sql. Leave it out.`);
  return runCommand(data, options, [out], async (setup) => {
    // The parsed config has a `model` even where its text names none.
    const written: { model?: unknown; models?: unknown } = parse(setup.configText);
    const { config } = setup.job;
    const isAlone = options.model !== undefined || (written.model && !written.models);
    requireFit(
      await analyse(setup, isAlone ? { models: [modelToFit(config, options.model)] } : comparedModels(config)),
    );
    const folder = path.resolve(out === undefined ? '.' : path.dirname(out));
    const script = await withProgressBar((context) =>
      setup.engine.exportScript({ session, language, folder }, context),
    );
    await writeOrPrint(script, out, setup.inputs);
  });
}

export function exportCommand(data: string, options: ExportOptions): Promise<void> {
  return options.to === 'sql' ? exportSql(data, options) : exportScript(data, options.to, options);
}
