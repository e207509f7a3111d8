import { comment, type Lines } from '../../export/source/lines';
import type { RSource, TableFacts } from '../../export/source/model-source';
import { rCall, rFunction, rLabels, rPlainTerms, rStandardisedTerms } from '../../export/source/r';
import { regularizationArguments, SHRINKAGE, type DiscriminantFacts } from './prose';

/** What sets LDA's R apart from QDA's. */
interface Form {
  /** The model's, and its function's in MASS. */
  name: string;
  /** One more argument to that function. */
  extra?: string;
  /** The covariance of class `k`, before it is regularized. */
  covariance: string;
}

function priorsVector({ lacksClass }: TableFacts, priors: number[]): string {
  const given = `c(${priors.join(', ')})`;
  return lacksClass ? `proportions(${given}[classes %in% y[train]])` : given;
}

function regularizedFunction(
  { name, covariance }: Form,
  table: TableFacts,
  { options, tuned }: DiscriminantFacts,
): Lines {
  return [
    comment(`MASS::${name} cannot regularise, so the densities are worked out here, on standardised terms.`, SHRINKAGE),
    rFunction(
      `predict_${name}`,
      'train, test, r',
      rStandardisedTerms(tuned.regularization, 'r', table),
      `members <- split.data.frame(x$train, ${rLabels(table)})`,
      'sizes <- sapply(members, nrow)',
      `prior <- ${options.priors ? priorsVector(table, options.priors) : 'sizes / sum(sizes)'}`,
      options.method === 'mle' ? 'degrees <- sizes' : 'degrees <- sizes - 1',
      'scatter <- lapply(members, function(rows) crossprod(scale(rows, scale = FALSE)))',
      'pooled <- Reduce(`+`, scatter) / sum(degrees)',
      'target <- 0.9 * pooled + 0.1 * diag(ncol(pooled))',
      'score <- do.call(cbind, lapply(seq_along(members), function(k) {',
      `  covariance <- (1 - r) * ${covariance} + r * target`,
      '  distance <- mahalanobis(x$test, colMeans(members[[k]]), covariance, tol = 0)',
      '  log(prior[k]) - (distance + c(determinant(covariance)$modulus)) / 2',
      '}))',
      'proportions(exp(score - apply(score, 1, max)), 1)',
    ),
  ];
}

export function discriminantR(form: Form, table: TableFacts, fit: DiscriminantFacts): RSource {
  if (fit.tuned.regularization !== 0) {
    return {
      libraries: [],
      arguments: regularizationArguments(fit),
      functions: [regularizedFunction(form, table, fit)],
    };
  }
  const { priors, method } = fit.options;
  const plainFit = `model <- ${rCall(`${form.name}(`, [
    'x$train',
    rLabels(table),
    priors && `prior = ${priorsVector(table, priors)}`,
    method === 'mle' && 'method = "mle"',
    form.extra,
  ])}`;
  return {
    libraries: ['MASS'],
    arguments: [],
    functions: [
      rFunction(`predict_${form.name}`, 'train, test', rPlainTerms(), plainFit, 'predict(model, x$test)$posterior'),
    ],
    summary: fit.finalTuned.regularization === 0 &&
      !table.lacksClass && [rPlainTerms('train'), plainFit, 'print(model)'],
  };
}
