import { ruleText, tunedByFold } from '../../src/core/report/glossary';
import type { FittedReport, Report } from '../../src/core/report/report';
import { modelTitle, verdict } from '../../src/core/report/verdict';
import { thresholdText } from '../../src/core/text/format';

/** The verdict, and what sets this fit apart from a plain one. */
export function Verdict({ report, model }: { report: Report; model: FittedReport }) {
  const { thresholdRule } = report;
  return (
    <div>
      <p class="verdict">
        {verdict(report, model)} {model.variant && <span class="variant">{modelTitle(model)}</span>}
      </p>
      {thresholdRule && model.threshold !== null && (
        <p class="muted">
          {tunedByFold(report)
            ? `Each fold tunes its own threshold for ${ruleText(thresholdRule)}. New rows get ${thresholdText(model.threshold)}.`
            : `The threshold, ${thresholdText(model.threshold)}, is tuned within the training rows for ${ruleText(thresholdRule)}.`}
        </p>
      )}
    </div>
  );
}
