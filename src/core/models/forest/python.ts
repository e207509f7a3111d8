import { comment } from '../../export/source/lines';
import type { PythonSource, TableFacts } from '../../export/source/model-source';
import { def, pythonCall } from '../../export/source/python';
import { forestArguments, ONE_MORE_TREE, type ForestFacts } from './prose';

/** scikit-learn counts a row once however often it was drawn, and a bootstrap sample holds 1 − 1/e of the rows. */
const DISTINCT_SHARE = 0.632;

export function forestPython({ categories }: TableFacts, fit: ForestFacts): PythonSource {
  const { sampleSize, nodeSize } = fit.finalTuned;
  const predict = def(
    'predict_forest(train, test, trees)',
    comment('scikit-learn keeps only 7 digits of a number, so each column is centred and scaled first.'),
    `X_train, X_test = standardise(*make_terms(train, test${categories.length > 0 ? ', all_levels=True' : ''}))`,
    pythonCall('model = RandomForestClassifier(', [
      'trees',
      `min_samples_split=${Math.ceil(DISTINCT_SHARE * nodeSize) + 1}`,
      `max_samples=min(len(X_train), ${sampleSize})`,
      'random_state=1',
      'n_jobs=-1',
    ]),
    'shares = model.fit(X_train, y[train]).predict_proba(X_test)',
    ONE_MORE_TREE,
    'priors = np.unique(y[train], return_counts=True)[1] / len(X_train)',
    'return (trees * shares + priors) / (trees + 1)',
  );
  return {
    imports: { 'sklearn.ensemble': ['RandomForestClassifier'] },
    arguments: forestArguments(fit),
    functions: [predict],
    onlyClose:
      'scikit-learn draws other rows and features, splits off one level at a time, and is given the median for a missing number.',
  };
}
