import { ruleText } from '../../report/glossary';
import { comment } from '../source/lines';
import type { ModelArgument, PerFold } from '../source/model-source';
import type { ScriptModel, ScriptPlan } from './script-plan';

/**
 * A model's run, which the two languages spell alike but for the head of a function of `i`: the values to define, an
 * expression for the held-out probabilities, and one for the threshold.
 */
export function modelCallOf(
  { plan, foldCount, lacksClass }: ScriptPlan,
  { prefix, threshold }: ScriptModel,
  predictor: string,
  modelArguments: ModelArgument[],
  functionOfFold: string,
) {
  const where = foldCount > 1 ? "within each fold's training rows" : 'within the training rows';
  const values: { variable: string; value: PerFold; comment: string | false }[] = [];
  const define = (what: string, value: PerFold, index: string, about: string | false) => {
    const variable = `${prefix}_${what}`;
    values.push({ variable, value, comment: about });
    return Array.isArray(value) ? `${variable}[${index}]` : variable;
  };

  const [train, test] = foldCount > 1 ? ['fold != i', 'fold == i'] : ['train', 'test'];
  const given = modelArguments.map(({ name: what, value, chosen, remark }) =>
    define(what, value, 'i', chosen && comment(`${chosen} ${where}.`, remark)),
  );
  const fit = `${predictor}(${[train, test, ...given].join(', ')})`;
  const whole = lacksClass ? `widen(${fit}, ${train})` : fit;

  let cut = threshold !== null && String(threshold);
  if (threshold !== null && typeof plan.threshold === 'object') {
    const about = `The threshold for ${ruleText(plan.threshold)}, as Classify CSV tuned it ${where}.`;
    cut = define('threshold', threshold, 'fold', comment(about));
  }
  return {
    values,
    probabilities: foldCount > 1 ? `cross_validate(${functionOfFold} ${whole})` : whole,
    threshold: cut,
  };
}
