import type { Variant } from '../config/variants';
import type { Derivation, FormulaSource, NamedFormula } from '../formula/derivation';
import type { ThresholdRule } from '../metrics/threshold-rule';
import { identityOf, type ModelId } from '../models/identity';
import type { ModelName, ModelOptions, ModelSpec } from '../models/registry';
import type { Design } from '../prepare/expansion';
import type { Note } from '../problem';
import type { CategoricalColumn, Column } from '../table/column';
import type { Dialect } from '../table/outline';

/** Each table row's group, numbered from 0 with no gaps, and how many there are. */
export interface Grouping {
  group: Int32Array;
  groups: number;
}

/** Rows that share a fold, directly or through a chain of others. Groups are numbered in order of their first rows. */
export interface Together extends Grouping {
  /** Rows with the same value in one of these share a fold. A missing value joins no rows. */
  subjects: Column[];
  /** True when a value that is on over half of the rows, such as "guest", was taken for a missing one. */
  placeholder: boolean;
  /** True when rows that are equal in every feature share a fold. */
  copies: boolean;
}

/** Tests on the latest rows. */
export interface TimeValidation {
  method: 'time';
  testFraction: number;
  /** The column of times. Without one, the file's order is the order in time. */
  orderedBy?: string;
  /** Only their order matters. A row with no time has −∞. */
  times: Float64Array;
  isTest: Uint8Array;
}

/** What the methods that draw rows at random add. */
interface Drawn {
  together?: Together;
  /** A second test, where the rows seem to be in time order. */
  later?: TimeValidation;
}

/** Arrays here are indexed by table row. */
export type Validation =
  | ({ method: 'cv'; folds: number } & Drawn)
  | ({ method: 'holdout'; testFraction: number } & Drawn)
  | TimeValidation
  | { method: 'split'; column: string; values: string[]; isTest: Uint8Array }
  | { method: 'split'; where: Omit<NamedFormula, 'name'>; isTest: Uint8Array }
  /** The groups are numbered in their sorted order. Rows that lack one form the last. */
  | ({ method: 'groups'; column: string; folds: number } & Grouping)
  /** The test file's rows follow the data file's in every array of the plan, from `firstTestRow` on. */
  | { method: 'file'; file: string; firstTestRow: number }
  | { method: 'loo' }
  | { method: 'training' };

/** The groups that the validation never parts, if it has any. */
export function groupingOf(validation: Validation): Grouping | undefined {
  if (validation.method === 'groups') return validation;
  return 'together' in validation ? validation.together : undefined;
}

/** How the file was read, and what became of each of its columns. */
export interface Reading extends Dialect {
  columns: {
    name: string;
    type: Column['type'];
    missing: number;
    role: 'response' | 'feature' | 'validation' | 'unused';
    /** Why an unused column is not a feature. */
    reason?: string;
    /** Of a derived column. */
    formula?: string;
  }[];
}

/** The config resolved against the table: every name is checked, and every default filled in. */
export interface Plan {
  /** The CSV's name without its folder. */
  file: string;
  reading: Reading;
  rowsRead: number;
  /** The table rows that train or test, ascending. In shared memory, like `y`. */
  rows: Int32Array;
  /** Each table row's line in its file. */
  lines: Int32Array;
  response: string;
  /** Two or more, sorted. */
  classes: string[];
  /** Each table row's class, or -1 where the row is dropped. */
  y: Int32Array;
  /** The positive class's index; null with more than two classes. */
  positive: number | null;
  /** One or more: the columns, the file's or derived, that the terms are made from. */
  features: Column[];
  /** Absent when each feature is a term as it stands. */
  design?: Design;
  derivation: Derivation<NamedFormula & { asLabels(): CategoricalColumn }>;
  /** With the number of the data file's rows that it leaves out. */
  filter?: Omit<NamedFormula, 'name'> & { dropped: number };
  /** The test file's columns that its derived columns and its filter were made from. */
  testSources?: FormulaSource[];
  missing: 'impute' | 'drop';
  validation: Validation;
  /** 0.5 with more than two classes. */
  threshold: number | ThresholdRule;
  options: ModelOptions;
  variants: (Variant & Pick<ModelSpec, 'options'>)[];
  /** The columns whose groups get metrics of their own. */
  by: Column[];
  /** The config's `exclude`, for a fix to add to. */
  excluded: string[];
  /** The config's `alwaysRun`, likewise. */
  alwaysRun: ModelName[];
  seed: number;
  notes: Note[];
}

export function specOf({ options, variants }: Plan, id: ModelId): ModelSpec {
  const { model } = identityOf(id, variants);
  return { name: model, options: variants.find(({ name }) => name === id)?.options ?? options[model] };
}
