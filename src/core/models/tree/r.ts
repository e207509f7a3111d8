import { comment, literal, type Lines } from '../../export/source/lines';
import type { RSource, TableFacts } from '../../export/source/model-source';
import { rCall, rFunction, rLabels } from '../../export/source/r';
import { MOST_LEVELS } from '../../prepare/coding';
import { MOST_ENUMERATED, RPART_LIMITS, SMOOTHING, type TreeOptions } from './definition';
import { cpArguments, SMOOTHED, type TreeFacts } from './prose';

/** With more than two classes, rpart takes twice as long for each level. */
const MOST_FOR_RPART = 20;

function categoryLines(table: TableFacts, { cp }: TreeOptions): Lines {
  const { positive, mostLevels, missingLevel, words } = table;
  const seen = 'names(which(table(cells[train]) > 0))';
  return [
    'for (name in categories) {',
    '  cells <- x[[name]]',
    `  seen <- ${cp !== 'auto' && missingLevel ? `setdiff(${seen}, ${literal(words.missing)})` : seen}`,
    '  x[[name]] <- factor(cells, seen)',
    cp === 'auto' &&
      mostLevels > MOST_LEVELS && [
        `  if (length(seen) > ${MOST_LEVELS}) {  # The rarest levels are lumped.`,
        `    common <- seen[sort(order(-table(cells[train])[seen])[1:${MOST_LEVELS - 1}])]`,
        `    lumped <- replace(as.character(cells), cells %in% setdiff(seen, common), ${literal(words.other)})`,
        `    x[[name]] <- factor(lumped, c(common, ${literal(words.other)}))`,
        '  }',
      ],
    positive === null &&
      mostLevels > MOST_FOR_RPART && [
        `  if (nlevels(x[[name]]) > ${MOST_FOR_RPART}) {  # Too many subsets to try, so similar levels are put side by side.`,
        '    shares <- proportions(table(x[[name]][train], y[train]), 1)',
        '    x[[name]] <- prcomp(unclass(shares))$x[as.integer(x[[name]]), 1]',
        '  }',
      ],
    '}',
  ];
}

function columnsFunction(table: TableFacts, options: TreeOptions): Lines {
  const hasCategories = table.categories.length > 0;
  return [
    comment(
      'rpart places a row that lacks a cell by surrogate splits.',
      hasCategories && 'A level that the training rows lack counts as missing.',
    ),
    rFunction(
      'tree_columns',
      'train',
      'x <- data[features]',
      hasCategories && categoryLines(table, options),
      'setNames(x, make.names(sub("^[.]", "X.", c("labels", features)), unique = TRUE)[-1])',
    ),
  ];
}

function rpartCall(table: TableFacts, { minSplit, minLeaf, maxDepth }: TreeOptions, cp: string): string {
  const isSized = minSplit !== RPART_LIMITS.minSplit || minLeaf !== RPART_LIMITS.minLeaf;
  return rCall('model <- rpart(', [
    'labels ~ .',
    `cbind(labels = ${rLabels(table)}, x[train, , drop = FALSE])`,
    'method = "class"',
    `cp = ${cp}`,
    isSized && `minsplit = ${minSplit}, minbucket = ${minLeaf}`,
    maxDepth !== RPART_LIMITS.maxDepth && `maxdepth = ${maxDepth}`,
    'xval = 0',
  ]);
}

const CLASS_COUNTS = rFunction(
  'class_counts',
  'model',
  'model$frame$yval2[, 1 + seq_len(ncol(model$frame$yval2) / 2 - 1), drop = FALSE]',
);

const PRUNE = [
  comment(
    'rpart prunes by errors, which leaves few splits where a class is rare. This prunes by Brier score: a branch stays',
    "if it lowers that by more than cp times the root's, for each of its splits.",
  ),
  rFunction(
    'prune_by_brier',
    'model, cp',
    'node <- as.integer(rownames(model$frame))',
    'parent <- match(node %/% 2, node)',
    'size <- model$frame$n',
    'shares <- class_counts(model) / size',
    'saved <- size * rowSums((shares - shares[parent, , drop = FALSE])^2)',
    'surplus <- rep(-cp * size[1] * (1 - sum(shares[1, ]^2)), length(node))',
    'for (i in rev(seq_along(node)[-1])) {',
    '  surplus[parent[i]] <- surplus[parent[i]] + saved[i] + max(surplus[i], 0)',
    '}',
    'weak <- node[surplus <= 0 & model$frame$var != "<leaf>"]',
    'if (length(weak) > 0) snip.rpart(model, weak) else model',
  ),
];

const SMOOTH = [
  SMOOTHED,
  'node <- as.integer(rownames(model$frame))',
  'for (i in seq_along(node)[-1]) {',
  `  added <- ${SMOOTHING} * shares[match(node[i] %/% 2, node), ]`,
  `  shares[i, ] <- (counts[i, ] + added) / (sum(counts[i, ]) + ${SMOOTHING})`,
  '}',
];

export function treeR(table: TableFacts, fit: TreeFacts): RSource {
  const { options } = fit;
  const isAuto = options.cp === 'auto';
  const fitted = (cp: string) => [
    'x <- tree_columns(train)',
    rpartCall(table, options, isAuto ? '-1' : cp),
    isAuto && `model <- prune_by_brier(model, ${cp})`,
  ];
  const predict = rFunction(
    'predict_tree',
    'train, test, cp',
    fitted('cp'),
    comment("The shares are taken from the counts, since rpart's own are rounded in a way that breaks ties."),
    'counts <- class_counts(model)',
    'shares <- counts / rowSums(counts)',
    isAuto && SMOOTH,
    'model$frame$yval <- seq_len(nrow(shares))',
    'shares[predict(model, x[test, , drop = FALSE], type = "vector"), , drop = FALSE]',
  );
  return {
    libraries: ['rpart'],
    arguments: cpArguments(fit),
    functions: [columnsFunction(table, options), CLASS_COUNTS, isAuto && PRUNE, predict],
    summary: [fitted(String(fit.finalTuned.cp)), 'print(model)'],
    onlyClose:
      table.positive === null &&
      table.mostLevels > MOST_ENUMERATED &&
      `With more than two classes, Classify CSV tries only some subsets of over ${MOST_ENUMERATED} levels.`,
  };
}
