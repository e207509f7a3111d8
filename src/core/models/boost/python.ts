import { comment } from '../../export/source/lines';
import type { PythonSource, TableFacts } from '../../export/source/model-source';
import { def, pythonCall } from '../../export/source/python';
import { boostArguments, LIGHTGBM_DIFFERS, lightgbmSettings, type BoostFacts } from './prose';

export function boostPython(table: TableFacts, fit: BoostFacts): PythonSource {
  const predict = def(
    'predict_boost(train, test, trees, rate)',
    comment('LightGBM takes categories and missing numbers as they are, but not every name of a column.'),
    'X = data[features].set_axis(range(len(features)), axis=1)',
    pythonCall('model = LGBMClassifier(', [
      'n_estimators=trees',
      'learning_rate=rate',
      'extra_trees=True',
      ...lightgbmSettings(table, fit).map(([name, value]) => `${name}=${value}`),
    ]),
    'return model.fit(X[train], y[train]).predict_proba(X[test])',
  );
  return {
    imports: { lightgbm: ['LGBMClassifier'] },
    arguments: boostArguments(fit),
    functions: [predict],
    onlyClose: LIGHTGBM_DIFFERS,
  };
}
