// How well the question is answered. Each figure is a count of the scored rows, set against what no model would give.
import { range, sum } from '../../math/vector';
import { tallyOf } from '../../metrics/confusion';
import type { FrontPage, Score } from '../../report/front-page';
import { negativeClass, quotedClass } from '../../report/glossary';
import { costText, costVerdict } from '../../report/payoff';
import type { FittedReport, Report } from '../../report/report';
import { inHundred } from '../../text/format';
import { counted, countText } from '../../text/wording';
import { budgetText, guessOf, headlineOf, isCutMoved } from './headline';

function testText({ validation, data }: Report): string {
  const { method, rowsScored, folds, label } = validation;
  const rows = counted(rowsScored, 'row');
  if (method === 'training')
    return `The figures below are of those ${rows}, so they flatter it, and new rows may do much worse.`;
  if (folds > 1 || rowsScored === data.rowsUsed)
    return `Each of the ${rows} was predicted by a model built without that row.`;
  const which = method === 'holdout' ? 'picked at random' : label.replace(/^tested on /, '');
  return `It was tested on ${rows} that it had not seen (${which}).`;
}

function priceText({ thresholdRule: rule }: Report): string {
  if (!rule || !('costs' in rule)) return '';
  return `A miss is taken to cost ${costText(rule.costs.falseNegative)}, and a false alarm ${costText(rule.costs.falsePositive)}.`;
}

function rankingText({ data }: Report, { metrics: { roc_auc: auc } }: FittedReport): string {
  if (auc === null || data.positive === null) return '';
  const yes = quotedClass(data, data.positive);
  const no = quotedClass(data, negativeClass(data));
  const often = auc > 0.99 ? `${auc < 1 ? 'nearly ' : ''}every time` : `about ${inHundred(auc)} times in 100`;
  return `Shown one ${yes} row and one ${no} row, it tells which is which ${often}, where a coin would get half.`;
}

function twoClassScores({ data }: Report, { confusion }: FittedReport, k: number): Score[] {
  const { tp, fp, fn, tn } = tallyOf(confusion, k);
  const yes = quotedClass(data, data.classes[k]);
  const found = {
    title: `Finds the ${yes} rows`,
    share: tp / (tp + fn),
    class: k,
    detail: `${countText(tp)} of ${countText(tp + fn)} found, ${countText(fn)} missed`,
  };
  const right = {
    title: `Right when it says ${yes}`,
    share: tp / (tp + fp),
    class: k,
    detail: `${countText(tp)} of ${countText(tp + fp)}, with ${counted(fp, 'false alarm')}`,
    without: { label: 'Picking at random', share: (tp + fn) / (tp + fp + fn + tn) },
  };
  return [found, right].filter(({ share }) => !Number.isNaN(share));
}

/** The classes that it finds most and least of. */
function manyClassScores({ data }: Report, { confusion }: FittedReport): Score[] {
  const scores = range(confusion.length)
    .filter((k) => sum(confusion[k]) > 0)
    .map((k) => ({ class: k, share: confusion[k][k] / sum(confusion[k]) }))
    .sort((a, b) => b.share - a.share);
  const isEven = scores[0].share === scores.at(-1)!.share;
  return [...new Set([scores[0], scores.at(-1)!])].map((score, i) => ({
    ...score,
    title: `${isEven ? 'Finds' : i ? 'Hardest to find:' : 'Easiest to find:'} ${quotedClass(data, data.classes[score.class])}`,
    detail: `${countText(confusion[score.class][score.class])} of ${countText(sum(confusion[score.class]))} found`,
  }));
}

export function answerOf(report: Report, model: FittedReport, hasSkill: boolean): FrontPage['answer'] {
  const { classes, positive } = report.data;
  const guess = guessOf(report, model);
  const overall = {
    title: 'Right overall',
    share: model.metrics.accuracy!,
    detail: `${countText(sum(model.confusion.map((row, k) => row[k])))} of ${counted(report.validation.rowsScored, 'row')}`,
    without: { label: `Always ${guess.name}`, share: guess.share },
  };
  const others =
    positive === null ? manyClassScores(report, model) : twoClassScores(report, model, classes.indexOf(positive));
  const isSilent = positive !== null && model.confusion.every((row) => row[classes.indexOf(positive)] === 0);
  const verdict = headlineOf(report, model, hasSkill);
  const payoff = budgetText(report, model) ?? costVerdict(report, model);
  const sentences = [
    testText(report),
    payoff && !verdict.headline.includes(payoff) && payoff,
    priceText(report),
    rankingText(report, model),
    hasSkill &&
      isCutMoved(report, model) &&
      overall.share < guess.share &&
      'Its cut-off was moved, so being right overall is not its aim.',
    model.top &&
      model.top.rows !== model.top.byRank.rows &&
      `The figures below use a cut-off that was fixed beforehand, and picks ${counted(model.top.rows, 'row')}.`,
    isSilent && `It never answers ${quotedClass(report.data, positive)}.`,
  ];
  return {
    ...verdict,
    text: sentences.filter(Boolean).join(' '),
    scores: [overall, ...others],
  };
}
