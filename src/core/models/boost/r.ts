import { comment } from '../../export/source/lines';
import type { RSource, TableFacts } from '../../export/source/model-source';
import { rCall, rFunction, rLabels } from '../../export/source/r';
import { boostArguments, LIGHTGBM_DIFFERS, lightgbmSettings, type BoostFacts } from './prose';

export function boostR(table: TableFacts, fit: BoostFacts): RSource {
  const isBinary = table.positive !== null;
  const predict = rFunction(
    'predict_boost',
    'train, test, trees, rate',
    comment('LightGBM takes a category as its codes, and learns where missing numbers go.'),
    'x <- unname(data.matrix(data[features]))',
    `labels <- ${rLabels(table)}`,
    rCall('settings <- list(', [
      isBinary ? 'objective = "binary"' : 'objective = "multiclass", num_class = nlevels(labels)',
      'learning_rate = rate',
      'extra_trees = TRUE',
      ...lightgbmSettings(table, fit).map(([name, value]) => `${name} = ${value}`),
    ]),
    rCall('rows <- lgb.Dataset(', [
      'x[train, , drop = FALSE]',
      'label = as.integer(labels) - 1',
      table.categories.length > 0 && 'categorical_feature = which(features %in% categories)',
    ]),
    'p <- predict(lgb.train(settings, rows, nrounds = trees, verbose = -1), x[test, , drop = FALSE])',
    isBinary ? 'cbind(1 - p, p)' : 'matrix(p, ncol = nlevels(labels))',
  );
  return { libraries: ['lightgbm'], arguments: boostArguments(fit), functions: [predict], onlyClose: LIGHTGBM_DIFFERS };
}
