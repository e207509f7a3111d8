import { sqlSum, type SqlModelColumns, type SqlScores } from '../../export/source/sql';
import { forward, logDeterminant } from '../../math/cholesky';
import { range } from '../../math/vector';
import { origins } from '../../prepare/terms';
import type { ModelShape } from '../json-form';
import { linearFunctionsSql } from '../linear-sql';
import type { QuadraticParameters } from './parameters';

/** δₖ(x) = log πₖ − ½ log det Σₖ − ½ |Lₖ⁻¹ (x − μₖ)|², and each entry of that vector is a linear function of the terms. */
export function qdaSql(
  { terms: list, axes, normals: { priors, means, covariances } }: QuadraticParameters,
  { codings }: ModelShape,
  columns: SqlModelColumns,
): SqlScores {
  const { number } = columns;
  const terms = { codings, list };
  const size = means[0].length;
  const products = axes ? size * list.length : (size * (size + 1)) / 2;
  columns.reserve(priors.length * products, () => 'Use fewer features, or LDA.');
  const origin = origins(terms);
  // By coefficient, the intercept first: what it adds to each coordinate.
  const slopes = range(list.length).map((j) =>
    axes ? axes.map((axis) => axis[j + 1]) : new Float64Array(size).fill(1, j, j + 1),
  );
  const functions = covariances.flatMap((factor, k) => {
    const start = means[k].map((mean, i) => (axes ? axes[i][0] : origin[i]) - mean);
    const solved = [start, ...slopes].map((column) => forward(factor, column));
    return range(size).map((i) => Float64Array.from(solved, (column) => column[i]));
  });
  const squares = linearFunctionsSql(terms, functions, columns).map((entry) => `power(${entry}, 2)`);
  const logs = priors.map((prior, k) => {
    const constant = number(Math.log(prior) - logDeterminant(covariances[k]) / 2);
    return size === 0 ? constant : `${constant} - ${sqlSum(squares.slice(k * size, (k + 1) * size))} / 2`;
  });
  return { logs };
}
