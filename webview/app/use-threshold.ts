import { useMemo, useRef } from 'preact/hooks';
import type { ModelId } from '../../src/core/models/identity';
import type { Report } from '../../src/core/report/report';
import { fittedModels } from '../../src/core/report/verdict';
import { useAnswer } from '../components/use-answer';
import { atThreshold, reportedCounts } from '../state/threshold';

/** The report as it would be with `threshold` in the config. Counts that it lacks are asked for the model on show. */
export function useThreshold(report: Report, name: ModelId, threshold: number | undefined): Report {
  const shown = fittedModels(report).find((model) => model.name === name);
  const unswept = shown && threshold !== undefined && !reportedCounts(report, shown, threshold);
  const asked = useAnswer<'counts'>(unswept ? { topic: 'counts', model: name, threshold } : undefined);
  const counts = asked.busy ? undefined : asked.answer;
  const last = useRef({ report, moved: report });

  return useMemo(() => {
    // Until the counts come, the screen stays as it was.
    if (unswept && !counts) return last.current.report === report ? last.current.moved : report;
    const moved =
      threshold === undefined
        ? report
        : {
            ...report,
            thresholdRule: undefined,
            models: report.models.map((model) => {
              if (model.status !== 'ok') return model;
              const exact = unswept && model === shown ? counts : reportedCounts(report, model, threshold);
              return exact ? atThreshold(report, model, threshold, exact) : model;
            }),
          };
    last.current = { report, moved };
    return moved;
  }, [report, name, threshold, counts]);
}
