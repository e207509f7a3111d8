// Pieces of R that the script and its models share.
import { bracketed, comment, indented, lines, valueLiteral, type Lines } from './lines';
import { isAlwaysPositive, ROW_SPACE, type PerFold, type TableFacts } from './model-source';

export const rCall = (open: string, items: Lines[], close = ')') => bracketed(open, items, close, '  ');

export const rFunction = (name: string, parameters: string, ...body: Lines[]) =>
  lines(`${name} <- function(${parameters}) {`, indented('  ', ...body), '}');

export function vector(prefix: string, values: (string | number)[]): string {
  const items = values.map(valueLiteral);
  return items.length === 1 ? prefix + items[0] : rCall(`${prefix}c(`, items);
}

/** The classes of the training rows, as a factor with no empty level. */
export const rLabels = ({ lacksClass }: TableFacts) => (lacksClass ? 'droplevels(y[train])' : 'y[train]');

/** Defines `x`, without the terms that others determine. */
export const rPlainTerms = (test = 'test') => `x <- independent(make_terms(train, ${test}))`;

/** Defines `x`. Terms that others determine stay only where `shrinkage`, held in `parameter`, is above 0. */
export function rStandardisedTerms(shrinkage: PerFold, parameter: string, table: TableFacts): Lines {
  if (shrinkage === 0) return 'x <- standardise(independent(make_terms(train, test)))';
  return [
    'x <- standardise(make_terms(train, test))',
    !isAlwaysPositive(shrinkage) && `if (${parameter} == 0) x <- independent(x)`,
    table.isWide &&
      isAlwaysPositive(shrinkage) && [comment(ROW_SPACE), 'x <- lapply(x, `%*%`, svd(x$train, nu = 0)$v)'],
  ];
}
