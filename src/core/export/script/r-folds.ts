// The part of the R script that holds rows out.
import type { TimeValidation, Together } from '../../plan/plan';
import { blocks, comment, lines, literal, type Lines } from '../source/lines';
import { rCall, rFunction, vector } from '../source/r';
import {
  CHAINED,
  GROUP_FOLDS,
  GROUP_HOLDOUT,
  GROUP_WEIGHTS,
  HOLDOUT,
  PLACEHOLDER,
  SHUFFLE,
  STRATIFIED,
  timeComment,
  togetherComment,
} from './prose';
import type { ScriptPlan } from './script-plan';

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

const column = (name: string) => `data[[${literal(name)}]]`;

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

const COUNTS = `${GROUP_WEIGHTS}
counts <- unclass(table(group, y))
totals <- colSums(counts)
weight <- floor(100 * length(y) / totals)`;

function groupFolds({ plan, foldCount }: ScriptPlan, group: Lines, groups: number): string {
  if (groups === foldCount) return lines(group, comment('Each group is a fold.'), 'fold <- group');
  return blocks(shuffleFunction(plan.seed), group, COUNTS, [
    GROUP_FOLDS,
    'groups <- shuffle(nrow(counts))',
    `held <- matrix(0, ${foldCount}, length(classes))`,
    'fold_of <- integer(nrow(counts))',
    'for (g in groups[order(-rowSums(counts)[groups])]) {',
    '  i <- order(held %*% (weight * counts[g, ]), rowSums(held))[1]',
    '  held[i, ] <- held[i, ] + counts[g, ]',
    '  fold_of[g] <- i',
    '}',
    'fold <- fold_of[group]',
  ]);
}

const groupHoldout = (share: number) => `${GROUP_HOLDOUT}
wanted <- pmin(pmax(floor(totals * ${share} + 0.5), 1), totals - 1)
distance <- function(sizes) sum(weight * abs(sizes - wanted))
held <- numeric(length(classes))
is_held <- logical(nrow(counts))
for (g in shuffle(nrow(counts))) {
  more <- held + counts[g, ]
  is_held[g] <- (distance(more) < distance(held) || any(more > 0 & held == 0)) && all(more < totals)
  if (is_held[g]) held <- more
}
test <- is_held[group]
train <- !test`;

/** By one comparison where the cells allow it, else by place in a sorted file, else by a list of the cells. */
function latestRows({ testFrom, leadingRows, testValues }: ScriptPlan, { orderedBy = '' }: TimeValidation): Lines {
  const cells = column(orderedBy);
  if (typeof testFrom === 'number') return `test <- (as.numeric(${cells}) >= ${testFrom}) %in% TRUE`;
  if (testFrom !== undefined) return `test <- (${cells} >= ${literal(testFrom)}) %in% TRUE`;
  return leadingRows ? `test <- seq_along(y) > ${leadingRows}` : vector(`test <- ${cells} %in% `, testValues);
}

/** Defines `fold`; or, where there is one split, `train` and `test`. */
export function rFolds(script: ScriptPlan): string {
  const { plan, foldCount, testValues } = script;
  const { validation } = plan;
  const shuffle = shuffleFunction(plan.seed);
  switch (validation.method) {
    case 'cv':
      if (validation.together) {
        return groupFolds(script, togetherLines(script, validation.together), validation.together.groups);
      }
      return blocks(shuffle, [
        STRATIFIED,
        'rows <- shuffle(length(y))',
        'fold <- integer(length(y))',
        `fold[rows[order(y[rows])]] <- rep_len(1:${foldCount}, length(y))`,
      ]);
    case 'holdout':
      if (validation.together) {
        return blocks(
          shuffle,
          togetherLines(script, validation.together),
          COUNTS,
          groupHoldout(validation.testFraction),
        );
      }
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
    case 'groups':
      return groupFolds(
        script,
        `group <- as.integer(addNA(factor(${column(validation.column)}), ifany = TRUE))`,
        validation.groups,
      );
    case 'time':
      return lines(timeComment(validation), latestRows(script, validation), 'train <- !test');
    case 'split':
      if ('where' in validation) return lines(`test <- ${column(script.formulas!.testColumn)}`, 'train <- !test');
      return lines(vector(`test <- ${column(validation.column)} %in% `, testValues), 'train <- !test');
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
