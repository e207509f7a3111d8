// The Python script's terms and models. Each model is a function from two masks of rows to an array of probabilities.
import { ALIASED, LUMPED, SHRINKAGE, termsComment, unboundedComment, UNSEEN, VOTERS } from './prose';
import { def, pythonCall } from './python-table';
import { fits, isAlwaysPositive, type ScriptModel, type ScriptPlan } from './script-plan';
import { blocks, comment, type Lines } from './source';

function indicators(recipe: ScriptPlan): string {
  const knn = fits(recipe, 'knn');
  return def(
    `indicators(column, train${knn ? ', all_levels' : ''})`,
    'counts = column[train].cat.remove_unused_categories().value_counts(sort=False)',
    'seen = list(counts.index)',
    UNSEEN,
    'column = column.astype(object).where(column.isin(seen), counts.idxmax())',
    recipe.lumps && [
      LUMPED,
      'if len(seen) > 50:',
      '    common = np.argsort(-counts.to_numpy(), kind="stable")[:49]',
      `    seen = [seen[i] for i in sorted(common)] + ["${recipe.words.other}"]`,
      `    column = column.where(column.isin(seen), "${recipe.words.other}")`,
    ],
    `terms = pd.DataFrame({f"{column.name}${recipe.words.equals}{level}": column == level for level in seen}, dtype=float)`,
    knn ? 'return terms if all_levels else terms.iloc[:, 1:]' : 'return terms.iloc[:, 1:]',
  );
}

function makeTerms(recipe: ScriptPlan): string {
  const { numbers, categories, fillsNumbers, lacksMedian } = recipe;
  const allLevels = categories.length > 0 && fits(recipe, 'knn');
  const indicate = `indicators(X[name], train${allLevels ? ', all_levels' : ''})`;
  const term = numbers.length > 0 ? `X[name] if name in numbers else ${indicate}` : indicate;
  const medians = `data.loc[train, numbers].median()${lacksMedian ? '.fillna(0)' : ''}`;
  return def(
    `make_terms(train, test${allLevels ? ', all_levels=False' : ''})`,
    `X = data[features]${fillsNumbers ? `.fillna(${medians})` : ''}`,
    categories.length > 0 && [
      pythonCall('terms = [', [`${term} for name in features`], ']'),
      'X = pd.concat(terms, axis=1)',
    ],
    'X = X.loc[:, X[train].max() > X[train].min()]',
    'return X[train], X[test]',
  );
}

const INDEPENDENT = `${ALIASED}
def independent(X_train, X_test):
    left = np.atleast_2d(np.corrcoef(X_train, rowvar=False))
    kept = []
    for j in range(len(left)):
        if left[j, j] > 1e-11:
            kept.append(j)
            left -= np.outer(left[j], left[j]) / left[j, j]
    return X_train.iloc[:, kept], X_test.iloc[:, kept]`;

const STANDARDISE = `def standardise(X_train, X_test):
    mean, spread = X_train.mean(), X_train.std()
    return (X_train - mean) / spread, (X_test - mean) / spread`;

const POSTERIOR = `# Unlike predict_proba, this keeps the digits of both classes' tiny probabilities, which AUC needs.
def posterior(model, X):
    log_odds = model.decision_function(X)
    return expit(np.column_stack([-log_odds, log_odds]))`;

/** `models` is the text of the models' section, which shows the functions that it needs. */
export function pythonTerms(recipe: ScriptPlan, models: string): string {
  return blocks(
    recipe.categories.length > 0 && indicators(recipe),
    [termsComment(recipe), makeTerms(recipe)],
    models.includes('independent(') && INDEPENDENT,
    models.includes('standardise(') && STANDARDISE,
  );
}

function standardisedTerms({ setting }: ScriptModel, parameter: string): Lines {
  if (setting === 0) return 'X_train, X_test = standardise(*independent(*make_terms(train, test)))';
  return [
    'X_train, X_test = standardise(*make_terms(train, test))',
    !isAlwaysPositive(setting) && [`if ${parameter} == 0:`, '    X_train, X_test = independent(X_train, X_test)'],
  ];
}

export const logisticCall = (strength: string) =>
  pythonCall('model = LogisticRegression(', [
    `C=${strength}`,
    'solver="newton-cholesky"',
    'tol=1e-10',
    'max_iter=1000',
  ]);

function logistic(recipe: ScriptPlan, model: ScriptModel): Lines {
  const ridge = model.setting !== 0;
  const always = isAlwaysPositive(model.setting);
  return [
    ridge
      ? comment('Ridge adds penalty / 2 times the sum of squared coefficients, on standardised terms.')
      : comment("An infinite C turns off scikit-learn's default penalty."),
    !always && unboundedComment(recipe),
    def(
      `predict_logistic(train, test${ridge ? ', penalty' : ''})`,
      standardisedTerms(model, 'penalty'),
      logisticCall(ridge ? `1 / penalty${always ? '' : ' if penalty else np.inf'}` : 'np.inf'),
      'model.fit(X_train, y[train])',
      recipe.plan.positive === null ? 'return model.predict_proba(X_test)' : 'return posterior(model, X_test)',
    ),
  ];
}

function discriminant(recipe: ScriptPlan, model: ScriptModel, name: 'lda' | 'qda'): Lines {
  const { priors, method } = recipe.plan.options[name];
  const given = priors && `np.array([${priors.join(', ')}])${recipe.lacksClass ? '[np.unique(y[train])]' : ''}`;
  const shrinks = model.setting !== 0;
  const own = name === 'lda' ? 'pooled' : 'scatter[k] / max(degrees[k], 1)';
  return [
    comment(
      shrinks
        ? 'scikit-learn shrinks toward another target,'
        : "The divisor of scikit-learn's covariance depends on its version,",
      'so the densities are worked out here, on standardised terms.',
      shrinks && SHRINKAGE,
    ),
    def(
      `predict_${name}(train, test${shrinks ? ', r' : ''})`,
      standardisedTerms(model, 'r'),
      'members = [rows.to_numpy() for _, rows in X_train.groupby(y[train])]',
      'sizes = np.array([len(rows) for rows in members])',
      `priors = ${given ?? 'sizes / sizes.sum()'}`,
      method === 'mle' ? 'degrees = sizes' : 'degrees = sizes - 1',
      'scatter = [(rows - rows.mean(axis=0)).T @ (rows - rows.mean(axis=0)) for rows in members]',
      (shrinks || name === 'lda') && 'pooled = sum(scatter) / degrees.sum()',
      shrinks && 'target = 0.9 * pooled + 0.1 * np.eye(len(pooled))',
      'scores = []',
      'for k, rows in enumerate(members):',
      `    covariance = ${shrinks ? `(1 - r) * ${own} + r * target` : own}`,
      '    gaps = X_test.to_numpy() - rows.mean(axis=0)',
      '    distance = (gaps * np.linalg.solve(covariance, gaps.T).T).sum(axis=1)',
      '    scores.append(np.log(priors[k]) - (distance + np.linalg.slogdet(covariance)[1]) / 2)',
      'return softmax(np.column_stack(scores), axis=1)',
    ),
  ];
}

function neighbours({ plan, numbers, categories, lacksClass }: ScriptPlan): Lines {
  const scales = plan.options.knn.scale && numbers.length > 0;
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
  return [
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
}

export function pythonModels(recipe: ScriptPlan): string {
  const models = blocks(
    ...recipe.models.map((model) => {
      if (model.name === 'logistic') return logistic(recipe, model);
      return model.name === 'knn' ? neighbours(recipe) : discriminant(recipe, model, model.name);
    }),
  );
  return blocks(models.includes('posterior(') && POSTERIOR, models);
}
