import { MODEL_TITLES, type ModelName } from '../../core/plan/plan';
import { fixed, percent } from '../../core/report/format';
import type { Report } from '../../core/report/report';
import type { Scoring } from '../../core/report/scoring';
import { counted, figure, quote } from '../../core/wording';

/** How a new file was scored and, if it holds the response, how the model did. */
export function scoringText(
  { rows, flagged, performance, remark }: Scoring,
  { data }: Report,
  model: ModelName,
): string {
  const sentences = [`${MODEL_TITLES[model]} scored ${counted(rows, 'row')}.`];
  if (flagged > 0) sentences.push(`The note column flags ${figure(flagged)}.`);
  if (performance) {
    const { accuracy, sensitivity, precision, roc_auc } = performance.metrics;
    const figures = [
      `accuracy ${percent(accuracy, 1)}`,
      data.positive !== null && `sensitivity ${percent(sensitivity, 1)}, precision ${percent(precision, 1)}`,
      typeof roc_auc === 'number' && `AUC ${fixed(roc_auc)}`,
    ];
    sentences.push(
      `On the ${figure(performance.rows)} with a known ${quote(data.response)}: ${figures.filter(Boolean).join(', ')}.`,
    );
  }
  if (remark) sentences.push(remark);
  return sentences.join(' ');
}
