import { comment, indented, literal, type Lines } from '../../export/source/lines';
import type { PythonSource, TableFacts } from '../../export/source/model-source';
import { def } from '../../export/source/python';
import { ZERO_PROBABILITY } from './parameters';
import { laplaceArguments, NO_SPREAD, ZERO_LEVEL, type BayesFacts } from './prose';

function numberLines({ noteCodes }: TableFacts): Lines {
  return [
    'for name in X_train.columns.intersection(numbers):',
    indented(
      '    ',
      'mean, spread = by_class[name].mean(), by_class[name].std()',
      noteCodes.includes('no-spread') && [
        NO_SPREAD,
        'spread = spread.where(spread > 0, X_train[name].std() / np.sqrt(sizes))',
      ],
      'scores += norm.logpdf(X_test[[name]], mean, spread)',
    ),
  ];
}

function categoryLines({ words }: TableFacts, { options, tuned }: BayesFacts): Lines {
  return [
    'for name in categories:',
    indented(
      '    ',
      `levels = [term for term in X_train if term.startswith(name + ${literal(words.equals)})]`,
      `counts = by_class[levels].sum().to_numpy()${tuned.laplace === 0 ? '' : ' + laplace'}`,
      'shares = counts / counts.sum(axis=1, keepdims=True)',
      options.laplace === 0 && [ZERO_LEVEL, `shares[shares == 0] = ${ZERO_PROBABILITY}`],
      'scores += X_test[levels].to_numpy() @ np.log(shares).T',
    ),
  ];
}

export function bayesPython(table: TableFacts, fit: BayesFacts): PythonSource {
  const [hasNumbers, hasCategories] = [table.numbers.length > 0, table.categories.length > 0];
  const predict = [
    comment("scikit-learn's GaussianNB divides by n and takes no categories, so the densities are worked out here."),
    def(
      `predict_bayes(train, test${fit.tuned.laplace === 0 ? '' : ', laplace'})`,
      `X_train, X_test = make_terms(train, test${hasCategories ? ', all_levels=True' : ''})`,
      'by_class = X_train.groupby(y[train])',
      'sizes = by_class.size()',
      'scores = np.tile(np.log(sizes.to_numpy()), (len(X_test), 1))',
      hasNumbers && numberLines(table),
      hasCategories && categoryLines(table, fit),
      'return softmax(scores, axis=1)',
    ),
  ];
  return {
    imports: { 'scipy.special': ['softmax'], ...(hasNumbers && { 'scipy.stats': ['norm'] }) },
    arguments: laplaceArguments(fit),
    functions: [predict],
  };
}
