import { learnInputs } from '../../../src/core/predict/inputs';
import { matchTable } from '../../../src/core/predict/match';

/** A table's features as a model of this plan would score them. */
export function matchedColumns(plan, table, insist = false) {
  return matchTable(learnInputs(plan, plan.rows, table), plan.classes, table, insist).features;
}
