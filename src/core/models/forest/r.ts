import { comment } from '../../export/source/lines';
import type { RSource, TableFacts } from '../../export/source/model-source';
import { rCall, rFunction, rLabels } from '../../export/source/r';
import { forestArguments, ONE_MORE_TREE, type ForestFacts } from './prose';

const COLUMNS = [
  comment("A missing number takes the training rows' median. ranger puts a category's levels in order itself."),
  rFunction(
    'forest_columns',
    'train',
    'x <- lapply(data[features], function(cells) {',
    '  if (is.factor(cells)) return(cells)',
    '  replace(cells, is.na(cells), if (all(is.na(cells[train]))) 0 else median(cells[train], na.rm = TRUE))',
    '})',
    'as.data.frame(x, col.names = paste0("x", seq_along(x)))',
  ),
];

export function forestR(table: TableFacts, fit: ForestFacts): RSource {
  const { trees, sampleSize, featuresTried, nodeSize } = fit.finalTuned;
  const fitted = (count: string) => [
    'x <- forest_columns(train)',
    `labels <- ${rLabels(table)}`,
    rCall('model <- ranger(', [
      'x = x[train, , drop = FALSE], y = labels, probability = TRUE',
      `num.trees = ${count}, mtry = ${featuresTried}, min.node.size = ${nodeSize}`,
      `sample.fraction = min(1, ${sampleSize} / length(labels))`,
      'respect.unordered.factors = "order", seed = 1, verbose = FALSE',
    ]),
  ];
  const predict = rFunction(
    'predict_forest',
    'train, test, trees',
    fitted('trees'),
    'shares <- predict(model, x[test, , drop = FALSE], verbose = FALSE)$predictions[, levels(labels), drop = FALSE]',
    ONE_MORE_TREE,
    'sweep(trees * shares, 2, proportions(table(labels)), "+") / (trees + 1)',
  );
  return {
    libraries: ['ranger'],
    arguments: forestArguments(fit),
    functions: [COLUMNS, predict],
    summary: [fitted(String(trees)), 'print(model)'],
    onlyClose:
      'ranger draws other rows and features. Classify CSV also cuts numbers between bins, and learns where missing ones go.',
  };
}
