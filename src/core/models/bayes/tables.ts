import { brief } from '../../text/format';
import { matrixTable, type PlainTable } from '../../text/plain-table';
import type { BayesSummary } from './definition';

function numberTables({ classes, numbers }: BayesSummary): PlainTable[] {
  if (numbers.length === 0) return [];
  const features = numbers.map(({ feature }) => feature);
  const means = numbers.map((number) => number.means);
  const deviations = numbers.map((number) => number.standardDeviations);
  return [
    matrixTable('Group means', 'Feature', features, classes, means),
    matrixTable('Standard deviations', 'Feature', features, classes, deviations),
  ];
}

function categoryTables({ classes, categories, laplace }: BayesSummary): PlainTable[] {
  if (categories.length === 0) return [];
  const names = categories.flatMap(({ feature, levels }) => levels.map((level) => `${feature}=${level}`));
  const probabilities = categories.flatMap((category) => category.probabilities);
  const note = `Each level’s share of the class${laplace ? `, after adding ${brief(laplace)} to every count` : ''}.`;
  return [{ ...matrixTable('Conditional probabilities', 'Level', names, classes, probabilities), note }];
}

export function bayesTables(summary: BayesSummary): PlainTable[] {
  const priors = summary.priors.map((prior) => [prior]);
  return [
    matrixTable('Prior probabilities', 'Class', summary.classes, ['Prior'], priors),
    ...numberTables(summary),
    ...categoryTables(summary),
  ];
}
