import { twoSidedNormal } from '../../math/distributions';
import { AUC_ROUNDING } from '../../metrics/auc';
import { aucVariance } from '../../metrics/auc-interval';
import { holm } from '../../metrics/paired-tests';
import { titleOf, type ModelId } from '../../models/identity';
import { fixed } from '../../text/format';
import { listed } from '../../text/wording';
import { simplicityOf, TEST_LEVEL, type Choice } from '../choice';
import type { Comparison, FittedReport, ModelReport } from '../report';
import { notRunModels } from '../verdict';

/** The most AUC that is given up for a simpler model. */
const MARGIN = 0.01;

const auc = ({ metrics }: FittedReport) => metrics.roc_auc ?? 0;
const title = ({ name }: FittedReport) => titleOf(name);

/**
 * The AUC's interval must lie above 0.5. The best of several models is flattered, so it must also pass a one-sided
 * test against random scores with Bonferroni's correction.
 */
export function beatsChance(model: FittedReport, tried: number): boolean {
  const { curves, intervals } = model;
  const counts = curves.length === 1 ? [curves[0].positives, curves[0].negatives] : curves.map((one) => one.positives);
  const p = twoSidedNormal((auc(model) - 0.5) / Math.sqrt(aucVariance(0.5, counts))) / 2;
  return (intervals.roc_auc?.[0] ?? 0) > 0.5 && p < TEST_LEVEL / tried;
}

/** The fitted models, from the simplest and then from the best, against the one with the best AUC. */
interface Standings {
  models: FittedReport[];
  leader: FittedReport;
  /** The models that the leader does not clearly beat. */
  rivals: FittedReport[];
  tests: Choice['tests'];
  /** True when the paired test is of accuracy, and so says nothing of AUC. */
  byAccuracy: boolean;
}

/**
 * Only the leader's pairs bear on the choice, so only they are counted in the adjustment. The tests are two-sided, which
 * pays for the leader's being picked after the fact: the truly best model is called beaten under 5% of the time.
 */
function testsOf(leader: ModelId, comparisons: Comparison[]): Choice['tests'] {
  const own = comparisons.filter(({ a, b }) => a === leader || b === leader);
  const adjusted = holm(own.map(({ p }) => p));
  return own
    .map(({ a, b, difference, p }, i) => ({
      ...(a === leader ? { model: b, difference } : { model: a, difference: 0 - difference }),
      p,
      pAdjusted: adjusted[i],
    }))
    .sort((a, b) => a.difference - b.difference);
}

function standingsOf(reports: ModelReport[], comparisons: Comparison[]): Standings {
  const models = reports
    .filter((model) => model.status === 'ok')
    .sort(
      (a, b) => simplicityOf(a) - simplicityOf(b) || (Math.abs(auc(b) - auc(a)) < AUC_ROUNDING ? 0 : auc(b) - auc(a)),
    );
  const best = Math.max(...models.map(auc));
  const leader = models.find((model) => best - auc(model) < AUC_ROUNDING)!;
  const tests = testsOf(leader.name, comparisons);
  const beaten = tests.filter(({ difference, pAdjusted }) => difference > 0 && pAdjusted < TEST_LEVEL);
  const rivals = models.filter((model) => model !== leader && !beaten.some((test) => test.model === model.name));
  return { models, leader, rivals, tests, byAccuracy: comparisons[0].method === 'mcnemar' };
}

function whyNone({ models, leader }: Standings, inSample: boolean): string | undefined {
  if (inSample) return 'Training error flatters the flexible ones. Set validation.method to "cv".';
  if (leader.metrics.roc_auc === null) return `There is no AUC to compare. ${leader.undefinedMetrics.roc_auc}`;
  if (beatsChance(leader, models.length)) return undefined;
  return `The best AUC (${title(leader)}, ${fixed(auc(leader))}) is not clearly above what chance gives the best of ${models.length} models.`;
}

function whyChosen(model: FittedReport, { models, leader, rivals, byAccuracy }: Standings): string {
  const best = fixed(auc(leader));
  if (model !== leader) {
    const gap = `its AUC (${fixed(auc(model))}) is within ${MARGIN} of the best (${title(leader)}, ${best})`;
    return `It is simpler than ${title(leader)} and not clearly ${byAccuracy ? 'less accurate' : 'worse'}: ${gap}.`;
  }

  const others = models.filter((other) => other !== leader);
  const tied = others.some((other) => auc(leader) - auc(other) < AUC_ROUNDING);
  const lead = `It ${tied ? 'shares' : 'has'} the best AUC (${best})`;
  const ahead = byAccuracy ? 'more accurate than' : 'ahead of';
  const named = (some: FittedReport[]) =>
    some.length > 2 && some.length === others.length ? 'the others' : listed(some.map(title), 2);
  if (rivals.length === 0) return `${lead} and is clearly ${ahead} ${named(others)}.`;

  const simpler = rivals.filter((rival) => simplicityOf(rival) < simplicityOf(leader));
  if (simpler.length === 0) {
    const isSimplest = rivals.every((rival) => simplicityOf(rival) > simplicityOf(leader));
    const but = isSimplest ? 'it is simpler' : rivals.length === 1 ? 'that is no simpler' : 'none of them is simpler';
    return `${lead}. It is not clearly ${ahead} ${named(rivals)}, but ${but}.`;
  }
  const nearest = simpler.reduce((a, b) => (auc(b) > auc(a) ? b : a));
  // A test can be sure of a small, steady gap and unsure of a larger one, which reads as a slip unless it is said.
  const isPassedOver = others.some((other) => !rivals.includes(other) && auc(other) > auc(nearest));
  const uneven = isPassedOver ? ', whose results are uneven' : '';
  return `${lead}. It is not clearly ${ahead} the simpler ${title(nearest)} (${fixed(auc(nearest))})${uneven}, but a gap of over ${MARGIN} is too much to give up.`;
}

function laterCaveat({ laterRows }: FittedReport): string {
  if (!laterRows?.worse) return '';
  return ` But on the last rows its AUC is only ${fixed(laterRows.roc_auc, 2)}: to predict the future, compare on those.`;
}

function notRunCaveat(models: ModelReport[]): string {
  const names = notRunModels({ models }).map(({ name }) => titleOf(name));
  if (names.length === 0) return '';
  return ` ${listed(names)} ${names.length === 1 ? 'was' : 'were'} not run, and might do better.`;
}

export function choiceOf(reports: ModelReport[], comparisons: Comparison[], inSample: boolean): Choice | undefined {
  if (comparisons.length === 0) return undefined;
  const standings = standingsOf(reports, comparisons);
  const { leader, rivals, models, tests } = standings;
  const objection = whyNone(standings, inSample);
  if (objection) {
    const message = `No model is suggested. ${objection}${inSample ? '' : notRunCaveat(reports)}`;
    return { model: null, leader: leader.name, tooCloseToCall: true, tests, message };
  }
  const isClose = (model: FittedReport) => rivals.includes(model) && auc(leader) - auc(model) < MARGIN + AUC_ROUNDING;
  const model = models.find((one) => one === leader || isClose(one))!;
  const message = `Use ${title(model)}. ${whyChosen(model, standings)}${laterCaveat(model)}${notRunCaveat(reports)}`;
  return { model: model.name, leader: leader.name, tooCloseToCall: rivals.length > 0, tests, message };
}
