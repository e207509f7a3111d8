import { comment } from '../../export/source/lines';
import type { PythonSource, TableFacts } from '../../export/source/model-source';
import { def } from '../../export/source/python';
import { neighbourArguments, VOTERS, type KnnFacts } from './prose';

export function knnPython({ numbers, categories, lacksClass }: TableFacts, fit: KnnFacts): PythonSource {
  const scales = fit.options.scale && numbers.length > 0;
  const made = `make_terms(train, test${categories.length > 0 ? ', all_levels=True' : ''})`;
  const terms =
    scales && categories.length > 0
      ? [
          `X_train, X_test = ${made}`,
          comment('Numbers are standardised; indicators stay 0 or 1.'),
          'spread = X_train.std().where(X_train.columns.isin(numbers), 1)',
          'X_train, X_test = (X_train - X_train.mean()) / spread, (X_test - X_train.mean()) / spread',
        ]
      : `X_train, X_test = ${scales ? `standardise(*${made})` : made}`;
  const predict = [
    comment(VOTERS, 'KNeighborsClassifier would break such ties by row order, so the votes are counted here.'),
    def(
      'predict_knn(train, test, k)',
      terms,
      'tree = KDTree(X_train)',
      'reach = tree.query(X_test, k)[0][:, -1] * np.sqrt(1 + 1e-4)',
      'labels = y[train]',
      'voters = tree.query_radius(X_test, reach)',
      'votes = np.array([np.bincount(labels[rows], minlength=len(classes)) for rows in voters])',
      `return votes${lacksClass ? '[:, np.unique(labels)]' : ''} / votes.sum(axis=1, keepdims=True)`,
    ),
  ];
  return { imports: { 'sklearn.neighbors': ['KDTree'] }, arguments: neighbourArguments(fit), functions: [predict] };
}
