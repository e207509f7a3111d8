// Pieces of Python that the script and its models share.
import { bracketed, comment, indented, lines, valueLiteral, type Lines } from './lines';
import { isAlwaysPositive, ROW_SPACE, type PerFold, type TableFacts } from './model-source';

export const pythonCall = (open: string, items: Lines[], close = ')') => bracketed(open, items, close, '    ');

export function list(prefix: string, values: (string | number)[], suffix = ''): string {
  const items = values.map(valueLiteral);
  return pythonCall(`${prefix}[`, items, `]${suffix}`);
}

export const def = (signature: string, ...body: Lines[]) => lines(`def ${signature}:`, indented('    ', ...body));

/** Defines `X_train` and `X_test`. Terms that others determine stay only where `shrinkage`, held in `parameter`, is above 0. */
export function pythonStandardisedTerms(shrinkage: PerFold, parameter: string, table: TableFacts): Lines {
  if (shrinkage === 0) return 'X_train, X_test = standardise(*independent(*make_terms(train, test)))';
  return [
    'X_train, X_test = standardise(*make_terms(train, test))',
    !isAlwaysPositive(shrinkage) && [`if ${parameter} == 0:`, '    X_train, X_test = independent(X_train, X_test)'],
    table.isWide &&
      isAlwaysPositive(shrinkage) && [
        comment(ROW_SPACE),
        'axes = np.linalg.svd(X_train, full_matrices=False)[2].T',
        'X_train, X_test = X_train @ axes, X_test @ axes',
      ],
  ];
}
