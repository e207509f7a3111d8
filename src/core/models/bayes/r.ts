import { comment, indented, literal, type Lines } from '../../export/source/lines';
import type { RSource, TableFacts } from '../../export/source/model-source';
import { rFunction, rLabels } from '../../export/source/r';
import { ZERO_PROBABILITY } from './parameters';
import { laplaceArguments, NO_SPREAD, ZERO_LEVEL, type BayesFacts } from './prose';

function asColumns({ numbers, words }: TableFacts): Lines {
  return [
    comment("naiveBayes takes a category as one factor, so each category's indicators are joined again."),
    rFunction(
      'as_columns',
      'terms',
      `columns <- as.data.frame(terms[, ${numbers.length > 0 ? 'colnames(terms) %in% numbers' : 'FALSE'}, drop = FALSE])`,
      'for (name in categories) {',
      `  prefix <- paste0(name, ${literal(words.equals)})`,
      '  own <- terms[, startsWith(colnames(terms), prefix), drop = FALSE]',
      '  if (ncol(own) == 0) next',
      '  seen <- substring(colnames(own), nchar(prefix) + 1)',
      '  columns[[name]] <- factor(seen[max.col(own, "first")], seen)',
      '}',
      'columns',
    ),
  ];
}

/** Lines that add one feature's log densities to `score`. */
function addedDensities({ numbers, categories, noteCodes }: TableFacts, { options }: BayesFacts): Lines {
  const ofNumber = [
    noteCodes.includes('no-spread') && [
      NO_SPREAD,
      'flat <- own[, 2] %in% c(0, NA)',
      'own[flat, 2] <- sd(x$train[[j]]) / sqrt(sizes[flat])',
    ],
    'score <- score + outer(cells, seq_along(sizes), function(cell, k) {',
    '  dnorm(cell, own[k, 1], own[k, 2], log = TRUE)',
    '})',
  ];
  const ofCategory = [
    options.laplace === 0 && [ZERO_LEVEL, `own[own == 0] <- ${ZERO_PROBABILITY}`],
    'score <- score + log(t(own)[as.integer(cells), , drop = FALSE])',
  ];
  if (numbers.length === 0 || categories.length === 0) return numbers.length > 0 ? ofNumber : ofCategory;
  return ['if (is.factor(cells)) {', indented('  ', ofCategory), '} else {', indented('  ', ofNumber), '}'];
}

export function bayesR(table: TableFacts, fit: BayesFacts): RSource {
  const hasCategories = table.categories.length > 0;
  const smooths = fit.tuned.laplace !== 0;
  const fitted = (test: string, laplace: string | false) => [
    hasCategories
      ? `x <- lapply(make_terms(train, ${test}, all_levels = TRUE), as_columns)`
      : `x <- lapply(make_terms(train, ${test}), as.data.frame)`,
    `model <- naiveBayes(x$train, ${rLabels(table)}${laplace ? `, laplace = ${laplace}` : ''})`,
  ];
  const predict = [
    comment(
      `predict(model, x$test, type = "raw") gives the same, except that it takes ${ZERO_PROBABILITY} for a density that`,
      'underflows and for a standard deviation of 0. So the log densities are summed here.',
    ),
    rFunction(
      'predict_bayes',
      `train, test${smooths ? ', laplace' : ''}`,
      fitted('test', smooths && 'laplace'),
      'sizes <- c(model$apriori)',
      'score <- matrix(log(sizes), nrow(x$test), length(sizes), byrow = TRUE)',
      'for (j in seq_along(x$test)) {',
      indented('  ', 'cells <- x$test[[j]]', 'own <- unclass(model$tables[[j]])', addedDensities(table, fit)),
      '}',
      'proportions(exp(score - apply(score, 1, max)), 1)',
    ),
  ];
  const { laplace } = fit.finalTuned;
  return {
    libraries: ['e1071'],
    arguments: laplaceArguments(fit),
    functions: [hasCategories && asColumns(table), predict],
    summary: [fitted('train', laplace > 0 && String(laplace)), 'print(model)'],
  };
}
