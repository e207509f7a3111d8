import { titleOf, type ModelId } from '../../src/core/models/identity';
import type { Report } from '../../src/core/report/report';
import { effectText } from '../../src/core/report/trial';

/** What changed since the fit before, and what that did to one model. Among several, the line says which. */
export function ChangeLine({ report, name }: { report: Report; name: ModelId | undefined }) {
  const change = report.trial?.models.find((model) => model.name === name)?.change;
  const effect = change && effectText(change, report.models.length > 1 ? `AUC of ${titleOf(name!)}` : 'AUC');
  if (!effect) return null;
  const { figures, verdict } = effect;
  const method =
    report.validation.folds > 1 ? 'the corrected t-test over the same folds' : 'a paired test on the same rows';
  return (
    <p class="change" role="status" title={verdict && `Against the fit before. The 95% interval is from ${method}.`}>
      <span class="what" title={change.what}>
        {change.what}:
      </span>{' '}
      <span class="effect">
        {figures}
        {verdict && ', '}
        {verdict && <span class={verdict === 'too close to call' ? undefined : verdict}>{verdict}</span>}
      </span>
    </p>
  );
}
