// The part of the Python script that turns columns into terms.
import { MOST_LEVELS } from '../../prepare/coding';
import { blocks } from '../source/lines';
import { def, pythonCall } from '../source/python';
import { ALIASED, LUMPED, termsComment, UNSEEN } from './prose';
import { pythonDesign } from './python-design';
import { termNeeds } from './script-design';
import type { ScriptPlan } from './script-plan';

function indicators(script: ScriptPlan, allLevels: boolean): string {
  return def(
    `indicators(column, train${allLevels ? ', all_levels' : ''})`,
    'counts = column[train].cat.remove_unused_categories().value_counts(sort=False)',
    'seen = list(counts.index)',
    UNSEEN,
    'column = column.astype(object).where(column.isin(seen), counts.idxmax())',
    script.lumps && [
      LUMPED,
      `if len(seen) > ${MOST_LEVELS}:`,
      `    common = np.argsort(-counts.to_numpy(), kind="stable")[:${MOST_LEVELS - 1}]`,
      `    seen = [seen[i] for i in sorted(common)] + ["${script.words.other}"]`,
      `    column = column.where(column.isin(seen), "${script.words.other}")`,
    ],
    `terms = pd.DataFrame({f"{column.name}${script.words.equals}{level}": column == level for level in seen}, dtype=float)`,
    allLevels ? 'return terms if all_levels else terms.iloc[:, 1:]' : 'return terms.iloc[:, 1:]',
  );
}

function makeTerms(script: ScriptPlan, allLevels: boolean): string {
  const { numbers, categories, fillsNumbers, lacksMedian } = script;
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

/** `models` is the text of the models' section, which shows the functions that it needs. */
export function pythonTerms(script: ScriptPlan, models: string): string {
  const { design } = script.plan;
  const { allLevels, makesTerms, indicates } = termNeeds(script, models);
  return blocks(
    indicates && indicators(script, allLevels),
    design && pythonDesign(script, design),
    makesTerms && [termsComment(script), makeTerms(script, allLevels)],
    models.includes('independent(') && INDEPENDENT,
    models.includes('standardise(') && STANDARDISE,
  );
}
