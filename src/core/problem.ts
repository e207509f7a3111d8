export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };
export type ConfigPath = (string | number)[];

/** Sets one key of the config, or removes it when there is no value. */
export interface ConfigEdit {
  path: ConfigPath;
  value?: Json;
  /** In place of a value: takes this column's name off the list at `path`, whatever else the list holds by then. */
  without?: string;
}

export interface Fix {
  title: string;
  edits: ConfigEdit[];
  /** The keys that it sets, as they would stand in the config, for the terminal to print. */
  text?: string;
}

/**
 * Lines count from 1. `other` is the second CSV: the test file, or the file being scored. A `span` is some characters of
 * the formula at `path`, counted from 0.
 */
export type Place =
  | { file: 'config'; path: ConfigPath; line?: number; span?: { start: number; end: number } }
  | { file: 'data' | 'other'; line: number };

/** Something a user can act on. The message names the thing, the cause and the way out. */
export interface Problem {
  message: string;
  place?: Place;
  fixes?: Fix[];
  /**
   * For a file to score, what a second try could change: `insist` on a column that is far outside its training range,
   * or name the file's `encoding` or `sheet`. Such a problem has no fixes, since the config describes the training file.
   * The training file's own may ask for a `sheet` too.
   */
  retry?: 'insist' | 'encoding' | 'sheet';
}

/** A problem that does not stop the fit. A warning casts doubt on the figures; the rest account for what was done. */
export interface Note extends Problem {
  code: string;
  severity: 'info' | 'warning';
  /** The columns that it is about, for a page that words the note anew and may not quote their cells. */
  columns?: string[];
}

/** A fault in the table or the config. Any other exception is a bug. */
export class Fault extends Error {
  readonly problem: Problem;

  constructor(message: string, details: Omit<Problem, 'message'> = {}) {
    super(message);
    this.problem = { message, ...details };
  }
}

export function configFault(message: string, path: ConfigPath, fixes?: Fix[]): Fault {
  return new Fault(message, { place: { file: 'config', path }, fixes });
}

/** A note offers fixes for at most this many columns. */
export const MOST_FIXES = 3;

/** The fix that sets one key, or removes it when there is no value. */
export function setTo(title: string, path: ConfigPath, value?: Json): Fix {
  return { title, edits: [value === undefined ? { path } : { path, value }] };
}

/** The step's result, or undefined if it throws a `Fault`, whose problem then goes to `onFault`. */
export function unlessFault<T>(step: () => T, onFault?: (problem: Problem) => void): T | undefined {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    onFault?.(error.problem);
    return undefined;
  }
}
