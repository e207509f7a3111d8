import { NO_VALUE, significant } from './format';

export interface Cell {
  text: string;
  /** The figure behind `text`, unrounded. */
  value?: number;
  /** The ends of the interval behind `text`, unrounded. */
  ends?: [low: number, high: number];
  /** The winner of its row. */
  best?: boolean;
}

/** A table ready to print. The first column names the rows. */
export interface PlainTable {
  title: string;
  columns: { label: string; align: 'left' | 'right' }[];
  rows: Cell[][];
  /** A line or two to print below. */
  note?: string;
  /** Large and seldom read, so that it may be folded away or left out. */
  detail?: boolean;
}

export function text(content: string): Cell {
  return { text: content };
}

export function figureCell(value: number | null | undefined, format: (value: number) => string): Cell {
  return typeof value !== 'number' ? text(NO_VALUE) : { text: format(value), value };
}

export function interval(ends: Cell['ends'] | null, format: (value: number) => string, between = '–'): Cell {
  return ends ? { text: ends.map((end) => format(end)).join(between), ends } : text(ends === null ? NO_VALUE : '');
}

/** A column of names, and then columns of figures. */
export function figureColumns(names: string, labels: string[]): PlainTable['columns'] {
  return [{ label: names, align: 'left' }, ...labels.map((label) => ({ label, align: 'right' as const }))];
}

/** `values` is [row][column]. */
export function matrixTable(
  title: string,
  corner: string,
  rows: string[],
  columns: string[],
  values: number[][],
): PlainTable {
  return {
    title,
    columns: figureColumns(corner, columns),
    rows: values.map((row, i) => [text(rows[i]), ...row.map((value) => figureCell(value, significant))]),
  };
}
