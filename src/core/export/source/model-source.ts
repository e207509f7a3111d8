// What a model's R and Python are written from, and what they hand to the script around them.
import type { Lines } from './lines';

/** One value for every fold, or a value for each. */
export type PerFold = number | number[];

export const ROW_SPACE =
  'With more terms than rows, the same fit is made faster on axes of the space that the training rows span.';

export const isAlwaysPositive = (value: PerFold) => [value].flat().every((one) => one > 0);

/** What a model's lines may depend on in the table. */
export interface TableFacts {
  /** The positive class's index; null with more than two classes. */
  positive: number | null;
  numbers: string[];
  categories: string[];
  /** Words that the script adds to the table's own names and labels, and that clash with none of them. */
  words: Record<'missing' | 'other' | 'equals', string>;
  /** Some category has a missing cell, which the script has made a level. */
  missingLevel: boolean;
  /** The most levels that any category has, counting that one. */
  mostLevels: number;
  /** Some fold's training rows lack a class. */
  lacksClass: boolean;
  /** There are no fewer terms than rows. */
  isWide: boolean;
  /** The codes of the report's notes. */
  noteCodes: string[];
}

/** What the engine did with one model, which the script must repeat. */
export interface FitFacts<Options, Tuned> {
  options: Options;
  /** What the folds' fits used. */
  tuned: Record<keyof Tuned, PerFold>;
  /** What the final fit used. */
  finalTuned: Tuned;
  /** Whether any held-out row passes, given its probabilities and what its fold's fit used. */
  someHeldOut(passes: (probabilities: number[], tuned: Tuned) => boolean): boolean;
}

/** A value that the script defines, and passes to a model's function. */
export interface ModelArgument {
  name: string;
  value: PerFold;
  /** Where the engine chose it: what it is and how it was chosen, as the start of a sentence. */
  chosen: string | false;
  /** A sentence to follow that one. */
  remark?: string | false;
}

/**
 * A model's part of a script. `functions` defines `predict_NAME(train, test, ...arguments)`, which takes two masks of
 * rows, and returns a probability for each test row and each class that the training rows hold.
 */
export interface ModelSource {
  arguments: ModelArgument[];
  /** Blocks of lines. They may call `make_terms`, `independent` and `standardise`. */
  functions: Lines[];
  /** Fits the model to the rows `train` and prints it, when it is the script's only one. */
  summary?: Lines;
  /** Why the library cannot repeat the fit, as a sentence. The script then says that its figures are only close. */
  onlyClose?: string | false;
}

export interface RSource extends ModelSource {
  libraries: string[];
}

export interface PythonSource extends ModelSource {
  /** The names to import from each module. */
  imports: Record<string, string[]>;
}

/** The first of `word`, `word_`, `word__` and so on that is free. */
export function unused(word: string, isTaken: (word: string) => boolean): string {
  return isTaken(word) ? unused(`${word}_`, isTaken) : word;
}
