import { variances } from '../../prepare/moments';
import { lifted } from '../../prepare/row-space';
import { isWide, withoutAliased, type Selection } from '../../prepare/selection';
import { termNames } from '../../prepare/terms';
import { Fault, type Fix } from '../../problem';
import type { Checkpoint } from '../../task-context';
import { counted } from '../../text/wording';
import { aliasedRemarks, collinearityNotes, fewRowsNotes, inRowSpace, spaceOf } from '../linear';
import { linearContributions } from '../linear-contributions';
import { linearJson, scoreLinear, type LinearParameters } from '../linear-parameters';
import type { Fitter, Start, Training } from '../model';
import type { ModelOptions } from '../registry';
import { logisticEffort, logisticMemory } from './cost';
import { fitOn, likelihoodOf, type LogisticFit } from './fit';
import { firstPassesOf, foldPasses } from './fold-passes';
import { isLarge, maximiseLarge } from './large-maximum';
import { classFunctions, evaluate, vectorsOf } from './likelihood';
import { maximise } from './maximum';
import { maximiseNear, startsFolds } from './near-maximum';
import { fitRidge, tuneRidge } from './ridge';
import { newtonRounds } from './rounds';
import { AUTO_PENALTY, PLAIN_FIT, separationByOneTerm, separationOf, unboundedRemark } from './separation';
import { summarise } from './summary';

type Options = ModelOptions['logistic'];

/** With this many rows of the rarer class for each term, a few unbounded terms leave the rest trustworthy. */
const ROWS_PER_TERM = 10;

function ridgeFit(
  training: Training,
  selection: Selection,
  penalty: Options['penalty'],
  checkpoint: Checkpoint,
): LogisticFit {
  const space = spaceOf(selection, training, checkpoint);
  const sample = space ? inRowSpace(training, space) : training;
  const data = likelihoodOf(sample, space ? sample.moments(checkpoint) : selection);
  const spread = space ? new Float64Array(space.axes.length).fill(1) : variances(selection.total);
  const lambda = penalty === 'auto' ? tuneRidge(data, spread, sample.innerFolds(), checkpoint) : penalty;
  const fit = fitRidge(data, { lambda, variances: spread }, checkpoint);
  const { outcomes } = data;
  const beta = space
    ? Float64Array.from(
        lifted(space, vectorsOf(fit.beta, outcomes.length), checkpoint).flatMap((vector) => [...vector]),
      )
    : fit.beta;
  const deviance = space && evaluate(data, fit.beta, false, checkpoint).deviance;
  return { ...fitOn(selection, lambda), outcomes, beta, deviance, iterations: fit.iterations, remarks: [] };
}

/** `plainFit` is the way back to the plain fit, where there are rows enough for one. */
function remedied(
  training: Training,
  selection: Selection,
  cause: string,
  checkpoint: Checkpoint,
  plainFit?: Fix,
): LogisticFit {
  const fit = ridgeFit(training, selection, 'auto', checkpoint);
  const flaw = plainFit ? 'the plain logistic estimates are unbounded' : 'logistic regression has no plain fit';
  const message = `${cause}, so ${flaw}. A tuned ridge penalty is used, which gives no p-values`;
  return { ...fit, remarks: [{ code: 'separation', severity: 'info', message, fixes: plainFit && [plainFit] }] };
}

function fitNear(
  training: Training,
  selection: Selection,
  { fit, others, sums }: Start<LogisticFit>,
  checkpoint: Checkpoint,
) {
  const whole = fit.selection.terms;
  const sameTerms = JSON.stringify(termNames(whole)) === JSON.stringify(termNames(selection.terms));
  if (!sameTerms || !startsFolds(fit, training)) return undefined;
  // The start's coefficients are measured from its own origins.
  const codings = selection.terms.codings.map((coding, feature) => {
    const theirs = whole.codings[feature];
    return coding.type === 'numeric' && theirs.type === 'numeric' ? { ...coding, origin: theirs.origin } : coding;
  });
  const shifted = { ...selection, terms: { ...selection.terms, codings } };
  const data = likelihoodOf(training, shifted);
  if (data.outcomes.length !== fit.outcomes.length) return undefined;
  const passes = sums?.length
    ? firstPassesOf(sums)
    : { heldOut: evaluate({ ...data, rows: others }, fit.beta, true, checkpoint) };
  const beta = maximiseNear(data, shifted, fit.maximum!.point, passes, checkpoint);
  return beta ? { ...fitOn(shifted, 0), outcomes: data.outcomes, beta, iterations: 0 } : undefined;
}

function fit(
  training: Training,
  { penalty }: Options,
  checkpoint: Checkpoint,
  start?: Start<LogisticFit>,
): LogisticFit {
  const varying = training.moments(checkpoint);
  if (penalty !== 'auto' && penalty > 0) return ridgeFit(training, varying, penalty, checkpoint);
  if (isWide(varying)) {
    const cause = `There are ${counted(varying.terms.list.length, 'term')} for ${counted(training.rows.length, 'training row')}`;
    if (penalty === 'auto') return remedied(training, varying, cause, checkpoint);
    const message = `${cause}, so logistic regression has no plain fit. Use fewer features, or set logistic.penalty to "auto".`;
    throw new Fault(message, { fixes: [AUTO_PENALTY] });
  }

  const { aliased, ...selection } = withoutAliased(varying, checkpoint);
  const data = likelihoodOf(training, selection);
  const keepsUnbounded =
    data.outcomes.length === 1 &&
    selection.byClass.every(({ count }) => count >= ROWS_PER_TERM * selection.terms.list.length);
  const evident = penalty === 'auto' && !keepsUnbounded && separationByOneTerm(data);
  if (evident) return remedied(training, varying, evident, checkpoint, PLAIN_FIT);

  const remarks = aliasedRemarks(aliased);
  const near = start && fitNear(training, selection, start, checkpoint);
  if (near) return { ...near, remarks };

  const method = isLarge(selection.terms.list.length, training.classes.length) ? maximiseLarge : maximise;
  const maximum = method(data, selection, penalty === 'auto', checkpoint);
  if (maximum.unbounded.length) {
    const separation = separationOf(maximum, data);
    if (penalty === 'auto' && (separation.complete || !keepsUnbounded)) {
      return remedied(training, varying, separation.cause, checkpoint, PLAIN_FIT);
    }
    remarks.push(unboundedRemark(separation));
  }
  const { point, iterations } = maximum;
  return { ...fitOn(selection, 0), outcomes: data.outcomes, beta: point.beta, iterations, maximum, remarks };
}

export const logistic: Fitter<Options, LogisticFit, LinearParameters> = {
  fit,
  rounds: newtonRounds,
  foldPasses,
  parameters: ({ selection, beta, outcomes }) => ({
    terms: selection.terms.list,
    functions: classFunctions(beta, outcomes),
  }),
  score: scoreLinear,
  contributions: linearContributions,
  centredTerms: ({ terms }) => terms,
  json: linearJson,
  describe(fitted, training, { penalty }, checkpoint) {
    const { summary, warnings } = summarise(fitted, training, penalty === 0, checkpoint);
    if (fitted.tuned.penalty > 0) return { summary, variant: `ridge, λ = ${fitted.tuned.penalty}`, notes: [] };
    const few = fewRowsNotes('Logistic regression', training, fitted.selection, 5);
    return { summary, notes: [...warnings, ...collinearityNotes(fitted.selection, checkpoint), ...few] };
  },
  settled: (options, tuned) => (tuned.penalty > 0 ? tuned : options),
  usesMoments: true,
  memory: logisticMemory,
  effort: logisticEffort,
};
