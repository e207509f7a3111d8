// How the R script holds rows out.
import type { Together } from '../../plan/plan';
import { literal, type Lines } from '../source/lines';
import { rCall, rFunction, vector } from '../source/r';
import type { FoldWriter } from './folds';
import { CHAINED, PLACEHOLDER, togetherComment } from './prose';
import type { ScriptPlan } from './script-plan';

const column = (name: string) => `data[[${literal(name)}]]`;

const shuffle = (seed: number) => `shuffle <- function(n, seed = ${seed}) {
  x <- seq_len(n)
  state <- seed + 1
  for (i in n:2) {
    state <- (state * 48271) %% 2147483647
    j <- state %% i + 1
    x[c(i, j)] <- x[c(j, i)]
  }
  x
}`;

/** Defines `group`, numbered in order of first rows. */
function togetherLines({ missingLevel, words }: ScriptPlan, together: Together): Lines {
  const { subjects, placeholder, copies } = together;
  const keys = [...subjects.map(({ name }) => `subject(${column(name)})`), ...(copies ? ['copy'] : [])];
  return [
    togetherComment(together),
    subjects.length > 0 &&
      rFunction(
        'subject',
        'x',
        'key <- match(x, x)',
        `key[is.na(x)${missingLevel ? ` | x == "${words.missing}"` : ''}] <- NA`,
        placeholder && [PLACEHOLDER, 'key[key %in% which(tabulate(key) > length(y) / 2)] <- NA'],
        'key',
      ),
    copies && 'copy <- do.call(paste, unname(lapply(data[features], function(x) match(x, x))))',
    keys.length === 1
      ? `group <- ave(seq_along(y), ${keys[0]}, FUN = min)`
      : [
          rCall('keys <- list(', keys),
          CHAINED,
          'group <- seq_along(y)',
          'repeat {',
          '  before <- group',
          '  for (key in keys) group <- ave(group, key, FUN = min)',
          '  if (all(group == before)) break',
          '}',
        ],
    'group <- match(group, unique(group))',
  ];
}

const groupCounts = `counts <- unclass(table(group, y))
totals <- colSums(counts)
weight <- floor(100 * length(y) / totals)`;

const groupHoldout = (share: number) => `wanted <- pmin(pmax(floor(totals * ${share} + 0.5), 1), totals - 1)
distance <- function(sizes) sum(weight * abs(sizes - wanted))
held <- numeric(length(classes))
is_held <- logical(nrow(counts))
for (g in shuffle(nrow(counts))) {
  more <- held + counts[g, ]
  is_held[g] <- (distance(more) < distance(held) || any(more > 0 & held == 0)) && all(more < totals)
  if (is_held[g]) held <- more
}
test <- is_held[group]`;

export const R_FOLDS: FoldWriter = {
  shuffle,
  together: togetherLines,
  groupsOf: (name) => `group <- as.integer(addNA(factor(${column(name)}), ifany = TRUE))`,
  groupCounts,
  foldOfEachRow: 'fold <- seq_along(y)',
  foldOfEachGroup: 'fold <- group',
  rowFolds: (count) => [
    'rows <- shuffle(length(y))',
    'fold <- integer(length(y))',
    `fold[rows[order(y[rows])]] <- rep_len(1:${count}, length(y))`,
  ],
  groupFolds: (count) => [
    'groups <- shuffle(nrow(counts))',
    `held <- matrix(0, ${count}, length(classes))`,
    'fold_of <- integer(nrow(counts))',
    'for (g in groups[order(-rowSums(counts)[groups])]) {',
    '  i <- order(held %*% (weight * counts[g, ]), rowSums(held))[1]',
    '  held[i, ] <- held[i, ] + counts[g, ]',
    '  fold_of[g] <- i',
    '}',
    'fold <- fold_of[group]',
  ],
  rowHoldout: (share) => [
    'rows <- shuffle(length(y))',
    'test <- logical(length(y))',
    'for (members in split(rows, y[rows])) {',
    `  size <- floor(length(members) * ${share} + 0.5)`,
    '  test[head(members, min(max(size, 1), length(members) - 1))] <- TRUE',
    '}',
  ],
  groupHoldout,
  from: (name, least) =>
    typeof least === 'number'
      ? `test <- (as.numeric(${column(name)}) >= ${least}) %in% TRUE`
      : `test <- (${column(name)} >= ${literal(least)}) %in% TRUE`,
  after: (rows) => `test <- seq_along(y) > ${rows}`,
  among: (name, values) => vector(`test <- ${column(name)} %in% `, values),
  where: (name) => `test <- ${column(name)}`,
  trainOnRest: 'train <- !test',
  trainAndTestOnAll: 'train <- test <- rep(TRUE, length(y))',
};
