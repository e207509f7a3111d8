import { cholesky, forward, type Cholesky } from '../../math/cholesky';
import { twoSidedNormal } from '../../math/distributions';
import { quantiles } from '../../math/quantiles';
import { dot, sum } from '../../math/vector';
import { Z_95 } from '../../metrics/intervals';
import { linearValues } from '../../prepare/design';
import { variances } from '../../prepare/moments';
import { origins, termNames } from '../../prepare/terms';
import type { Note } from '../../problem';
import type { Checkpoint } from '../../task-context';
import { listed } from '../../text/wording';
import type { Coefficient } from '../diagnostics';
import type { Training } from '../model';
import type { LogisticSummary } from './definition';
import type { LogisticFit } from './fit';
import { evaluate, expOfMinus, vectorsOf, type Likelihood } from './likelihood';
import { GLM_ITERATIONS, type Maximum } from './maximum';

const finite = (value: number) => (Number.isFinite(value) ? value : null);

function wald(estimate: number, stdError: number | null): Omit<Coefficient, 'term'> {
  const oddsRatio = finite(Math.exp(estimate));
  if (stdError === null) return { estimate, stdError, z: null, p: null, oddsRatio, oddsInterval: null };
  const z = estimate / stdError;
  const high = finite(Math.exp(estimate + Z_95 * stdError));
  const oddsInterval: Coefficient['oddsInterval'] = high === null ? null : [Math.exp(estimate - Z_95 * stdError), high];
  return { estimate, stdError, z, p: twoSidedNormal(z), oddsRatio, oddsInterval };
}

/** A large fit keeps no information matrix, since only this one of all the fits needs it. */
function informationOf({ point }: Maximum, data: Likelihood, checkpoint: Checkpoint): Float64Array {
  return (point.information.length ? point : evaluate(data, point.beta, true, checkpoint)).information;
}

function coefficientsOf(fit: LogisticFit, training: Training, asGlm: boolean, checkpoint: Checkpoint): Coefficient[] {
  const { selection, beta, outcomes, maximum } = fit;
  const { terms } = selection;
  const names = ['(Intercept)', ...termNames(terms)];
  const spreads = variances(selection.total).map(Math.sqrt);
  // The fit's intercept is at the terms' origins; this contrast moves it to zero.
  const toZero = Float64Array.from([1, ...origins(terms).map((origin) => -origin)]);
  const factor =
    maximum && cholesky(informationOf(maximum, { ...training, terms, outcomes }, checkpoint), beta.length, checkpoint);
  const glmFactor = asGlm && maximum?.stop && cholesky(maximum.stop.information, beta.length, checkpoint);

  return vectorsOf(beta, outcomes.length).flatMap((vector, c) =>
    names.map((term, j) => {
      checkpoint(1);
      const first = c * names.length;
      // A ridge fit has nothing to test, and may have tens of thousands of terms.
      const contrast = new Float64Array(maximum ? beta.length : 0);
      if (maximum) contrast.set(j === 0 ? toZero : [1], first + j);
      const unbounded = maximum?.unbounded.some((at) => contrast[at] !== 0);
      const estimate = j === 0 ? dot(vector, toZero) : vector[j];
      const tested = (by: Cholesky | false | undefined) => {
        const whitened = by && forward(by, contrast);
        return wald(estimate, whitened ? finite(Math.sqrt(dot(whitened, whitened))) || null : null);
      };
      const { stdError, z, p } = tested(unbounded && glmFactor);
      return {
        ...(outcomes.length > 1 && { class: training.classes[outcomes[c]] }),
        term,
        ...tested(!unbounded && factor),
        ...(terms.list[j - 1]?.level === -1 && { spread: spreads[j - 1] }),
        ...(unbounded && { unbounded }),
        ...(stdError !== null && { asGlm: { stdError, z, p } }),
      };
    }),
  );
}

/** Beyond |η| = 30, glm takes the odds to be 2⁻⁵² or 2⁵². */
const glmLogOdds = (eta: number) => (Math.abs(eta) > 30 ? Math.sign(eta) * 52 * Math.LN2 : eta);

function residualsOf(etas: Float64Array, { y, rows }: Training, positive: number) {
  let deviance = 0;
  let isCapped = false;
  const residuals = new Float64Array(etas.length);
  for (let i = 0; i < etas.length; i++) {
    const sign = 2 * +(y[rows[i]] === positive) - 1;
    const size = Math.abs(etas[i]);
    const loss = 2 * (+(sign * etas[i] < 0) * size + Math.log1p(expOfMinus(size)));
    deviance += loss;
    isCapped ||= size > 30;
    residuals[i] = sign * Math.sqrt(loss);
  }
  return { deviance, isCapped, residuals: quantiles(residuals, [0, 0.25, 0.5, 0.75, 1]) };
}

/** What glm warns of when it stops on unbounded estimates. */
function glmWarnings({ maximum }: LogisticFit, isCapped: boolean): Note[] {
  if (!maximum?.stop) return [];
  const warnings = [
    ...(maximum.stop.settled && maximum.iterations <= GLM_ITERATIONS ? [] : ['"algorithm did not converge"']),
    ...(isCapped ? ['"fitted probabilities numerically 0 or 1 occurred"'] : []),
  ];
  if (warnings.length === 0) return [];
  return [{ code: 'glm-warning', severity: 'info', message: `For this fit, R's glm warns ${listed(warnings)}.` }];
}

/** `isPlainAsked` adds what glm prints of unbounded terms, which is for checking against R and not for use. */
export function summarise(fit: LogisticFit, training: Training, isPlainAsked: boolean, checkpoint: Checkpoint) {
  const { selection, beta, outcomes, maximum } = fit;
  const { terms, byClass, total } = selection;
  const deviance =
    maximum?.point.deviance ??
    fit.deviance ??
    evaluate({ ...training, terms, outcomes }, beta, false, checkpoint).deviance;
  const summary: LogisticSummary = {
    kind: 'logistic',
    against: training.classes.find((_, k) => !outcomes.includes(k))!,
    coefficients: coefficientsOf(fit, training, isPlainAsked && outcomes.length === 1, checkpoint),
    references: terms.codings.flatMap((coding) =>
      coding.type === 'categorical' ? [{ feature: coding.name, level: coding.levels[0] }] : [],
    ),
    penalty: fit.tuned.penalty,
    nullDeviance: -2 * sum(byClass.map(({ count }) => count * Math.log(count / total.count))),
    nullDegrees: (total.count - 1) * outcomes.length,
    deviance,
    residualDegrees: maximum ? total.count * outcomes.length - beta.length : null,
    aic: maximum ? deviance + 2 * beta.length : null,
    iterations: fit.iterations,
  };
  if (outcomes.length > 1) return { summary, warnings: [] };

  const etas = linearValues(terms, [beta], training, () => checkpoint(1));
  const { residuals, isCapped } = residualsOf(etas, training, outcomes[0]);
  summary.residuals = residuals;
  if (maximum && isCapped) {
    const capped = residualsOf(etas.map(glmLogOdds), training, outcomes[0]);
    if (Math.abs(capped.deviance - deviance) > 0.05)
      summary.asGlm = {
        deviance: capped.deviance,
        residuals: capped.residuals,
        aic: capped.deviance + 2 * beta.length,
      };
  }
  return { summary, warnings: isPlainAsked ? glmWarnings(fit, isCapped) : [] };
}
