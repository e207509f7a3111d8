// The part of the R script that holds rows out.
import { GROUPS, HOLDOUT, SHUFFLE, STRATIFIED } from './prose';
import { vector } from './r-table';
import type { Recipe } from './recipe';
import { blocks, comment, lines, literal } from './source';

const shuffleFunction = (seed: number) => `${SHUFFLE}
shuffle <- function(n, seed = ${Math.abs(seed) % 2147483646}) {
  x <- seq_len(n)
  state <- seed + 1
  for (i in n:2) {
    state <- (state * 48271) %% 2147483647
    j <- state %% i + 1
    x[c(i, j)] <- x[c(j, i)]
  }
  x
}`;

/** Defines `fold`; or, where there is one split, `train` and `test`. */
export function foldsSection({ plan, foldCount, marker, testValues }: Recipe): string {
  const { validation } = plan;
  const shuffle = shuffleFunction(plan.seed);
  const marks = marker && `data[[${literal(marker.name)}]]`;
  switch (validation.method) {
    case 'cv':
      return blocks(shuffle, [
        STRATIFIED,
        'rows <- shuffle(length(y))',
        'fold <- integer(length(y))',
        `fold[rows[order(y[rows])]] <- rep_len(1:${foldCount}, length(y))`,
      ]);
    case 'holdout':
      return blocks(shuffle, [
        HOLDOUT,
        'rows <- shuffle(length(y))',
        'test <- logical(length(y))',
        'for (members in split(rows, y[rows])) {',
        `  size <- floor(length(members) * ${validation.testFraction} + 0.5)`,
        '  test[head(members, min(max(size, 1), length(members) - 1))] <- TRUE',
        '}',
        'train <- !test',
      ]);
    case 'groups': {
      const group = `as.integer(addNA(factor(${marks}), ifany = TRUE))`;
      if (validation.groups <= validation.folds) return lines(comment('Each group is a fold.'), `fold <- ${group}`);
      return blocks(shuffle, [
        GROUPS,
        `group <- ${group}`,
        'counts <- table(group, y)',
        'groups <- shuffle(nrow(counts))',
        'groups <- groups[order(max.col(counts, "first")[groups], -rowSums(counts)[groups])]',
        `fold <- (match(group, groups) - 1) %% ${foldCount} + 1`,
      ]);
    }
    case 'split':
      return lines(vector(`test <- ${marks} %in% `, testValues), 'train <- !test');
    case 'file':
      return 'train <- !test';
    case 'loo':
      return lines(comment('Each row is held out in turn.'), 'fold <- seq_along(y)');
    case 'training':
      return lines(
        comment('No row is held out: the figures are training error.'),
        'train <- test <- rep(TRUE, length(y))',
      );
  }
}
