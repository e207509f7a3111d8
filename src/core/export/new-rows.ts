// Scores the rows of another table: the columns to add to it, and a summary.
import { sum } from '../math/vector';
import { aucOf } from '../metrics/auc';
import { confusionOn, countMetrics } from '../metrics/confusion';
import { pooledResults, scoreResults } from '../metrics/score-metrics';
import type { Scores } from '../metrics/scores';
import { predict, predictedClass, unseenIn, type FittedModel } from '../predict/fitted-model';
import type { ModelInputs } from '../predict/inputs';
import type { MatchedTable } from '../predict/match';
import { isFarOutside, rangeText } from '../predict/match-numbers';
import { shiftsOf } from '../predict/shifts';
import { variableColumns } from '../prepare/expansion';
import { Fault } from '../problem';
import { reasonsRefusal } from '../reasons/explainer';
import { strongestReasons } from '../reasons/reasons';
import type { Performance, Scoring } from '../report/scoring';
import type { CategoricalColumn, Column } from '../table/column';
import { allRows } from '../table/profile';
import type { Checkpoint } from '../task-context';
import { shortened } from '../text/wording';
import {
  addedNames,
  cellRemarks,
  probabilityNames,
  reasonCells,
  reasonNames,
  remarkOn,
  vocabularyOf,
  type Addition,
} from './scored-rows';
import { rankedClass, topList, type Top } from './top-list';

/** What a scored file holds. By default, every row. */
export interface ListChoice {
  top?: Top;
  /** How many to give for each written row. */
  reasons?: number;
}

/** Of the rows whose class is one of the model's, if there are any. */
function performanceOf(
  { classes, positive }: FittedModel,
  { codes: y }: CategoricalColumn,
  scores: Scores,
  predicted: Int32Array,
  checkpoint: Checkpoint,
): Performance | undefined {
  const rows = y.map((_, row) => row).filter((row) => y[row] >= 0 && y[row] < classes.length);
  if (rows.length === 0) return undefined;
  const truth = { classes, positive, y, rows };
  const oneFold = { scores, folds: { count: 1, of: new Int32Array(y.length) } };
  const confusion = confusionOn(truth, rows, (row) => predicted[row]);
  const counts = countMetrics(confusion, classes, positive).metrics;
  const auc = aucOf(truth, oneFold.folds, scores.ranks, checkpoint);
  const { metrics } = scoreResults(pooledResults(truth, oneFold, undefined, checkpoint), auc);
  return { rows: rows.length, confusion, metrics: { ...counts, ...metrics } };
}

function farRemarks(inputs: ModelInputs, features: Column[]): (row: number) => string[] {
  const numbers = inputs.features.flatMap((input, j) => {
    const column = features[j];
    return input.type === 'numeric' && column.type === 'numeric' ? { input, values: column.values } : [];
  });
  return (row) => {
    const far = numbers.filter(({ input, values }) => isFarOutside(input, values[row]));
    const phrases = far.map(({ input }) => `${shortened(input.name)} (${rangeText(input.range)})`);
    return remarkOn('Far outside the training range', phrases);
  };
}

/**
 * Reasons are worked out as the addition's cells are written, under `writing`. `summary` counts the rows with a note, so
 * it is whole only after that.
 */
export function newRows(
  model: FittedModel,
  inputs: ModelInputs,
  { table, features, response }: MatchedTable,
  { top, reasons = 0 }: ListChoice,
  checkpoint: Checkpoint,
  writing: Checkpoint,
): { addition: Addition; summary(): Scoring } {
  const { classes, positive, threshold } = model;
  const refusal = reasons > 0 && reasonsRefusal(model);
  if (refusal) throw new Fault(refusal);
  const rows = allRows(table);
  const scores = predict(model, { features, rows }, checkpoint);
  const predicted = rows.map((row) => predictedClass(model, scores, row));
  const towards = top && rankedClass(model, top);
  const ranked = top && topList(classes, scores, towards!, top, response?.codes);
  const written = { features, rows: ranked?.order ?? rows };
  const reasonsAt = reasons > 0 ? strongestReasons(model, written, reasons, writing, towards) : () => [];
  const variables = variableColumns(model.expansion, features);
  const unseenAt = unseenIn(model, variables);
  const farAt = farRemarks(inputs, features);

  let flagged = 0;
  const cells = (row: number, place: number) => {
    const unseen = unseenAt(row).map((j) => variables[j]);
    const note = [...cellRemarks(model.name, variables, row, unseen), ...farAt(row)];
    if (response && response.codes[row] >= classes.length) {
      note.push(`Unseen class, left out of the metrics: ${shortened(response.levels[response.codes[row]])}.`);
    }
    if (note.length > 0) flagged++;
    const probabilities = scores.probabilities.subarray(row * classes.length, (row + 1) * classes.length);
    // Beside a rank, the class at a threshold would tell the reader to skip rows that the list has chosen.
    return [
      ranked ? place + 1 : classes[predicted[row]],
      ...probabilities,
      ...reasonCells(reasonsAt(place), reasons),
      note.join(' '),
    ];
  };

  const counts = classes.map(() => 0);
  for (const k of predicted) counts[k]++;
  const trained = sum(inputs.classCounts);
  const scoring = {
    model: model.name,
    rows: table.rows,
    response: inputs.response,
    classes,
    positive: positive === null ? null : classes[positive],
    threshold,
    top: ranked?.list,
    shares: classes.map((label, k) => ({
      class: label,
      predicted: counts[k] / table.rows,
      training: inputs.classCounts[k] / trained,
    })),
    shifts: shiftsOf(inputs, features, rows),
    performance: response && performanceOf(model, response, scores, predicted, checkpoint),
  };
  const vocabulary = vocabularyOf(classes, [...new Set([...features, ...variables]), ...(response ? [response] : [])]);
  const names = addedNames(table, [
    ranked ? 'rank' : 'predicted',
    ...probabilityNames(classes),
    ...reasonNames(reasons),
    'note',
  ]);
  return {
    addition: { names, cells, order: ranked?.order, vocabulary },
    summary: () => ({ ...scoring, flagged }),
  };
}
