// The model's own columns from its features, as `modelColumns` makes them.
import { groupedBy } from '../../grouped';
import { range } from '../../math/vector';
import { basisColumns, type Basis } from '../../prepare/bases';
import type { CategoryCoding } from '../../prepare/coding';
import { keepsFirstLevel, staysOneColumn, type Expansion } from '../../prepare/expansion';
import { Fault } from '../../problem';
import { shortened } from '../../text/wording';
import { sqlCase, sqlIn, type SqlBranch } from '../source/sql';
import { sqlArithmetic } from './arithmetic';
import { sqlFormulaColumn, type SqlScope } from './formulas';
import type { SqlSteps } from './steps';

/** The name of a label's level. That of a label which the training rows lack is the commonest's, or else NULL. */
export function sqlLevel(steps: SqlSteps, coding: CategoryCoding, label: string, unseen: 'commonest' | null): string {
  const { text, types } = steps.dialect;
  const { name, labels, levels, levelOf, commonest } = coding;
  const byLevel = groupedBy(range(labels.length), (code) => levelOf[code + 1]);
  const branches = levels.flatMap((levelName, level): SqlBranch[] => {
    const own = (byLevel.get(level) ?? []).map((code) => text(labels[code]));
    const tests = [
      ...(own.length > 0 ? [sqlIn(label, own)] : []),
      ...(levelOf[0] === level ? [`${label} IS NULL`] : []),
    ];
    return tests.length > 0 && !(unseen && level === commonest) ? [[tests.join(' OR '), text(levelName)]] : [];
  });
  const otherwise = unseen ? text(levels[commonest]) : `CAST(NULL AS ${types.text})`;
  return steps.named(name, sqlCase(branches, otherwise), 'level');
}

/**
 * A number that is held between these sizes, times a factor between those, is far from both ends of a double even when it
 * is squared. Holding it changes no probability: past 1e100 each is 0 or 1, and under 1e-60 the product is nothing.
 */
const SIZES = { least: 1e-60, most: 1e100 };
const FACTORS = { least: 1e-40, most: 1e40 };

export function sqlHeld(steps: SqlSteps, name: string, x: string, factors: number[]): string {
  const { number } = steps.dialect;
  const largest = factors.reduce((most, factor) => Math.max(most, Math.abs(factor)), 0);
  if (largest > 0 && !(largest >= FACTORS.least && largest <= FACTORS.most)) {
    const size = largest > 1 ? 'small' : 'large';
    throw new Fault(`The numbers in ${shortened(name)} are too ${size} for a query's arithmetic. Change their unit.`);
  }
  const branches: SqlBranch[] = [
    [`abs(${x}) < ${number(SIZES.least)}`, number(0)],
    [`abs(${x}) > ${number(SIZES.most)}`, `sign(${x}) * ${number(SIZES.most)}`],
  ];
  return sqlCase(branches, x);
}

/** A natural spline is a cubic between knots and a line beyond them. Each piece is found from four of its values. */
function splineColumns(steps: SqlSteps, name: string, basis: Basis & { kind: 'ns' }, value: string): string[] {
  const { number } = steps.dialect;
  const knots = [...new Set(basis.knots)];
  const width = knots.at(-1)! - knots[0];
  const x = steps.named(name, sqlHeld(steps, name, value, [1 / width]));
  const pieces = [knots[0], ...knots].map((from, i) => {
    const isLine = i === 0 || i === knots.length;
    const step = i === 0 ? -width : isLine ? width : (knots[i] - from) / 3;
    const values = basisColumns(
      basis,
      Float64Array.from(range(4), (k) => from + k * step),
    );
    return { from, step, isLine, values };
  });
  const byPiece = (results: string[]) =>
    sqlCase(
      knots.map((knot, i) => [`${x} < ${number(knot)}`, results[i]]),
      results.at(-1),
    );
  const t = steps.named(name, byPiece(pieces.map(({ from, step }) => `(${x} - ${number(from)}) / ${number(step)}`)));
  // Newton's form, from the forward differences at t = 0, 1, 2 and 3.
  const polynomial = ([a, b, c, d]: Float64Array, isLine: boolean) => {
    const [second, third] = [(c - 2 * b + a) / 2, (d - 3 * c + 3 * b - a) / 6].map(number);
    const bend = isLine ? '' : ` + (${t} - 1) * (${second} + (${t} - 2) * ${third})`;
    return `${number(a)} + ${t} * (${number(b - a)}${bend})`;
  };
  return range(basis.knots.length - 1).map((k) =>
    steps.named(name, byPiece(pieces.map(({ values, isLine }) => polynomial(values[k], isLine)))),
  );
}

function basisOf(steps: SqlSteps, name: string, basis: Basis, x: string): string[] {
  if (basis.kind === 'ns') return splineColumns(steps, name, basis, x);
  const { number } = steps.dialect;
  const { power, times, over, total } = sqlArithmetic(steps);
  if (basis.kind === 'powers') return range(basis.size).map((k) => (k === 0 ? x : power(x, number(k + 1))));
  const { centres, norms } = basis;
  const columns = [number(0), number(1 / norms[0])];
  centres.forEach((centre, k) => {
    const raised = times(total([x, number(centre)], ['-']), columns[k + 1]);
    columns.push(over(total([raised, times(number(norms[k]), columns[k])], ['-']), number(norms[k + 1])));
  });
  return columns.slice(2);
}

/** A number for each model column that is one, and a label for each that is a category. */
export function sqlModelColumns(scope: SqlScope, { variables, terms }: Expansion): string[] {
  const { steps } = scope;
  const { number, text } = steps.dialect;
  const { times } = sqlArithmetic(steps);
  const columns = variables.map(({ formula }) => sqlFormulaColumn(scope, formula));

  const factorsOf = (v: number): { sql: string; isIndicator?: boolean }[] => {
    const { name, coding, basis } = variables[v];
    if (coding.type === 'categorical') {
      const level = sqlLevel(steps, coding, columns[v], 'commonest');
      const indicator = (one: string) => sqlCase([[`${level} = ${text(one)}`, number(1)]], number(0));
      return coding.levels.map((one) => ({ sql: steps.named(`${name} ${one}`, indicator(one)), isIndicator: true }));
    }
    const filled = steps.named(name, `COALESCE(${columns[v]}, ${number(coding.fill)})`, 'filled');
    return (basis ? basisOf(steps, name, basis, filled) : [filled]).map((sql) => ({ sql }));
  };

  return terms.flatMap((term, t) => {
    if (staysOneColumn({ variables }, term)) return columns[term[0]];
    const sides = term.map((v) =>
      factorsOf(v).slice(Number(variables[v].coding.type === 'categorical' && !keepsFirstLevel(terms, t, v))),
    );
    const crossed = sides.reduce((left, right) =>
      right.flatMap((b) =>
        left.map((a) => ({
          sql: a.isIndicator || b.isIndicator ? steps.named('crossing', `${a.sql} * ${b.sql}`) : times(a.sql, b.sql),
          isIndicator: a.isIndicator && b.isIndicator,
        })),
      ),
    );
    return crossed.map(({ sql }) => sql);
  });
}
