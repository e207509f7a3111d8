// The part of the R script that makes the columns of a design.
import type { Variable } from '../../formula/variable';
import type { Design } from '../../prepare/expansion';
import { blocks, indented, literal, type Lines } from '../source/lines';
import { rFunction, vector } from '../source/r';
import { designNeeds, termExpressions, USE_TERMS } from './script-design';
import type { ScriptPlan } from './script-plan';

const FILLED = `filled <- function(name, train) {
  x <- data[[name]]
  fill <- if (all(is.na(x[train]))) 0 else median(x[train], na.rm = TRUE)
  matrix(replace(x, is.na(x), fill), dimnames = list(NULL, name))
}`;

const BASIS = `basis <- function(name, train, make, ...) {
  x <- data[[name]]
  terms <- predict(make(x[train & !is.na(x)], ...), c(filled(name, train)))
  matrix(terms, nrow(terms), dimnames = list(NULL, paste0(name, seq_len(ncol(terms)))))
}`;

const CROSSED = `crossed <- function(a, b) {
  pairs <- expand.grid(a = seq_len(ncol(a)), b = seq_len(ncol(b)))
  terms <- a[, pairs$a, drop = FALSE] * b[, pairs$b, drop = FALSE]
  colnames(terms) <- paste(colnames(a)[pairs$a], colnames(b)[pairs$b], sep = ":")
  terms
}`;

const levelTerms = ({ words }: ScriptPlan) => `level_terms <- function(name, train, all_levels = FALSE) {
  terms <- indicators(name, train, TRUE)
  colnames(terms) <- paste0(name, substring(colnames(terms), nchar(name) + ${words.equals.length + 1}))
  if (all_levels) terms else terms[, -1, drop = FALSE]
}`;

function numberTerms({ name, basis }: Variable): string {
  if (!basis) return `filled(${literal(name)}, train)`;
  const size = basis.kind === 'ns' && basis.knots ? `knots = c(${basis.knots.join(', ')})` : basis.size;
  return `basis(${literal(name)}, train, ${basis.kind === 'ns' ? 'splines::ns' : 'poly'}, ${size}${basis.kind === 'powers' ? ', raw = TRUE' : ''})`;
}

function factorLines({ computedCategories, words }: ScriptPlan): Lines {
  return computedCategories.map(({ name, levels, missing }) => {
    const column = `variables[[${literal(name)}]]`;
    const cells = missing > 0 ? `replace(${column}, is.na(${column}), ${literal(words.missing)})` : column;
    return `${vector(`${column} <- factor(${cells}, `, missing > 0 ? [...levels, words.missing] : levels)})`;
  });
}

export function rDesign(script: ScriptPlan, design: Design): string {
  const { kinds, crosses, crossesLevels, fills } = designNeeds(design);
  const terms = termExpressions(design, {
    whole: (name) => `data[${literal(name)}]`,
    number: numberTerms,
    levels: (name, keepsFirst) => `level_terms(${literal(name)}, train${keepsFirst ? ', all_levels = TRUE' : ''})`,
  });
  return blocks(
    ['variables <- data', factorLines(script)],
    fills && FILLED,
    kinds.size > 0 && BASIS,
    crossesLevels && levelTerms(script),
    crosses && CROSSED,
    [
      USE_TERMS,
      rFunction(
        'use_terms',
        'train',
        'data <<- variables',
        'data <<- data.frame(',
        indented(
          '  ',
          terms.map((term) => `${term},`),
          'check.names = FALSE',
        ),
        ')',
        'features <<- names(data)',
        'categories <<- features[vapply(data, is.factor, TRUE)]',
        'numbers <<- setdiff(features, categories)',
      ),
    ],
    script.foldCount === 1 && 'use_terms(train)',
  );
}
