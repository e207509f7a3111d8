// Linear functions of the terms in SQL, for logistic regression, LDA and QDA.
import { sqlCase, sqlSum, type SqlBranch, type SqlModelColumns, type SqlScores } from '../export/source/sql';
import { placesByFeature, type Terms } from '../prepare/terms';
import type { ModelShape } from './json-form';
import type { LinearParameters } from './linear-parameters';

/** A coefficient under this is rounding, and its products could underflow. */
const NEGLIGIBLE = 1e-70;

/** Each function has its intercept first. */
export function linearFunctionsSql(terms: Terms, functions: Float64Array[], columns: SqlModelColumns): string[] {
  const { number } = columns;
  const isUsed = (coefficient = 0) => Math.abs(coefficient) > NEGLIGIBLE;
  const addends = placesByFeature(terms).map(({ feature, coding, places }): ((own: Float64Array) => string[]) => {
    if (coding.type === 'numeric') {
      const [place] = places;
      const x = columns.centred(
        feature,
        coding.origin,
        functions.map((own) => own[place]),
      );
      return (own) => (isUsed(own[place]) ? [`${number(own[place])} * ${x}`] : []);
    }
    return (own) => {
      const branches = [...places].flatMap((place, k): SqlBranch[] =>
        isUsed(own[place]) ? [[columns.isLevel(feature, [k]), number(own[place])]] : [],
      );
      return branches.length > 0 ? [sqlCase(branches, number(0))] : [];
    };
  });
  return functions.map((own) => sqlSum([number(own[0]), ...addends.flatMap((of) => of(own))]));
}

export function linearSql(
  { terms, functions }: LinearParameters,
  { codings }: ModelShape,
  columns: SqlModelColumns,
): SqlScores {
  columns.reserve(terms.length * (functions.length - 1), () => 'Use fewer features.');
  return { logs: linearFunctionsSql({ codings, list: terms }, functions, columns) };
}
