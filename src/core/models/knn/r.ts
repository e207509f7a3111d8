import { comment } from '../../export/source/lines';
import type { RSource, TableFacts } from '../../export/source/model-source';
import { rFunction, rLabels } from '../../export/source/r';
import { neighbourArguments, VOTERS, type KnnFacts } from './prose';

/** Whether more than k rows voted for some held-out row. With exactly k, every share is a whole number of kths. */
function hasTies(fit: KnnFacts): boolean {
  return fit.someHeldOut((shares, { k }) => shares.some((share) => Math.abs(share * k - Math.round(share * k)) > 1e-9));
}

export function knnR(table: TableFacts, fit: KnnFacts): RSource {
  const { numbers, categories } = table;
  const tiedNeighbours = hasTies(fit);
  const scales = fit.options.scale && numbers.length > 0;
  const made = `make_terms(train, test${categories.length > 0 ? ', all_levels = TRUE' : ''})`;
  const terms =
    scales && categories.length > 0
      ? [
          `x <- ${made}`,
          comment('Numbers are standardised; indicators stay 0 or 1.'),
          'spread <- ifelse(colnames(x$train) %in% numbers, apply(x$train, 2, sd), 1)',
          'x <- lapply(x, scale, center = colMeans(x$train), scale = spread)',
        ]
      : `x <- ${scales ? `standardise(${made})` : made}`;
  const byHand = [
    `labels <- ${rLabels(table)}`,
    'points <- t(x$train)',
    't(apply(x$test, 1, function(row) {',
    '  distance <- colSums((points - row)^2)',
    '  voters <- distance <= sort(distance, partial = k)[k] * (1 + 1e-4)',
    '  tabulate(labels[voters], nlevels(labels)) / sum(voters)',
    '}))',
  ];
  const byLibrary = [
    comment("knn reports only the winner's share, so each class is put to a vote against the rest."),
    `do.call(cbind, lapply(${table.lacksClass ? `levels(${rLabels(table)})` : 'classes'}, function(label) {`,
    '  winner <- knn(x$train, x$test, factor(y[train] == label), k, prob = TRUE)',
    '  votes <- round(attr(winner, "prob") * k)',
    '  ifelse(winner == "TRUE", votes, k - votes) / k',
    '}))',
  ];
  const predict = [
    tiedNeighbours &&
      comment(
        VOTERS,
        'This table has such ties, and class::knn misses some and fails on many, so the votes are counted here.',
      ),
    rFunction('predict_knn', 'train, test, k', terms, tiedNeighbours ? byHand : byLibrary),
  ];
  return { libraries: tiedNeighbours ? [] : ['class'], arguments: neighbourArguments(fit), functions: [predict] };
}
