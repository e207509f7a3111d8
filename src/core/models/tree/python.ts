import { comment } from '../../export/source/lines';
import type { PythonSource, TableFacts } from '../../export/source/model-source';
import { def, pythonCall } from '../../export/source/python';
import { SMOOTHING } from './definition';
import { cpArguments, SMOOTHED, type TreeFacts } from './prose';

const SMOOTH = [
  'nodes = model.tree_',
  'shares = nodes.value[:, 0] / nodes.value[:, 0].sum(axis=1, keepdims=True)',
  SMOOTHED,
  'for parent in np.flatnonzero(nodes.children_left > 0):',
  '    for child in (nodes.children_left[parent], nodes.children_right[parent]):',
  '        size = nodes.n_node_samples[child]',
  `        shares[child] = (size * shares[child] + ${SMOOTHING} * shares[parent]) / (size + ${SMOOTHING})`,
  'return shares[model.apply(X_test)]',
];

export function treePython({ categories }: TableFacts, fit: TreeFacts): PythonSource {
  const { cp, minSplit, minLeaf, maxDepth } = fit.options;
  const predict = def(
    'predict_tree(train, test, cp)',
    `X_train, X_test = make_terms(train, test${categories.length > 0 ? ', all_levels=True' : ''})`,
    comment('scikit-learn keeps only 7 digits of a number, so each column is centred and scaled first.'),
    'X_train, X_test = standardise(X_train, X_test)',
    'impurity = 1 - ((np.bincount(y[train]) / len(X_train)) ** 2).sum()',
    pythonCall('model = DecisionTreeClassifier(', [
      'ccp_alpha=cp * impurity',
      `min_samples_split=${minSplit}`,
      `min_samples_leaf=${minLeaf}`,
      `max_depth=${maxDepth}`,
      'random_state=0',
    ]),
    'model.fit(X_train, y[train])',
    cp === 'auto' ? SMOOTH : 'return model.predict_proba(X_test)',
  );
  return {
    imports: { 'sklearn.tree': ['DecisionTreeClassifier'] },
    arguments: cpArguments(fit),
    functions: [predict],
    onlyClose:
      'scikit-learn splits off one level at a time, has no surrogates for missing cells, and breaks ties at random.' +
      (cp === 'auto' ? '' : ' It also prunes by impurity, where rpart prunes by errors.'),
  };
}
