// What a model knows of its columns, as plain data: enough to read another file like the training file, and to tell
// when that file is unlike it.
import * as z from 'zod';
import { neededFor, type Derivation } from '../formula/derivation';
import { constantsIn, partsOf } from '../formula/formula';
import { formulaText } from '../formula/print';
import { filledCells } from '../math/quantiles';
import { mean, quantile, range, spaced, sum, variance } from '../math/vector';
import { classCounts, type ClassColumn } from '../prepare/row-sets';
import { codeCounts, type CategoricalColumn, type Column, type NumericColumn } from '../table/column';
import { DATE_ORDERS } from '../table/dates';
import { LIMITS } from '../table/limits';
import { csv } from '../table/reading-options';
import type { TableForm } from '../table/table';
import { areMostlyDistinct } from '../table/usable';

const count = z.int().min(0);
const ends = z.tuple([z.number(), z.number()]).refine(([low, high]) => low <= high, 'the lower end must come first');

const numberInput = z.object({
  type: z.literal('numeric'),
  name: z.string(),
  unit: z.string().optional(),
  /** The currency and percent signs that the cells bear. */
  signs: z.array(z.string()),
  /** Where percentages and bare numbers mix: whether 0.5 is 50%. */
  fractions: z.boolean().optional(),
  /** Nines far from `bulk` are missing, but for the `meant`. Absent when the config lists the missing numbers. */
  missingCodes: z.object({ bulk: ends.optional(), meant: z.array(z.number()) }).optional(),
  range: ends,
  /** True when no value has a fraction. */
  whole: z.boolean(),
  /** Evenly spaced quantiles of the absolute values that are not zero, rounded. */
  sizes: z.array(z.number()),
  mean: z.number(),
  sd: z.number().min(0),
  missing: count,
});

const labelInput = z
  .object({
    type: z.literal('categorical'),
    name: z.string(),
    levels: z.array(z.string()),
    /** Each level's rows. */
    counts: z.array(count),
    missing: count,
    /** True when only the levels that a formula names are listed. */
    partial: z.boolean().optional(),
  })
  .refine(({ levels, counts }) => levels.length === counts.length, 'each level needs a count');

const dateInput = z.object({
  type: z.literal('date'),
  name: z.string(),
  /** Where the training file's dates needed one. */
  order: z.enum(DATE_ORDERS).optional(),
  /** False for times of day alone. */
  hasDays: z.boolean(),
});

/** Formulas, each after those that it uses, and the file's columns that they read. */
const derived = z.object({
  sources: z.array(z.discriminatedUnion('type', [numberInput, labelInput, dateInput])).max(LIMITS.columns),
  columns: z.array(z.object({ name: z.string(), formula: z.string() })).max(LIMITS.terms),
});

const tableForm = z.object({
  csv,
  dialect: z.object({
    delimiter: z.string(),
    decimal: z.enum(['.', ',']),
    encoding: z.string(),
    headerLine: count,
    sheet: z.string().optional(),
  }),
  layout: z.object({
    header: z.array(z.string()),
    headerRows: z.array(z.object({ cells: z.array(z.string()), line: count })),
    rowNames: z.boolean(),
  }),
  columns: z.array(z.object({ name: z.string() })),
});

export const modelInputs = z.object({
  response: z.string(),
  /** The training rows of each class. */
  classCounts: z.array(count),
  features: z.array(z.discriminatedUnion('type', [numberInput, labelInput])).min(1),
  form: tableForm,
  /** How the features that no file holds are made, and the response if it is such a column. */
  derived: derived.optional(),
  derivedResponse: derived.optional(),
});

export type NumberInput = z.output<typeof numberInput>;
export type LabelInput = z.output<typeof labelInput>;
export type ColumnInput = NumberInput | LabelInput;
export type DateInput = z.output<typeof dateInput>;
export type DerivedInputs = z.output<typeof derived>;
export type ModelInputs = z.output<typeof modelInputs>;

/** Whether most rows have a label of their own. */
export const holdsIds = ({ counts }: LabelInput) => areMostlyDistinct(counts.filter(Boolean).length, sum(counts));

/** Whether the training values are only 0 and 1, which another file may write as FALSE and TRUE. */
export const isIndicator = ({ whole, range: [low, high] }: NumberInput) => whole && low >= 0 && high <= 1;

const SIZES = { steps: 20, rows: 10_000, digits: 3 };

function sizeQuantiles(values: Float64Array, rows: Int32Array): number[] {
  const sizes = filledCells(values, spaced(rows, SIZES.rows)).map(Math.abs).filter(Boolean).sort();
  const rounded = (step: number) => Number(quantile(sizes, step / SIZES.steps).toPrecision(SIZES.digits));
  return sizes.length > 0 ? range(SIZES.steps + 1).map(rounded) : [];
}

const finiteOrZero = (value: number) => (Number.isFinite(value) ? value : 0);

function numberInputOf({ name, unit, values, reading }: NumericColumn, rows: Int32Array): NumberInput {
  const cells = filledCells(values, rows);
  let [low, high, whole] = [Infinity, -Infinity, true];
  for (let i = 0; i < cells.length; i++) {
    if (cells[i] < low) low = cells[i];
    if (cells[i] > high) high = cells[i];
    whole &&= Number.isInteger(cells[i]);
  }
  const bulk = reading?.range;
  return {
    type: 'numeric',
    name,
    unit,
    signs: reading?.signs ?? [],
    fractions: reading?.fractions,
    missingCodes: bulk && { bulk: Number.isFinite(bulk[0]) ? bulk : undefined, meant: reading.meant },
    range: [finiteOrZero(low), finiteOrZero(high)],
    whole,
    sizes: sizeQuantiles(values, rows),
    mean: finiteOrZero(mean(cells)),
    sd: finiteOrZero(Math.sqrt(Math.abs(variance(cells)))),
    missing: rows.length - cells.length,
  };
}

function labelInputOf(column: CategoricalColumn, rows: Int32Array): LabelInput {
  const { name, levels } = column;
  const tally = codeCounts(column, rows);
  return { type: 'categorical', name, levels, counts: [...tally.subarray(1)], missing: tally[0] };
}

/** A column on some rows. A category keeps all of its levels, also those that these rows lack. */
export function inputOf(column: Column, rows: Int32Array): ColumnInput {
  return column.type === 'numeric' ? numberInputOf(column, rows) : labelInputOf(column, rows);
}

function withHeldLevels(input: ColumnInput): ColumnInput {
  if (input.type === 'numeric') return input;
  const { levels, counts } = input;
  return { ...input, levels: levels.filter((_, level) => counts[level] > 0), counts: counts.filter(Boolean) };
}

/** Keeps the labels that the formulas name, and those that these rows hold, unless most rows have their own. */
function withNeededLevels(input: ColumnInput, named: Set<unknown>): ColumnInput {
  if (input.type === 'numeric') return input;
  const { levels, counts } = input;
  const areIds = holdsIds(input);
  const kept = range(levels.length).filter((level) => named.has(levels[level]) || (!areIds && counts[level] > 0));
  return {
    ...input,
    levels: kept.map((level) => levels[level]),
    counts: kept.map((level) => counts[level]),
    ...(areIds && { partial: true }),
  };
}

export function derivedInputs({ sources, columns }: Derivation, rows: Int32Array): DerivedInputs | undefined {
  if (columns.length === 0) return undefined;
  const named = new Set(constantsIn(columns.map(({ formula }) => formula)));
  return {
    sources: sources.map((source) => {
      if (source.type !== 'date') return withNeededLevels(inputOf(source, rows), named);
      return { type: source.type, name: source.name, order: source.order, hasDays: source.hasDays };
    }),
    columns: columns.map(({ name, formula }) => ({ name, formula: formulaText(formula) })),
  };
}

/** The inputs of a model that was fitted on `rows`. Levels, counts and ranges come from those rows alone. */
export function learnInputs(
  {
    response,
    classes,
    y,
    features,
    derivation,
  }: ClassColumn & { response: string; features: Column[]; derivation: Derivation },
  rows: Int32Array,
  { csv, dialect, layout: { header, headerRows, rowNames }, columns }: TableForm,
): ModelInputs {
  const ofResponse = neededFor(derivation, [response]);
  return {
    response,
    classCounts: classCounts({ y, classes }, rows),
    features: features.map((column) => withHeldLevels(inputOf(column, rows))),
    form: { csv, dialect, layout: { header, headerRows, rowNames }, columns: columns.map(({ name }) => ({ name })) },
    derived: derivedInputs(
      neededFor(
        derivation,
        features.map(({ name }) => name),
      ),
      rows,
    ),
    // A row's place in a new file is no class of it.
    derivedResponse: ofResponse.columns.some(({ formula }) => partsOf(formula).some(({ op }) => op === 'row'))
      ? undefined
      : derivedInputs(ofResponse, rows),
  };
}

/** The features that are read from a file, and not derived. */
export function writtenFeatures({ features, derived }: Pick<ModelInputs, 'features' | 'derived'>): ColumnInput[] {
  return features.filter(({ name }) => !derived?.columns.some((column) => column.name === name));
}

/** The columns that a file to score must have. */
export function neededColumns(inputs: ModelInputs) {
  const all = [...writtenFeatures(inputs), ...(inputs.derived?.sources ?? [])];
  return [...new Map(all.map((input) => [input.name, input])).values()];
}
