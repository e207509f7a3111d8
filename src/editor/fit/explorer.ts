import { editedText } from '../../core/config/edit-text';
import { BLANK_CONFIG, partialConfig } from '../../core/config/partial';
import type { TableAnswer, TableQuestion, TableTopic } from '../../core/explore/exploration';
import { Fault, type ConfigEdit, type Problem } from '../../core/problem';
import { CONFIG_SUFFIX, type ConfigText } from '../../platform/find-config';
import { fileName } from '../../platform/locations';
import type { CallOptions } from '../../protocol/connection';
import { hasResponse } from '../config/names';
import { rebased } from '../config/rebase';
import { encodingEdits, starterText } from '../config/starter';
import { configOf } from './inputs';
import { placedInConfig, type LiveFit, type FitEditor } from './live-fit';

/** Answers the Explore tab from the config as it stands, whatever becomes of the fit. */
export class Explorer {
  /** Takes the edits while the table has no config. No file holds it. */
  private draft = BLANK_CONFIG;

  constructor(
    private readonly fit: LiveFit,
    private readonly editor: Pick<FitEditor, 'engine' | 'files' | 'readConfig' | 'sourceOf'>,
  ) {}

  async ask<T extends TableTopic>(question: TableQuestion<T>, options?: CallOptions): Promise<TableAnswer<T>> {
    const file = await this.configFile();
    const data = this.editor.sourceOf(this.fit.subject.data);
    const input = {
      session: this.fit.session,
      data,
      configText: file?.text ?? this.draft,
      question: question as TableQuestion,
    };
    // A draft has no file to open.
    const reachable = (problem: Problem) =>
      !file && problem.place?.file === 'config' ? { ...problem, place: undefined } : problem;
    try {
      const answer = await this.editor.engine.call('explore', input, options);
      const problem = 'problem' in answer && answer.problem;
      return (problem ? { ...answer, problem: reachable(problem) } : answer) as TableAnswer<T>;
    } catch (error) {
      throw error instanceof Fault ? new Fault(error.message, reachable(placedInConfig(error.problem))) : error;
    }
  }

  /** `base` is the text that the edits were worked out for. */
  async edit(edits: ConfigEdit[], base?: string): Promise<void> {
    const file = await this.configFile();
    if (file) return this.fit.edit(edits, { path: file.path, text: base ?? file.text });
    this.draft = editedText(this.draft, rebased(edits, base ?? this.draft, this.draft));
    this.fit.refit();
  }

  /** Gives the draft to `write` as a first config, if it has a response and the table still has no config. */
  async saveDraft(write: (text: string) => Promise<unknown>): Promise<void> {
    if (!partialConfig(this.draft).config.response || (await this.configFile())) return;
    const { classes, reading } = await this.ask({ topic: 'columns' });
    await write(starterText(JSON.parse(editedText(this.draft, encodingEdits(reading.encoding))), classes.length));
    this.draft = BLANK_CONFIG;
  }

  private async configFile(): Promise<ConfigText | undefined> {
    const { subject, mode } = this.fit;
    const found = await configOf(subject, this.editor);
    const isShared = found && !subject.config && mode === 'explore' && fileName(found.path) === CONFIG_SUFFIX;
    return isShared && !(await this.suits(found)) ? undefined : found;
  }

  /** A folder's config that predicts a column of other tables is theirs, and not this one's to edit. */
  private async suits({ text }: ConfigText): Promise<boolean> {
    const { config } = partialConfig(text);
    if (config.data || !config.response) return true;
    const data = { ...this.editor.sourceOf(this.fit.subject.data), sheet: config.sheet };
    return hasResponse(await this.editor.engine.call('outline', { data, csv: config.csv }), config);
  }
}
