import { comment, type Lines } from '../../export/source/lines';
import { isAlwaysPositive, type PerFold, type PythonSource, type TableFacts } from '../../export/source/model-source';
import { def, pythonCall, pythonStandardisedTerms } from '../../export/source/python';
import { penaltyArguments, RIDGE, unboundedComment, type LogisticFacts } from './prose';

const POSTERIOR = `# Unlike predict_proba, this keeps the digits of both classes' tiny probabilities, which AUC needs.
def posterior(model, X):
    log_odds = model.decision_function(X)
    return expit(np.column_stack([-log_odds, log_odds]))`;

const logisticCall = (strength: string) =>
  pythonCall('model = LogisticRegression(', [
    `C=${strength}`,
    'solver="newton-cholesky"',
    'tol=1e-10',
    'max_iter=1000',
  ]);

function predictFunction(table: TableFacts, penalty: PerFold): Lines {
  const ridge = penalty !== 0;
  const always = isAlwaysPositive(penalty);
  return [
    ridge ? comment(RIDGE) : comment("An infinite C turns off scikit-learn's default penalty."),
    !always && unboundedComment(table),
    def(
      `predict_logistic(train, test${ridge ? ', penalty' : ''})`,
      pythonStandardisedTerms(penalty, 'penalty', table),
      logisticCall(ridge ? `1 / penalty${always ? '' : ' if penalty else np.inf'}` : 'np.inf'),
      'model.fit(X_train, y[train])',
      table.positive === null ? 'return model.predict_proba(X_test)' : 'return posterior(model, X_test)',
    ),
  ];
}

const COEFFICIENTS = [
  'X, _ = independent(*make_terms(train, train))',
  logisticCall('np.inf'),
  'model.fit((X - X.mean()) / X.std(), y[train] == positive)',
  'slopes = model.coef_[0] / X.std()',
  'intercept = pd.Series({"(Intercept)": model.intercept_[0] - slopes @ X.mean()})',
  'print("Coefficients")',
  'print(pd.concat([intercept, slopes]).to_string(float_format="{:.4g}".format))',
];

export function logisticPython(table: TableFacts, fit: LogisticFacts): PythonSource {
  const isBinary = table.positive !== null;
  return {
    imports: { ...(isBinary && { 'scipy.special': ['expit'] }), 'sklearn.linear_model': ['LogisticRegression'] },
    arguments: penaltyArguments(fit),
    functions: [isBinary && POSTERIOR, predictFunction(table, fit.tuned.penalty)],
    summary: isBinary && fit.tuned.penalty === 0 && fit.finalTuned.penalty === 0 && COEFFICIENTS,
  };
}
