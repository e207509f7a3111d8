import { partialConfig } from '../../core/config/partial';
import type { ConfigEdit } from '../../core/problem';
import type { Report } from '../../core/report/report';
import type { ConfigChange } from '../config/config-file';

/**
 * The slow models that a Run button has added to `alwaysRun`, until they finish. Cancel takes them out again, or every
 * later refit would start them anew. Those that the user wrote there stay.
 */
export class RunRequests {
  private readonly names = new Set<unknown>();

  /** The button's edit is the list with its model at the end. */
  noteEdits(edits: ConfigChange): void {
    for (const { path, value } of Array.isArray(edits) ? edits : []) {
      if (path[0] === 'alwaysRun' && Array.isArray(value)) this.names.add(value.at(-1));
    }
  }

  noteReport({ models }: Report): void {
    for (const name of this.names) {
      if (models.some((model) => model.name === name && model.status !== 'not-run')) this.names.delete(name);
    }
  }

  /** Forgets them, and gives the edit that takes them out of this config, if it holds any. */
  withdraw(configText: string): ConfigEdit | undefined {
    const { alwaysRun } = partialConfig(configText).config;
    const kept = alwaysRun.filter((name) => !this.names.has(name));
    this.names.clear();
    return kept.length < alwaysRun.length ? { path: ['alwaysRun'], value: kept.length ? kept : undefined } : undefined;
  }
}
