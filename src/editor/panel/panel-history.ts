import { Fault } from '../../core/problem';
import type { EngineClient } from '../../platform/engine-client';
import type { HistoryView } from '../../protocol/panel-messages';
import type { History, PastFit } from '../fit/history';
import { tablesIn } from '../fit/inputs';
import type { LiveFit } from '../fit/live-fit';

/** One panel's part in the history: it notes the panel's fits, and shows the list as it looks from the last of them. */
export class PanelHistory {
  private current?: PastFit;
  private noting = Promise.resolve();

  constructor(
    private readonly fit: LiveFit,
    private readonly history: History,
    private readonly engine: EngineClient,
    private readonly post: (view: HistoryView) => void,
  ) {}

  /** Notes the latest result. Hashing a large table takes a moment, so the report does not wait for it. */
  note(): void {
    const { result, session, pendingEdits } = this.fit;
    // A result that an edit is about to replace is not one that anybody asked for.
    if (!result?.report.trial || pendingEdits > 0) return;
    const { inputs } = result;
    this.noting = this.noting.then(async () => {
      // This fails when the table has changed or the panel has closed, and the fit is then of no more interest.
      const keys = await this.engine.call('fileKeys', { session }).catch(() => undefined);
      if (keys?.length !== tablesIn(inputs).length || (await inputs.stamps.changed(tablesIn(inputs)))) return;
      this.current = this.history.add(result, keys);
      this.show();
    });
  }

  show(): void {
    if (this.current) this.post(this.history.viewFrom(this.current));
  }

  clear(): void {
    this.history.clear(this.fit.subject.data);
    this.show();
  }

  private get fits(): PastFit[] {
    return this.current ? this.history.fitsOf(this.current) : [];
  }

  find(id: string): PastFit {
    const past = this.fits.find((fit) => fit.id === id);
    if (!past) throw new Fault('That fit is no longer in the history.');
    return past;
  }

  /** Whether a config's text could be had back from the list. */
  holds(text: string | undefined): boolean {
    return this.fits.some((fit) => fit.text === text);
  }
}
