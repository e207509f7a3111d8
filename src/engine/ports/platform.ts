// All that the engine needs from the outside. A location is a string that only the platform interprets: a path on
// the disk, or else a URI.

import type { Channel } from '../../protocol/rpc';

export type Content = string | Uint8Array | AsyncIterable<string | Uint8Array>;

/** Whatever stops a read or a write is thrown as a `Fault` that names the file. */
export interface Files {
  /** Whether the editor must hand the file over whole. Its size limit is then lower, and only the engine's thread reads it. */
  isVirtual(location: string): boolean;
  /** Differs whenever the file has been written, replaced, made or deleted. It never throws. */
  stamp(location: string): Promise<string>;
  size(location: string): Promise<number>;
  /** The bytes from `start` up to `end`, or all of them, in chunks of any size. */
  read(location: string, start?: number, end?: number): AsyncIterable<Uint8Array>;
  /** Writes a file whole or not at all, and never over one of `inputs`. */
  write(location: string, content: Content, inputs: string[]): Promise<void>;
  standardOutput: { isTerminal(): boolean; write(chunks: AsyncIterable<Uint8Array>): Promise<void> };
  /** In hex. */
  sha256(chunks: AsyncIterable<Uint8Array>): Promise<string>;

  /** The file's name without its folder, for messages. */
  name(location: string): string;
  /** Equal for two spellings of one location. */
  key(location: string): string;
  /** The location that a path in a config means, if the config is in `folder`. */
  resolve(folder: string, path: string): string;
  /** The way from a folder to a file, with forward slashes. */
  relative(folder: string, location: string): string;
  /** A folder as a script that may be shared writes it: with forward slashes, and `~` for the user's home. A virtual one has no path. */
  portable(folder: string): string | undefined;
}

export interface Thread extends Channel {
  /** The listener hears why the thread stopped, perhaps more than once. */
  onStop(listener: (cause: string) => void): void;
  stop(): void;
}

export interface Threads {
  /** How many may share a big job, the engine's own included. */
  count: number;
  /** A new thread, which runs `serveBatches`, or `serveCopies` where memory is not shared. It does not keep the program alive. */
  start(): Thread;
}

interface Memory {
  /** Whether threads can share arrays. If not, they are sent copies, and only for heavy work. */
  isShared: boolean;
  /** How many cells of tables the engine may keep for later calls. */
  cachedCells: number;
}

export interface Platform {
  files: Files;
  /** None, if the engine may start none. It then does all the work itself. */
  threads?: Threads;
  memory: Memory;
  /** True when each call is awaited before the next, so that the engine's thread need not stay free for questions. */
  isSerial?: boolean;
}
