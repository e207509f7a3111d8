// Naive Bayes, as e1071::naiveBayes fits it: P(class | x) ∝ prior × Π P(xⱼ | class).
import type { Note } from '../../problem';
import type { Checkpoint } from '../../task-context';
import { brief } from '../../text/format';
import { listed, shortened } from '../../text/wording';
import type { PlaneNormal } from '../diagnostics';
import type { Description, Fit, Fitter, Training } from '../model';
import { optionFix } from '../option-fix';
import { bayesContributions } from './contributions';
import type { BayesOptions } from './definition';
import { classRowsOf, levelCounts, normalsOf } from './estimates';
import {
  bayesJson,
  levelsOf,
  scoreBayes,
  ZERO_PROBABILITY,
  type BayesParameters,
  type ClassNormals,
} from './parameters';

interface BayesFit extends Fit<{ laplace: number }> {
  parameters: BayesParameters;
}

function emptyLevelRemarks(names: string[], given: BayesOptions['laplace']): Note[] {
  if (names.length === 0 || (given !== 'auto' && given > 0)) return [];
  const cause = `some class lacks a level of ${listed(names)}`;
  const message =
    given === 'auto'
      ? `Naive Bayes adds 1 to every count, because ${cause}`
      : `Naive Bayes takes ${ZERO_PROBABILITY} for a probability of 0, as R does, where ${cause}`;
  const fixes = [optionFix('bayes', 'laplace', given === 'auto' ? 0 : 'auto')];
  return [{ code: 'empty-level', severity: 'info', message, fixes }];
}

function noSpreadRemarks(names: string[]): Note[] {
  if (names.length === 0) return [];
  const message = `Where a class has no spread of its own in ${listed(names)}, naive Bayes takes the variance of all the rows over the class’s size`;
  return [{ code: 'no-spread', severity: 'info', message }];
}

function fitBayes(training: Training, options: BayesOptions, checkpoint: Checkpoint): BayesFit {
  const codings = training.codings();
  const classRows = classRowsOf(training);
  const numbers: ClassNormals[] = [];
  const tallies: { feature: number; counts: number[][] }[] = [];
  const [withoutSpread, withEmptyLevel]: string[][] = [[], []];
  codings.forEach((coding, feature) => {
    checkpoint(feature / codings.length);
    if (coding.type === 'numeric') {
      const found = normalsOf(training, feature, coding, classRows);
      if (!found) return;
      const { flat, ...normals } = found;
      numbers.push(normals);
      if (flat) withoutSpread.push(shortened(coding.name));
    } else if (coding.levels.length > 1) {
      const counts = levelCounts(training, feature, coding);
      tallies.push({ feature, counts });
      if (counts.some((byClass) => byClass.includes(0))) withEmptyLevel.push(shortened(coding.name));
    }
  });

  const { sizes } = classRows;
  const laplace = options.laplace === 'auto' ? Number(withEmptyLevel.length > 0) : options.laplace;
  const categories = tallies.map(({ feature, counts }) => ({
    feature,
    probabilities: counts.map((byClass) =>
      byClass.map((count, k) => (count + laplace) / (sizes[k] + laplace * counts.length)),
    ),
  }));
  return {
    codings,
    parameters: { priors: sizes.map((size) => size / training.rows.length), numbers, categories },
    tuned: { laplace },
    remarks: [...emptyLevelRemarks(withEmptyLevel, options.laplace), ...noSpreadRemarks(withoutSpread)],
  };
}

function describe(fit: BayesFit, { classes }: Training): Description {
  const { priors, numbers, categories } = fit.parameters;
  const { laplace } = fit.tuned;
  return {
    summary: {
      kind: 'bayes',
      classes,
      priors,
      laplace,
      numbers: numbers.map(({ feature, ...normals }) => ({ feature: fit.codings[feature].name, ...normals })),
      categories: categories.map(({ feature, probabilities }) => ({
        feature: fit.codings[feature].name,
        levels: levelsOf(fit, feature),
        probabilities,
      })),
    },
    variant: laplace > 0 ? `laplace = ${brief(laplace)}` : undefined,
    notes: [],
  };
}

function densities({ parameters }: BayesFit, features: number[]): PlaneNormal[] | undefined {
  const [x, y] = features.map((wanted) => parameters.numbers.find(({ feature }) => feature === wanted));
  if (!x || !y) return undefined;
  return parameters.priors.map((_, k) => ({
    mean: [x.means[k], y.means[k]],
    covariance: [x.standardDeviations[k] ** 2, 0, y.standardDeviations[k] ** 2],
  }));
}

export const bayes: Fitter<BayesOptions, BayesFit, BayesParameters> = {
  fit: fitBayes,
  parameters: (fit) => fit.parameters,
  score: scoreBayes,
  contributions: bayesContributions,
  json: bayesJson,
  describe,
  // Fewer rows may lack a level that these all had.
  settled: (options, { laplace }) => ({ laplace: laplace || options.laplace }),
  densities,
  usesMoments: false,
  memory: ({ rows, features, terms, classes }) => 8 * rows + (500 + 32 * classes) * (features + terms),
  effort: ({ rows, features, classes }) => ({
    fit: (15 * rows + 4000) * features,
    score: rows * (100 + features * classes * 8),
  }),
};
