// What can be said of a table before any fit.
import type { Config } from '../config/schema';
import type { Reading } from '../plan/plan';
import type { Fix, Problem } from '../problem';
import type { Axis } from '../report/regions';
import type { MedianSign } from '../table/outline';

export type ExploredColumn = Reading['columns'][number] & {
  /** Counting stops past 1,000 numbers. */
  distinct: number;
  /** For a number. */
  medianSign?: MedianSign;
  /** For written dates, or times of day, that are no feature. */
  time?: 'date' | 'time';
  /** To derive a date's or a time's parts. */
  offers?: Fix[];
};

export interface Exploration {
  file: string;
  /** As far as it could be read. Its `response` is empty where there is none. */
  config: Config;
  /** The text behind `config`, which edits start from. */
  configText: string;
  /** What would stop a fit. The rest is then as much as can be said without the faulty part. */
  problem?: Problem;
  reading: Omit<Reading, 'columns'> & { columns: ExploredColumn[] };
  /** Of a workbook, those that are not hidden. */
  sheets?: string[];
  rowsRead: number;
  /** The rows that every figure but a column's `missing` comes from. */
  rowsShown: number;
  /** The data file's rows that are not shown, by cause. */
  omitted: { filtered: number; unlabelled: number; incomplete: number; test: number };
  /** Null, with no classes, where the rows are not split. */
  response: string | null;
  classes: string[];
  classCounts: number[];
  positive: string | null;
}

/** Of filled cells. The quartiles are R's default, and `sd` is null for one cell. */
export interface NumberSummary {
  min: number;
  q1: number;
  median: number;
  q3: number;
  max: number;
  mean: number;
  sd: number | null;
  /** The furthest cells within 1.5 interquartile ranges of the box, and the number beyond them. */
  whiskers: [low: number, high: number];
  outliers: number;
}

/** Arrays by class have one entry where the rows are not split. */
export interface Distribution {
  /** Levels, a number's few values, or intervals. `counts` are by class. */
  bins: { label: string; counts: number[] }[];
  /** The levels that are too rare for a bin, together. */
  others?: { levels: number; counts: number[] };
  /** By class. */
  missing: number[];
  /** Of a histogram, whose bin i holds the cells from `edges[i]` up to `edges[i + 1]`. The bins are drawn equally wide. */
  scale?: {
    edges: number[];
    log: boolean;
    /** Whether the first or the last bin gathers far values. */
    tails: [low: boolean, high: boolean];
    /** A value that over half of the cells have. */
    crowded?: { value: number; share: number };
    /** Where the edges are times: each as it is written, and the earliest and latest cell. */
    time?: { labels: string[]; ends: string[] };
  };
  /** A number's, by class. Null for a class with no filled cell. */
  summaries?: (NumberSummary | null)[];
}

/** Two columns: counts by class where both have bands, and otherwise points. */
export type ColumnPair = { x: Axis; y: Axis } & (
  | { cells: { x: number; y: number; counts: number[] }[] }
  | {
      points: { x: number; y: number; k: number; line: number }[];
      /** The rows that were drawn from, some of which may have no place. */
      sampled: number;
      favoursRare: boolean;
    }
);

export interface Correlation {
  x: string;
  y: string;
  r: number;
  /** Those that have both cells. */
  rows: number;
}

/** The most columns that the chart of correlations draws. */
export const MOST_CORRELATED = 24;

export interface Correlations {
  /** The number columns that could be correlated, and how many of them were. */
  numbers: number;
  searched: number;
  /** The columns to draw, in file order, and every pair of them that has a correlation. */
  columns: string[];
  pairs: Correlation[];
  /** Among all that were searched. */
  strongest: Correlation[];
}

interface TableQuestions {
  columns: { ask: object; answer: Exploration };
  /** In the order of the columns; null for the response and for a column that cannot be drawn. */
  aucs: { ask: object; answer: { aucs: (number | null)[]; sampled?: number } };
  /** Null for a column of too many texts. */
  distributions: { ask: { names: string[] }; answer: (Distribution | null)[] };
  pair: { ask: { x: string; y: string }; answer: ColumnPair };
  correlations: { ask: object; answer: Correlations };
}

export type TableTopic = keyof TableQuestions;
export type TableQuestion<T extends TableTopic = TableTopic> = {
  [K in T]: { topic: K } & TableQuestions[K]['ask'];
}[T];
export type TableAnswer<T extends TableTopic = TableTopic> = TableQuestions[T]['answer'];
