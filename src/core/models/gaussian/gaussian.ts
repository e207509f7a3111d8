import { cholesky } from '../../math/cholesky';
import { argMax, sum } from '../../math/vector';
import { totalLogLoss } from '../../metrics/scores';
import { classMoments, mergedByClass, variances, type Moments } from '../../prepare/moments';
import { rowsByFold, splitRows, trainsFold } from '../../prepare/row-sets';
import { isWide, withoutAliased, type Selection } from '../../prepare/selection';
import type { Terms } from '../../prepare/terms';
import { Fault } from '../../problem';
import { subProgress, type Checkpoint } from '../../task-context';
import { aliasedRemarks, collinearityNotes, fewRowsNotes, inRowSpace, rowSpaceCost, spaceOf } from '../linear';
import type { Fit, Fitter, Training } from '../model';
import { optionFix } from '../option-fix';
import { MODEL_TITLES, type FitSummary } from '../registry';
import { covariancesOf, shortage, singularity, type Estimator, type Kind } from './covariance';
import { planeNormals } from './densities';
import { posteriors, type Normals } from './discriminants';
import type { DiscriminantOptions } from './options';

export interface GaussianFit extends Fit<{ regularization: number }> {
  selection: Selection;
  estimator: Estimator;
  /** For a wide selection, these lie on the axes of the row space. */
  normals: Normals;
}

const REGULARIZATIONS = [0.1, 0.5, 0.9, 0.99];
const NEARLY_LDA = 0.9;

function normalsOf(
  terms: Terms,
  byClass: Moments[],
  estimator: Estimator,
  given: number[] | undefined,
  checkpoint: Checkpoint,
) {
  const weights = given ?? byClass.map(({ count }) => count);
  const matrices = covariancesOf(byClass, estimator);
  return {
    terms,
    priors: weights.map((weight) => weight / sum(weights)),
    means: byClass.map(({ mean }) => mean),
    matrices,
    covariances: matrices.map((matrix) => cholesky(matrix, terms.list.length, checkpoint)),
  };
}

/** The regularization of least cross-validated log loss. */
function bestRegularization(
  training: Training,
  terms: Terms,
  estimator: Estimator,
  priors: number[] | undefined,
  checkpoint: Checkpoint,
) {
  const folds = training.innerFolds();
  const tests = rowsByFold(folds, training.rows);
  const parts = [...tests, splitRows(folds, training.rows, -1).test].map((rows) =>
    classMoments(terms, { ...training, rows }, () => checkpoint(0)),
  );
  const gains = REGULARIZATIONS.map(() => 0);
  tests.forEach((rows, fold) => {
    const subCheckpoint = () => checkpoint(fold / tests.length);
    const byClass = mergedByClass(parts.filter((_, other) => other === folds.count || trainsFold(folds, other, fold)));
    REGULARIZATIONS.forEach((regularization, i) => {
      const normals = normalsOf(terms, byClass, { ...estimator, regularization }, priors, subCheckpoint);
      gains[i] -= totalLogLoss(posteriors(normals, { ...training, rows }, subCheckpoint), training.y, rows);
    });
  });
  return REGULARIZATIONS[argMax(gains)];
}

function fitGaussian(
  kind: Kind,
  training: Training,
  options: DiscriminantOptions,
  checkpoint: Checkpoint,
): GaussianFit {
  const { method, regularization } = options;
  const priors = options.priors && training.present.map((k) => options.priors![k]);
  const varying = training.moments(subProgress(checkpoint, 0, 0.2));
  const { codings } = varying.terms;
  const estimatorOf = ({ total }: Selection, r: number) => ({
    kind,
    method,
    regularization: r,
    variances: variances(total),
  });

  let cause: string | undefined;
  if (regularization === 'auto' || regularization === 0) {
    const { aliased, ...selection } = isWide(varying)
      ? { ...varying, aliased: [] }
      : withoutAliased(varying, checkpoint);
    cause = shortage(kind, selection, training.classes);
    if (!cause) {
      const estimator = estimatorOf(selection, 0);
      const normals = normalsOf(selection.terms, selection.byClass, estimator, priors, checkpoint);
      cause = singularity(kind, selection, training.classes, normals.covariances);
      if (!cause)
        return {
          selection,
          estimator,
          normals,
          codings,
          tuned: { regularization: 0 },
          remarks: aliasedRemarks(aliased),
        };
    }
  }
  const title = MODEL_TITLES[kind];
  if (regularization === 0) {
    const key = `${kind}.regularization`;
    const fixes = [optionFix(kind, 'regularization', 'auto')];
    throw new Fault(
      `${title} needs spread in every class, but ${cause}. Use fewer features, or set ${key} to "auto".`,
      { fixes },
    );
  }

  const space = spaceOf(varying, training, checkpoint);
  const sample = space ? inRowSpace(training, space) : training;
  const { terms, byClass } = space ? sample.moments(checkpoint) : varying;
  const base = estimatorOf(varying, 0);
  if (space) base.variances = new Float64Array(space.axes.length).fill(1);
  const r =
    regularization === 'auto'
      ? bestRegularization(sample, terms, base, priors, subProgress(checkpoint, 0.2, 1))
      : regularization;
  const normals = normalsOf(terms, byClass, { ...base, regularization: r }, priors, checkpoint);
  if (normals.covariances.some(({ dependent }) => dependent.length > 0)) {
    throw new Fault(
      `A ${kind}.regularization of ${r} is too small to mend ${title}'s singular covariance. Raise it, or set it to "auto".`,
    );
  }
  const nearly = kind === 'qda' && r >= NEARLY_LDA ? ' until it is nearly LDA' : '';
  const message = `${title} is regularised${nearly}, because ${cause}`;
  const remarks: Fit['remarks'] = cause ? [{ code: 'regularized', severity: 'info', message }] : [];
  return {
    selection: varying,
    estimator: estimatorOf(varying, r),
    normals,
    codings,
    tuned: { regularization: r },
    remarks,
  };
}

/** What LDA and QDA share. They differ in how many covariances they estimate, how they score, and what they report. */
export function gaussianFitter<P>(
  kind: Kind,
  summarise: (fit: GaussianFit, training: Training, checkpoint: Checkpoint) => FitSummary,
  scoring: Pick<
    Fitter<DiscriminantOptions, GaussianFit, P>,
    'parameters' | 'portable' | 'score' | 'contributions' | 'centredTerms' | 'json'
  >,
): Fitter<DiscriminantOptions, GaussianFit, P> {
  return {
    ...scoring,
    fit: (training, options, checkpoint) => fitGaussian(kind, training, options, checkpoint),
    describe(fit, training, _options, checkpoint) {
      const summary = summarise(fit, training, checkpoint);
      const { regularization } = fit.tuned;
      if (regularization > 0) {
        const nearly = kind === 'qda' && regularization >= NEARLY_LDA ? ', nearly LDA' : '';
        return { summary, variant: `r = ${regularization}${nearly}`, notes: [] };
      }
      const few = fewRowsNotes(MODEL_TITLES[kind], training, fit.selection, kind === 'qda' ? 3 : 1);
      return { summary, notes: [...collinearityNotes(fit.selection, checkpoint), ...few] };
    },
    // A plain fit may not exist on fewer rows.
    settled: (options, { regularization }) => ({ ...options, regularization: regularization || 'auto' }),
    terms: ({ selection }) => selection.terms,
    densities: planeNormals,
    usesMoments: true,
    memory(size) {
      const { rows, terms, classes } = size;
      const axes = kind === 'qda' && terms >= rows ? 16 * rows * terms : 0;
      // Tuning holds each inner fold's moments.
      return 96 * (classes + 1) * Math.min(terms, rows) ** 2 + rowSpaceCost(size).memory + axes;
    },
    effort(size, { regularization }) {
      const { rows, terms, classes } = size;
      const matrices = kind === 'qda' ? classes : 1;
      const side = Math.min(terms, rows);
      // A wide QDA writes out its axes, and takes each row that it scores to them.
      const axes = kind === 'qda' && terms >= rows ? rows * terms : 0;
      // Tuning factors each matrix twenty times, and QDA inverts it too.
      const factoring =
        (terms >= rows && regularization === 'auto' ? (kind === 'qda' ? 16 : 9) : 4) * matrices * side ** 3;
      const score = rows * (20 * terms + 200 + axes + (kind === 'qda' ? (classes * side ** 2) / 2 : classes * terms));
      const refit = rows * 20 + factoring + rowSpaceCost(size).effort + rows * axes;
      // Among many levels some class is likely to lack one, and QDA must then tune its regularization.
      const tunes = kind === 'qda' && regularization === 'auto' && terms < rows && terms > 2 * size.features;
      return { fit: refit + (tunes ? 1.5 * score : 0), refit, score };
    },
  };
}
