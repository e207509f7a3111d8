import { filledCells, median } from '../math/quantiles';
import { argMax, range, spaced, sum } from '../math/vector';
import { predict } from '../predict/fitted-model';
import { inputOf } from '../predict/inputs';
import { valuesOf } from '../prepare/coding';
import { classCounts } from '../prepare/row-sets';
import type { Analysis } from '../report/build/analysis';
import type { Question } from '../report/questions';
import { suitsType, type CellChange, type ColumnField, type StartingRow, type WhatIf } from '../report/what-if';
import { dependentsOf, withDependents } from '../resample/dependents';
import { withCells } from '../resample/local-effects';
import { relevantFirst } from '../resample/relevant-first';
import type { Resampling } from '../resample/resampling';
import type { ThresholdedFit } from '../resample/thresholded-fit';
import { cellValue, codeCounts, isMissing, type CellValue, type Column } from '../table/column';
import type { Checkpoint } from '../task-context';
import { explainedModel } from './final-fit';
import { extent } from './number-scale';
import { scoreSteps } from './row-reasons';

const TYPICAL = { rows: 3000, columns: 50, share: 0.05 };

/** How far each row is from the usual, from 0 to 1: Gower's distance to the median, or the share of other levels. */
function oddness(column: Column, rows: Int32Array): number[] {
  if (column.type === 'categorical') {
    const counts = codeCounts(column, rows);
    return Array.from(rows, (row) => (isMissing(column, row) ? 1 : 1 - counts[column.codes[row] + 1] / rows.length));
  }
  const middle = median(column.values, rows);
  const { min, max } = extent(filledCells(column.values, rows));
  return Array.from(rows, (row) =>
    isMissing(column, row) ? 1 : Math.min(1, (2 * Math.abs(column.values[row] - middle)) / (max - min)),
  );
}

/** The scored rows or, with more than two classes, those of the commonest: the middle of them all may be a rare class's. */
function candidateRows({ dataset, scored }: Resampling): Int32Array {
  if (dataset.classes.length === 2) return scored;
  const commonest = argMax(classCounts(dataset, scored));
  return scored.filter((row) => dataset.y[row] === commonest);
}

/** The candidates nearest to their middle. The medians and commonest levels together may be no possible row. */
function centralRows(resampling: Resampling): number[] {
  const rows = spaced(candidateRows(resampling), TYPICAL.rows);
  const distances = new Float64Array(rows.length);
  for (const j of relevantFirst(resampling).slice(0, TYPICAL.columns))
    oddness(resampling.dataset.features[j], rows).forEach((distance, i) => (distances[i] += distance));
  const nearestFirst = range(rows.length).sort((a, b) => distances[a] - distances[b]);
  return nearestFirst.slice(0, Math.ceil(TYPICAL.share * rows.length)).map((i) => rows[i]);
}

/** The central row whose probabilities are nearest to the classes' shares. Little would move one that the model is sure of. */
function typicalRow(resampling: Resampling, { heldOut }: ThresholdedFit): number {
  const { dataset, trained, cache } = resampling;
  const rows = cache.of(centralRows, () => centralRows(resampling));
  const shares = classCounts(dataset, trained).map((count) => count / trained.length);
  return rows[argMax(rows.map((row) => -sum(heldOut.probabilities(row).map((p, k) => (p - shares[k]) ** 2))))];
}

/** The scored row on this line of its file, or else the typical one. */
function rowAt({ plan, resampling }: Analysis, thresholded: ThresholdedFit, line: number | undefined): number {
  const asked = line === undefined ? undefined : resampling.scored.find((row) => plan.lines[row] === line);
  return asked ?? typicalRow(resampling, thresholded);
}

function blankField(column: Column, trained: Int32Array): ColumnField {
  const input = inputOf(column, trained);
  const common = { name: column.name, value: null, hasMissing: input.missing > 0 };
  if (input.type === 'categorical')
    return { ...common, type: input.type, levels: input.levels.filter((_, level) => input.counts[level] > 0) };
  const [low, high] = input.range;
  const { min, max } = extent(filledCells(valuesOf(column), spaced(trained, TYPICAL.rows)));
  return {
    ...common,
    type: input.type,
    range: input.range,
    whole: input.whole,
    bulk: [Math.max(low, min), Math.min(high, max)],
  };
}

export function startingRow(
  analysis: Analysis,
  thresholded: ThresholdedFit,
  { line }: Question<'startingRow'>,
  checkpoint: Checkpoint,
): StartingRow {
  const { plan, resampling } = analysis;
  const row = rowAt(analysis, thresholded, line);
  const columns = relevantFirst(resampling).map((j) => plan.features[j]);
  const blanks = resampling.cache.of(blankField, () =>
    columns.map((column, j) => {
      checkpoint(j / columns.length);
      return blankField(column, resampling.trained);
    }),
  );
  const { formulas } = dependentsOf(plan);
  return {
    line: plan.lines[row],
    typical: plan.lines[row] !== line,
    truth: plan.y[row],
    heldOut: thresholded.heldOut.probabilities(row),
    fields: blanks.map((field, j) => ({
      ...field,
      value: cellValue(columns[j], row),
      formula: formulas.get(field.name),
    })),
  };
}

function columnHolding(column: Column, values: CellValue[]): Column {
  if (column.type === 'numeric')
    return withCells(
      column,
      values.map((value) => Number(value ?? NaN)),
    );
  const levels = [...new Set(values.filter((value) => typeof value === 'string'))];
  return withCells(
    { ...column, levels },
    values.map((value) => (value === null ? -1 : levels.indexOf(String(value)))),
  );
}

export async function whatIf(
  analysis: Analysis,
  thresholded: ThresholdedFit,
  { line, changes }: Question<'whatIf'>,
  checkpoint: Checkpoint,
): Promise<WhatIf> {
  const model = await explainedModel(analysis, thresholded.resampled, checkpoint);
  const row = rowAt(analysis, thresholded, line);
  const given = new Map(changes);
  const asked = analysis.resampling.dataset.features.map((column) => {
    const [own, other] = [cellValue(column, row), given.get(column.name)];
    return columnHolding(column, [own, other !== undefined && suitsType(column.type, other) ? other : own]);
  });
  const dependents = dependentsOf(analysis.plan);
  const features = withDependents(dependents, asked, Int32Array.of(row, row));
  const derived = features
    .filter(({ name }) => dependents.formulas.has(name))
    .map((column): CellChange => [column.name, cellValue(column, 1)]);
  const both = [...predict(model, { features, rows: Int32Array.of(0, 1) }, checkpoint).probabilities];
  const steps = scoreSteps(model, features, 1, checkpoint);
  return { start: both.slice(0, both.length / 2), changed: both.slice(both.length / 2), derived, steps };
}
