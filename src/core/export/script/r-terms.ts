// The part of the R script that turns columns into terms.
import { MOST_LEVELS } from '../../prepare/coding';
import { blocks, comment, type Lines } from '../source/lines';
import { rFunction } from '../source/r';
import { ALIASED, LUMPED, termsComment, UNSEEN } from './prose';
import { rDesign } from './r-design';
import { termNeeds } from './script-design';
import type { ScriptPlan } from './script-plan';

function indicators(script: ScriptPlan, allLevels: boolean): string {
  return rFunction(
    'indicators',
    allLevels ? 'name, train, all_levels' : 'name, train',
    'x <- as.character(data[[name]])',
    'counts <- table(droplevels(data[[name]][train]))',
    'seen <- names(counts)',
    UNSEEN,
    'x[!x %in% seen] <- seen[which.max(counts)]',
    script.lumps && [
      LUMPED,
      `if (length(seen) > ${MOST_LEVELS}) {`,
      `  seen <- c(seen[sort(order(-counts)[1:${MOST_LEVELS - 1}])], "${script.words.other}")`,
      `  x[!x %in% seen] <- "${script.words.other}"`,
      '}',
    ],
    'terms <- outer(x, seen, "==") + 0',
    `colnames(terms) <- paste0(name, "${script.words.equals}", seen)`,
    allLevels ? 'if (all_levels) terms else terms[, -1, drop = FALSE]' : 'terms[, -1, drop = FALSE]',
  );
}

function makeTerms(script: ScriptPlan, allLevels: boolean): string {
  const { numbers, categories, fillsNumbers, lacksMedian } = script;
  const indicate = `indicators(name, train${allLevels ? ', all_levels' : ''})`;
  const term = numbers.length > 0 ? `if (name %in% numbers) as.matrix(data[name]) else ${indicate}` : indicate;
  return rFunction(
    'make_terms',
    `train, test${allLevels ? ', all_levels = FALSE' : ''}`,
    fillsNumbers && [
      'data[numbers] <- lapply(data[numbers], function(x) {',
      lacksMedian
        ? '  replace(x, is.na(x), if (all(is.na(x[train]))) 0 else median(x[train], na.rm = TRUE))'
        : '  replace(x, is.na(x), median(x[train], na.rm = TRUE))',
      '})',
    ],
    categories.length > 0
      ? ['x <- do.call(cbind, lapply(features, function(name) {', `  ${term}`, '}))']
      : 'x <- as.matrix(data[features])',
    'varies <- apply(x[train, , drop = FALSE], 2, function(term) any(term != term[1]))',
    'list(train = x[train, varies, drop = FALSE], test = x[test, varies, drop = FALSE])',
  );
}

function independent({ plan }: ScriptPlan): Lines {
  const hasDots = plan.features.some(({ name }) => /^\.+\d*$/.test(name));
  return [
    ALIASED,
    rFunction(
      'independent',
      'x',
      hasDots && [
        comment('A name such as . or ..2 has a meaning of its own in a formula.'),
        'colnames(x$train) <- colnames(x$test) <- sub("^[.]", "X.", colnames(x$train))',
      ],
      'decomposition <- qr(scale(x$train))',
      'kept <- sort(head(decomposition$pivot, decomposition$rank))',
      'lapply(x, function(part) part[, kept, drop = FALSE])',
    ),
  ];
}

const STANDARDISE = `standardise <- function(x) {
  lapply(x, scale, center = colMeans(x$train), scale = apply(x$train, 2, sd))
}`;

/** `models` is the text of the models' section, which shows the functions that it needs. */
export function rTerms(script: ScriptPlan, models: string): string {
  const { design } = script.plan;
  const { allLevels, makesTerms, indicates } = termNeeds(script, models);
  return blocks(
    indicates && indicators(script, allLevels),
    design && rDesign(script, design),
    makesTerms && [termsComment(script), makeTerms(script, allLevels)],
    models.includes('independent(') && independent(script),
    models.includes('standardise(') && STANDARDISE,
  );
}
