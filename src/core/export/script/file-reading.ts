import { hasLines } from '../../table/file-kind';
import { readNumber } from '../../table/number';
import type { Dialect } from '../../table/outline';
import type { Table } from '../../table/table';
import { missingTest, trimmed } from '../../table/text';
import type { Quoting } from './quoting';
import { typedReadingOf, type TypedReading } from './typed-reading';

/** What the cells of one column of one file turned out to be. */
export interface ColumnSpellings {
  name: string;
  position: number;
  /** Each spelling of a label, less its outer spaces, and what the script should hold for it; null for missing. */
  labels?: Map<string, string | null>;
  /** The value of each cell that is not a plain number; NaN for missing. */
  numbers?: Map<string, number>;
}

export interface SurveyedFile {
  path: string;
  folder?: string;
  table: Table;
  columns: ColumnSpellings[];
  quoting: Quoting;
  /** Some cell that matters has outer spaces. */
  padded: boolean;
  ascii: boolean;
}

/** How a script gets from one file to the columns that the analysis had. */
export interface FileReading extends Dialect, Omit<SurveyedFile, 'table' | 'columns'> {
  bom: boolean;
  firstDataLine: number;
  recordsAbove: number;
  width: number;
  /** How many of the rows that are not empty are the table's, where others follow them. */
  rowsAboveFoot?: number;
  /** Where the columns are, if the header cannot be trusted to name them. */
  positions?: number[];
  /** For a file that is not text. */
  typed?: TypedReading;
  /** The words for a missing cell that occur. */
  missing: string[];
  /** The edits that put a column's percentages and bare numbers on one scale, by giving some an exponent. */
  rescalings: { name: string; pattern: string; replacement: string }[];
  /** In this order, a regular expression and its replacement turn a cell into a plain number. */
  numberEdits: [pattern: string, replacement: string][];
  /** Some cells of the number columns are neither numbers nor missing words. */
  strays: boolean;
  /** Whatever the rules above would get wrong, cell by cell. */
  respellings: { name: string; from: string[]; to: string | null }[];
}

export const PLAIN_NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

/** Whether R and pandas read a cell as this number, once its decimal mark is a point. */
export function isPlainFor(cell: string, value: number, decimal: Dialect['decimal']): boolean {
  const text = decimal === ',' ? cell.replace(',', '.') : cell;
  return !(decimal === ',' && cell.includes('.')) && Number(text) === value && PLAIN_NUMBER.test(text);
}

/** What R or pandas might take for a number. */
const NUMBER_LIKE = /^\s*[+-]?(?:inf(?:inity)?|0x.*|[\d.]+(?:[ed][+-]?\d*)?)\s*$/i;

const MINUSES = '(−–';

function numberEdits(columns: ColumnSpellings[], decimal: string): FileReading['numberEdits'] {
  const marks = new Set<string>();
  for (const { numbers = new Map<string, number>() } of columns) {
    for (const [text, value] of numbers) if (!Number.isNaN(value)) for (const mark of text) marks.add(mark);
  }
  const minuses = [...MINUSES].filter((mark) => marks.has(mark));
  const others = [...marks].filter((mark) => !/[\deE+\-\\[\]^０-９]/.test(mark) && !(MINUSES + decimal).includes(mark));
  const edits: (FileReading['numberEdits'][number] | false)[] = [
    minuses.length > 0 && [`[${minuses.join('')}]`, '-'],
    others.length > 0 && [`[${others.sort().join('')}]`, ''],
    decimal === ',' && [',', '.'],
  ];
  return edits.filter((edit) => edit !== false);
}

/** Each as R and Python write it, and as a function. */
const RESCALINGS = [
  { pattern: '^([^%]*[0-9])$', replacement: '\\1e2', apply: (text: string) => text.replace(/^([^%]*\d)$/, '$1e2') },
  { pattern: ' *%', replacement: 'e-2', apply: (text: string) => text.replace(/ *%/, 'e-2') },
];

/** The rescaling that gives most of the cells which it changes their values. */
function rescalingOf({ numbers }: ColumnSpellings, decimal: Dialect['decimal']) {
  const cells = [...(numbers ?? [])].filter(([, value]) => value);
  return RESCALINGS.find(({ apply }) => {
    const changed = cells.filter(([text]) => apply(text) !== text);
    return (
      2 * changed.filter(([text, value]) => isClose(readNumber(apply(text), decimal), value)).length > changed.length
    );
  });
}

/** A rescaled cell keeps twelve decimals. */
const isClose = (a: number, b: number) => Math.abs(a - b) <= 1e-9 * Math.abs(b);

function isNamedByHeader({ layout }: Table, columns: ColumnSpellings[], quoting: Quoting): boolean {
  const { header, headerRows, widths } = layout;
  const names = header.map(trimmed);
  const isPlain = ({ name, position }: ColumnSpellings) =>
    header[position]?.trimStart() === name && names.indexOf(name) === names.lastIndexOf(name);
  // R would take an inch mark in the header for an opening quote; and where it must ignore quotes, it keeps the header's.
  if (quoting.strayQuotes || header.some((cell) => cell.includes('"'))) return false;
  return headerRows.length === 1 && widths.every((width) => width === header.length) && columns.every(isPlain);
}

export function readingOf({ table, columns: written, ...facts }: SurveyedFile): FileReading {
  const { dialect, layout } = table;
  const isMissingWord = missingTest(table.csv.missingValues);
  const rescalings: FileReading['rescalings'] = [];
  const columns = written.map((column) => {
    const rescaling = rescalingOf(column, dialect.decimal);
    if (!rescaling) return column;
    const { pattern, replacement, apply } = rescaling;
    rescalings.push({ name: column.name, pattern, replacement });
    const rescaled = ([text, value]: [string, number]) => [isMissingWord(text) ? text : apply(text), value] as const;
    return { ...column, numbers: new Map(Array.from(column.numbers ?? [], rescaled)) };
  });
  const edits = numberEdits(columns, dialect.decimal);
  const patterns = edits.map(([pattern, replacement]) => [new RegExp(pattern, 'gu'), replacement] as const);
  const missing = new Set<string>();
  let strays = false;

  const respellings = columns.flatMap(({ name, labels = [], numbers = [] }) => {
    const spellings = new Map<string | null, string[]>();
    const respell = (text: string, to: string | null) => spellings.get(to)?.push(text) ?? spellings.set(to, [text]);
    for (const [text, label] of labels) {
      if (label === null && isMissingWord(text)) missing.add(text);
      else if (label !== text) respell(text, label);
    }
    for (const [text, value] of numbers) {
      const edited = patterns.reduce((cell, [pattern, replacement]) => cell.replace(pattern, replacement), text);
      if (!Number.isNaN(value)) {
        if (!PLAIN_NUMBER.test(edited) || !isClose(Number(edited), value))
          respell(text, String(value).replace('.', dialect.decimal));
      } else if (isMissingWord(text)) missing.add(text);
      else if (NUMBER_LIKE.test(edited)) respell(text, null);
      else strays = true;
    }
    return [...spellings].map(([to, from]) => ({ name, from, to }));
  });

  const used = columns.map(({ position }) => position);
  return {
    ...facts,
    ...dialect,
    bom: layout.bom,
    firstDataLine: layout.firstDataLine,
    recordsAbove: layout.recordsAbove,
    width: Math.max(...layout.widths),
    rowsAboveFoot: layout.lastLine === undefined ? undefined : table.rows,
    ...typedReadingOf(table, used, isNamedByHeader(table, columns, facts.quoting)),
    // Only a reader of text can take words for missing cells as it reads.
    padded: facts.padded || !hasLines(table.file),
    missing: [...missing].sort(),
    rescalings,
    numberEdits: edits,
    strays,
    respellings,
  };
}
