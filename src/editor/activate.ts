import * as vscode from 'vscode';
import type { ConfigEdit } from '../core/problem';
import { EngineClient } from '../platform/engine-client';
import type { ConfigText } from '../platform/find-config';
import type { ExtensionHost } from '../platform/host';
import type { ExportKind, Identity } from '../protocol/panel-messages';
import { assistConfigs } from './assist/assist';
import { openSample } from './commands/samples';
import { setUp } from './commands/set-up';
import { subjectOf } from './commands/subject';
import { editConfig } from './config/config-file';
import { configuredEncoding } from './config/tables-of';
import { exportResult } from './export/export';
import { configOf, type Subject } from './fit/inputs';
import { Panels } from './panel/panels';
import { APPLY_FIX, Problems } from './problems/problems';
import { ModelViews, savedModelAt } from './saved/model-views';
import type { CommandName } from './workspace/contributions';
import { isAt, readers } from './workspace/documents';
import { files } from './workspace/files';
import { useHost } from './workspace/host';
import { keepEncodings, showText } from './workspace/open-text';
import { reportingFaults } from './workspace/prompts';
import { countSaves } from './workspace/virtual-files';

export interface Extension {
  run(command: CommandName, argument: unknown): Promise<void>;
  revive(view: vscode.WebviewPanel, identity: unknown): void;
  showModel(uri: vscode.Uri, view: vscode.WebviewPanel): void;
}

export function start(context: vscode.ExtensionContext, host: ExtensionHost): Extension {
  useHost(host);
  const engine = new EngineClient(host, files);
  const problems = new Problems();
  const services = { context, engine, problems };
  const panels = new Panels(services);
  const models = new ModelViews(services);

  /** What was chosen while exploring is not asked again. */
  async function configured(subject: Subject, askModel = false): Promise<string> {
    await panels.of(subject)?.saveDraft();
    return setUp(services, subject, askModel);
  }

  const showing = (mode: Identity['mode'], askModel: boolean) => async (argument: unknown) => {
    const subject = await subjectOf(argument, panels);
    const config = await configured(subject, askModel);
    const active = vscode.window.activeTextEditor?.document.uri;
    const fromConfig = active && isAt(active, config);
    panels.show(subject, mode, fromConfig ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
  };

  const exporting = (kind: ExportKind) => async (argument: unknown) => {
    const subject = await subjectOf(argument, panels);
    const config = (await configOf(subject, readers))?.path;
    // A table with no config of its own, such as the rows to score or the last export, is not what is being handed over.
    const own = panels.of(subject);
    const panel = (own ? [own] : config ? panels.using(config) : panels.all).find(({ fit }) => fit.mode !== 'explore');
    if (!panel) await configured(subject);
    await exportResult(services, panel ?? panels.show(subject, 'fit'), kind);
  };

  const commands: Record<CommandName, (argument: unknown) => Promise<unknown>> = {
    fit: showing('fit', true),
    show: showing('fit', false),
    compare: showing('compare', false),
    explore: async (argument) => panels.show(await subjectOf(argument, panels), 'explore'),
    async openConfig(argument) {
      const subject = await subjectOf(argument, panels);
      const file = (await configOf(subject, readers))?.path ?? (await configured(subject));
      const viewColumn = panels.of(subject)?.columnBeside ?? vscode.ViewColumn.Beside;
      await showText(file, { viewColumn, preview: false });
    },
    openSample: async (name) => panels.show({ data: await openSample(context, name) }, 'fit'),
    predict: exporting('predict'),
    saveModel: exporting('model'),
    showModel: (argument) => models.show(argument),
    predictSaved: async (argument) => (await models.show(argument))?.predict(),
    exportHtml: exporting('html'),
    exportR: exporting('r'),
    exportPython: exporting('python'),
    exportSql(argument) {
      const saved = savedModelAt(argument);
      return saved ? models.exportSql(saved) : exporting('sql')(argument);
    },
    exportHeldOut: exporting('held-out'),
  };

  async function applyFix(config: ConfigText, edits: ConfigEdit[]): Promise<void> {
    if (await editConfig(config, edits)) return;
    for (const { fit } of panels.using(config.path)) fit.refit();
  }

  context.subscriptions.push(
    engine,
    problems,
    countSaves(),
    assistConfigs(services, panels),
    keepEncodings(async (file) => panels.encodingOf(file) ?? configuredEncoding(file)),
    vscode.workspace.onDidRenameFiles((renames) => reportingFaults(() => panels.follow(renames))),
    vscode.commands.registerCommand(APPLY_FIX, (config, edits) => reportingFaults(() => applyFix(config, edits))),
  );
  return {
    run: (command, argument) => reportingFaults(() => commands[command](argument)),
    revive: (view, identity) => panels.revive(view, identity as Identity | undefined),
    showModel: (uri, view) => models.adopt(uri, view),
  };
}
