import { MODEL_TITLES, type ModelName } from '../../models/registry';
import type { Plan } from '../../plan/plan';
import { durationText } from '../../text/format';
import type { NotRunReport } from '../report';

/** A model that nobody named is not run if it would take longer than this. */
export const MOST_SECONDS = 30;

export function notRunReport({ alwaysRun }: Plan, name: ModelName, seconds: number): NotRunReport {
  const estimatedSeconds = Math.ceil(seconds);
  const title = MODEL_TITLES[name];
  return {
    name,
    model: name,
    status: 'not-run',
    estimatedSeconds,
    message: `${title} would take about ${durationText(estimatedSeconds)}. To run it, add "${name}" to "alwaysRun" in the config.`,
    fixes: [{ title: `Run ${title}`, edits: [{ path: ['alwaysRun'], value: [...alwaysRun, name] }] }],
  };
}
