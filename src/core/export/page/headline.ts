// The answer in a sentence or two. It is a yes only where the scored rows show a gain that chance does not explain.
import { argMax, sum } from '../../math/vector';
import { tallyOf } from '../../metrics/confusion';
import { wilson } from '../../metrics/intervals';
import { topShareOf } from '../../metrics/threshold-rule';
import type { FrontPage } from '../../report/front-page';
import { quotedClass } from '../../report/glossary';
import { costVerdict, roughly } from '../../report/payoff';
import type { FittedReport, Report } from '../../report/report';
import { exactPercent, inHundred } from '../../text/format';
import { counted, countText } from '../../text/wording';

type Headline = Pick<FrontPage['answer'], 'grade' | 'headline'>;

const good = (headline: string): Headline => ({ grade: 'good', headline });
const mixed = (headline: string): Headline => ({ grade: 'mixed', headline });
const poor = (headline: string): Headline => ({ grade: 'poor', headline });

/** A plain yes leaves at most this share of the errors that no model would make. */
const STRONG = 1 / 4;
/** Any yes spares at least this share of them. A smaller gain could be luck, and is not worth a model. */
const LEAST_SAVING = 0.05;
const yesText = (errors: number, withoutModel: number) =>
  errors <= STRONG * withoutModel ? 'Yes.' : 'Yes, up to a point.';

/** Always saying the scored rows' commonest class, which no other fixed answer beats. */
export function guessOf({ data, baseline }: Report, { confusion }: FittedReport) {
  const sizes = confusion.map(sum);
  const usual = data.classes.indexOf(baseline.class);
  const k = sizes[usual] === Math.max(...sizes) ? usual : argMax(sizes);
  return { name: quotedClass(data, data.classes[k]), share: sizes[k] / sum(sizes) };
}

export const isCutMoved = ({ thresholdRule }: Report, { threshold }: FittedReport) =>
  thresholdRule !== undefined || (threshold ?? 0.5) !== 0.5;

function byAccuracy(report: Report, model: FittedReport): Headline {
  const accuracy = model.metrics.accuracy!;
  const guess = guessOf(report, model);
  const always = `always answering ${guess.name}`;
  if (model.intervals.accuracy![0] <= guess.share || accuracy - guess.share < LEAST_SAVING * (1 - guess.share)) {
    const often = ['right less often', 'right no more often', 'not right clearly more often'][
      1 + Math.sign(accuracy - guess.share)
    ];
    return mixed(`In part. It tells likelier rows from less likely ones, but is ${often} than ${always}.`);
  }
  const digits = inHundred(accuracy) === inHundred(guess.share) ? 1 : 0;
  const counts = `It is right for ${inHundred(accuracy, digits)} rows in 100, against ${inHundred(guess.share, digits)} by ${always}.`;
  return good(`${yesText(1 - accuracy, 1 - guess.share)} ${counts}`);
}

/** Where the class is rare or the threshold was moved, accuracy is beside the point. */
function byPicks(report: Report, model: FittedReport): Headline | undefined {
  const { data, notes, validation } = report;
  if (data.positive === null || !(isCutMoved(report, model) || notes.some(({ code }) => code === 'rare-positive')))
    return undefined;
  const { tp, fp, fn } = tallyOf(model.confusion, data.classes.indexOf(data.positive));
  const chance = (tp + fn) / validation.rowsScored;
  const picked = tp + fp;
  if (tp === 0 || wilson(tp, picked)[0] <= chance) return undefined;
  const counts =
    `It finds ${inHundred(tp / (tp + fn))} in 100 of the ${quotedClass(data, data.positive)} rows. ` +
    (picked < 100
      ? `Of the ${counted(picked, 'row')} that it picks, ${tp} ${tp === 1 ? 'is' : 'are'} right, against ${roughly(chance * picked)} at random.`
      : `Of every 100 rows that it picks, ${inHundred(tp / picked)} are right, against ${inHundred(chance)} at random.`);
  return tp < fn ? mixed(`In part. ${counts}`) : good(`${yesText(fp + fn, tp + fn)} ${counts}`);
}

/** What the very share that a `topShare` rule asks for holds. */
export function budgetText({ data, thresholdRule }: Report, { top, confusion }: FittedReport): string | undefined {
  const share = topShareOf(thresholdRule);
  const positives = top ? sum(confusion[data.classes.indexOf(data.positive!)]) : 0;
  if (!share || !top || positives === 0) return undefined;
  const { rows, found, chance, tied } = top.byRank;
  return (
    `The ${exactPercent(share)} that it ranks highest (${counted(rows, 'row')}) hold ${tied ? 'about ' : ''}` +
    `${countText(Math.round(found))} of the ${countText(positives)} ${quotedClass(data, data.positive!)} rows, ` +
    `against ${roughly(chance)} if picked at random.`
  );
}

/** Under a budget or a cost rule, the answer is what acting on the model yields. */
function byPayoff(report: Report, model: FittedReport): Headline | undefined {
  const { top, cost } = model;
  const hits = budgetText(report, model);
  if (top && hits) {
    const { rows, found, chance } = top.byRank;
    const isClear = rows > 0 && wilson(found, rows)[0] > chance / rows;
    return isClear ? good(`${yesText(rows - found, rows - chance)} ${hits}`) : mixed(`Not clearly. ${hits}`);
  }
  if (!cost) return undefined;
  const cheapest = Math.min(cost.nothing, cost.everyone);
  const totals = costVerdict(report, model)!;
  return cost.model < (1 - LEAST_SAVING) * cheapest
    ? good(`${yesText(cost.model, cheapest)} ${totals}`)
    : mixed(`It beats chance, but saves little or nothing. ${totals}`);
}

export function headlineOf(report: Report, model: FittedReport, hasSkill: boolean): Headline {
  if (report.validation.method === 'training')
    return poor('We cannot tell yet. The model was checked only on the rows that it learnt from.');
  if (model.metrics.roc_auc === null)
    return poor('We cannot tell. The rows that were tested are too few or too alike.');
  if (!hasSkill) return poor('Not with this model. It does not do clearly better than guessing.');
  if (report.notes.some(({ code }) => code === 'leak'))
    return mixed('Perhaps. The model beats chance, but a column may give the answer away.');
  if (model.laterRows?.worse)
    return mixed('In part. It beats chance on rows picked at random, but does clearly worse on later rows.');
  return byPayoff(report, model) ?? byPicks(report, model) ?? byAccuracy(report, model);
}
