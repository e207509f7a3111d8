// What acting on a model's predictions yields: the hits within a budget, or the cost of its errors.
import { sum } from '../math/vector';
import { topShareOf } from '../metrics/threshold-rule';
import { isNearShare, type Hits } from '../metrics/top-rows';
import { brief, exactPercent, percent } from '../text/format';
import { counted, countText } from '../text/wording';
import { className } from './glossary';
import type { FittedReport, Report } from './report';

/** The rows that a `topShare` rule's thresholds pick, and `byRank`, the very share that it asks for. */
export interface TopReport extends Hits {
  byRank: Hits & { tied: number };
}

/** The total cost of the errors on the scored rows: the model's, with no row called positive, and with every row. */
export interface CostReport {
  model: number;
  nothing: number;
  everyone: number;
}

type Classes = Pick<Report['data'], 'classes' | 'response'>;

/** An expected count: "187", or "2.4" where rounding would matter. */
export const roughly = (rows: number) => (rows < 10 ? brief(rows, 2) : countText(Math.round(rows)));

/** "520 of the 1,869 Yes, where chance gives 187" */
export function hitsText(data: Classes, label: string, { found, chance }: Hits, positives: number): string {
  const name = className(data, label);
  const sought = Number.isNaN(Number(label)) ? name : `with ${name}`;
  return `${countText(found)} of the ${countText(positives)} ${sought}, where chance gives ${roughly(chance)}`;
}

export const costText = (cost: number) => (cost < 1000 ? brief(cost, 5) : countText(Math.round(cost)));

function topSentences({ data, validation }: Report, { confusion }: FittedReport, top: TopReport, share: number) {
  const { rows, byRank } = top;
  const positives = sum(confusion[data.classes.indexOf(data.positive!)]);
  const reached = percent(rows / validation.rowsScored, 1).replace('.0%', '%');
  const hits = hitsText(data, data.positive!, top, positives);
  if (rows > 0 && isNearShare(rows, byRank.rows)) return `The top ${reached} (${counted(rows, 'row')}) hold ${hits}.`;
  // Each fold has scores of its own, so a tie among the pooled rows is about one fold's part of it.
  const isTied = 2 * byRank.tied * validation.folds >= Math.abs(rows - byRank.rows);
  const cause = isTied ? 'Rows tie, so the threshold' : 'The threshold was set beforehand, and';
  const exact = hitsText(data, data.positive!, { ...byRank, found: Math.round(byRank.found) }, positives);
  const asked = `The top ${exactPercent(share)} (${counted(byRank.rows, 'row')}) hold ${byRank.tied ? 'about ' : ''}${exact}.`;
  const picks = rows === 0 ? 'none' : `${reached} (${counted(rows, 'row')}), which hold ${countText(top.found)}`;
  return `${asked} ${cause} picks ${picks}.`;
}

/** What a `topShare` rule catches. Undefined under any other threshold, and when there is nothing to catch. */
export function topVerdict(report: Report, model: FittedReport): string | undefined {
  const share = topShareOf(report.thresholdRule);
  return share && model.top && model.metrics.sensitivity !== null
    ? topSentences(report, model, model.top, share)
    : undefined;
}

/** A cost rule's total beside the two policies that need no model. Undefined under any other threshold. */
export function costVerdict({ thresholdRule }: Report, { cost }: FittedReport): string | undefined {
  if (!thresholdRule || !cost) return undefined;
  const { model, nothing, everyone } = cost;
  const totals = `Its errors cost ${costText(model)}, against ${costText(nothing)} for doing nothing and ${costText(everyone)} for acting on everyone.`;
  if (model < Math.min(nothing, everyone)) return totals;
  if (model >= Math.max(nothing, everyone)) return `${totals} The model beats neither.`;
  return `${totals} The model does not beat ${nothing < everyone ? 'doing nothing' : 'acting on everyone'}.`;
}
