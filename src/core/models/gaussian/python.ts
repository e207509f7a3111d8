import { comment } from '../../export/source/lines';
import type { PythonSource, TableFacts } from '../../export/source/model-source';
import { def, pythonStandardisedTerms } from '../../export/source/python';
import { regularizationArguments, SHRINKAGE, type DiscriminantFacts } from './prose';

/** What sets LDA's Python apart from QDA's. */
interface Form {
  name: string;
  /** The covariance of class `k`, before it is regularized. */
  covariance: string;
}

export function discriminantPython(
  { name, covariance }: Form,
  table: TableFacts,
  fit: DiscriminantFacts,
): PythonSource {
  const { priors, method } = fit.options;
  const given = priors && `np.array([${priors.join(', ')}])${table.lacksClass ? '[np.unique(y[train])]' : ''}`;
  const shrinks = fit.tuned.regularization !== 0;
  const predict = [
    comment(
      shrinks
        ? 'scikit-learn shrinks toward another target,'
        : "The divisor of scikit-learn's covariance depends on its version,",
      'so the densities are worked out here, on standardised terms.',
      shrinks && SHRINKAGE,
    ),
    def(
      `predict_${name}(train, test${shrinks ? ', r' : ''})`,
      pythonStandardisedTerms(fit.tuned.regularization, 'r', table),
      'members = [rows.to_numpy() for _, rows in X_train.groupby(y[train])]',
      'sizes = np.array([len(rows) for rows in members])',
      `priors = ${given ?? 'sizes / sizes.sum()'}`,
      method === 'mle' ? 'degrees = sizes' : 'degrees = sizes - 1',
      'scatter = [(rows - rows.mean(axis=0)).T @ (rows - rows.mean(axis=0)) for rows in members]',
      (shrinks || covariance === 'pooled') && 'pooled = sum(scatter) / degrees.sum()',
      shrinks && 'target = 0.9 * pooled + 0.1 * np.eye(len(pooled))',
      'scores = []',
      'for k, rows in enumerate(members):',
      `    covariance = ${shrinks ? `(1 - r) * ${covariance} + r * target` : covariance}`,
      '    gaps = X_test.to_numpy() - rows.mean(axis=0)',
      '    distance = (gaps * np.linalg.solve(covariance, gaps.T).T).sum(axis=1)',
      '    scores.append(np.log(priors[k]) - (distance + np.linalg.slogdet(covariance)[1]) / 2)',
      'return softmax(np.column_stack(scores), axis=1)',
    ),
  ];
  return { imports: { 'scipy.special': ['softmax'] }, arguments: regularizationArguments(fit), functions: [predict] };
}
