import type { Thread } from '../engine/ports/platform';
import type { FileStore } from './file-store';

/** What differs between the editor's two extension hosts, Node's and the browser's. Each entry hands in its own. */
export interface ExtensionHost {
  /** Where there is one, a `file:` URI's location is its path. */
  disk?: FileStore;
  /** Rejects with a `Fault` if the host cannot. */
  startEngine(): Promise<Thread>;
  /** Clears up after a write that was stopped with its thread. */
  removeDraft?(location: string): void;
  /** Opens a page on the disk in the browser. Undefined if that is best left to the editor. */
  openPage?(path: string): Promise<unknown> | undefined;
}
