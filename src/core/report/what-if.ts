import type { Breakdown } from '../reasons/explainer';
import type { Reason } from '../reasons/reason';
import type { CellValue } from '../table/column';

/** A column's name, and the value that it is given. */
export type CellChange = [feature: string, value: CellValue];

/** A feature's value in a row, and what the training rows hold of it. */
export type ColumnField = {
  name: string;
  value: CellValue;
  hasMissing: boolean;
  /** Of a feature that is derived from other features. It follows them, and cannot be set. */
  formula?: string;
} & (
  | {
      type: 'numeric';
      range: [low: number, high: number];
      /** The range less any far tail. */
      bulk: [low: number, high: number];
      /** True when no value has a fraction. */
      whole: boolean;
    }
  | { type: 'categorical'; levels: string[] }
);

/** The row that a what-if starts from. */
export interface StartingRow {
  line: number;
  /** True when no line was asked for, or when that line is not among the scored rows. */
  typical: boolean;
  truth: number;
  /** By class, from the fit that held the row out. */
  heldOut: number[];
  /** From the feature that alone says most about the class. */
  fields: ColumnField[];
}

/** A base and the steps from it, which add up to a row's score for the class `towards`. */
export interface ScoreSteps extends Omit<Breakdown, 'contributions'> {
  /** The strongest first. */
  reasons: Reason[];
  /** What the columns in none of these give together. */
  others: { columns: number; contribution: number };
}

/** The final fit's probabilities, by class. */
export interface WhatIf {
  start: number[];
  changed: number[];
  /** What each field that has a formula comes to, after the changes. */
  derived: CellChange[];
  /** Of the changed row. Absent where the model gives no reasons. */
  steps?: ScoreSteps;
}

/** Whether a change can apply. One made before a refit may be to a column that has another type since. */
export const suitsType = (type: ColumnField['type'], value: CellValue) =>
  value === null || (type === 'numeric' ? Number.isFinite(value) : typeof value === 'string');

/** Why the model has no rows to go by at this value, if it has none. */
export function unseenAs(field: ColumnField, value: CellValue): 'missing' | 'level' | 'range' | undefined {
  if (value === null) return field.hasMissing ? undefined : 'missing';
  if (field.type === 'categorical') return field.levels.includes(String(value)) ? undefined : 'level';
  return Number(value) < field.range[0] || Number(value) > field.range[1] ? 'range' : undefined;
}
