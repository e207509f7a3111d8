// Arithmetic with R's rules, in which an undefined or overflowing result is NULL. Each operation tests its operands first,
// since PostgreSQL raises an error on overflow and on underflow, and others on log(0) or 1 / 0.
import { sqlCase } from '../source/sql';
import type { SqlSteps } from './steps';

/** The logarithms of the largest double, and of one a little above the least. */
const [LOG_MOST, LOG_LEAST] = [709.78, -744];

/** Operands are names or literals, as they may be written more than once. Each result is a name. */
export function sqlArithmetic(steps: SqlSteps) {
  const { number, floor, name: dialect } = steps.dialect;
  const [zero, one] = [number(0), number(1)];
  const named = (expression: string) => steps.named('x', expression);
  const logSize = (x: string) => `ln(NULLIF(abs(${x}), 0))`;
  const inRange = (log: string, result: string) =>
    sqlCase(
      [
        [`${log} > ${LOG_MOST}`, 'NULL'],
        [`${log} < ${LOG_LEAST}`, zero],
      ],
      result,
    );
  const times = (a: string, b: string) => named(inRange(`${logSize(a)} + ${logSize(b)}`, `${a} * ${b}`));
  const ceiling = (x: string) => named(`0 - ${floor(`(0 - ${x})`)}`);

  /** C's fmod. PostgreSQL has none, but both operands are whole numbers times a power of two, and its decimals are exact. */
  function remainder(a: string, b: string): string {
    if (dialect !== 'postgres') return dialect === 'sqlite' ? `mod(${a}, NULLIF(${b}, 0))` : `${a} % NULLIF(${b}, 0)`;
    const powers = [a, b].map((x) => named(`greatest(floor(${logSize(x)} / ln(${number(2)})) - 54, -1074)::integer`));
    const least = `least(${powers.join(', ')})`;
    const [m, n] = [a, b].map(
      (x, i) => `(${x} / power(${number(2)}, ${powers[i]}))::bigint * power(2::numeric, ${powers[i]} - ${least})`,
    );
    return `CASE WHEN abs(${a}) < abs(${b}) THEN ${a} ELSE mod(${m}, NULLIF(${n}, 0))::float8 * power(${number(2)}, ${least}) END`;
  }

  /** Exact at the powers of the base, where a `floor` would show the difference. */
  function logTo(base: 2 | 10, x: string): string {
    const log = named(`CASE WHEN ${x} > 0 THEN ln(${x}) / ${number(Math.log(base))} END`);
    const power = `CASE WHEN abs(${log}) < ${base === 2 ? 1023 : 308} THEN power(${number(base)}, round(${log})) END`;
    return named(sqlCase([[`${power} = ${x}`, `round(${log})`]], log));
  }

  return {
    times,
    ceiling,
    floor: (x: string) => named(floor(x)),
    over: (a: string, b: string) => named(inRange(`${logSize(a)} - ${logSize(b)}`, `${a} / NULLIF(${b}, 0)`)),

    /** From left to right. `signs` stand between the operands. */
    total(operands: string[], signs: string[]): string {
      const most = number(Number((1.7e308 / operands.length).toPrecision(2)));
      const total = operands.map((x, i) => (i === 0 ? x : `${signs[i - 1]} ${x}`)).join(' ');
      return named(
        sqlCase(
          operands.map((x) => [`abs(${x}) > ${most}`, 'NULL']),
          total,
        ),
      );
    },

    modulo(a: string, b: string): string {
      const rest = named(remainder(a, b));
      return named(sqlCase([[`${rest} <> 0 AND (${rest} < 0) <> (${b} < 0)`, `${rest} + ${b}`]], rest));
    },

    power(a: string, b: string): string {
      const held = `CASE WHEN abs(${b}) > 1e300 THEN sign(${b}) * 1e300 WHEN abs(${b}) < 1e-300 THEN 0 ELSE ${b} END`;
      const log = named(`${held} * ${logSize(a)}`);
      return named(
        sqlCase(
          [
            [`${a} = 1 OR ${b} = 0`, one],
            [`(${a} = 0 AND ${b} < 0) OR (${a} < 0 AND ${b} <> ${floor(b)})`, 'NULL'],
          ],
          inRange(log, `power(${a}, ${b})`),
        ),
      );
    },

    exp: (x: string) => named(inRange(x, `exp(${x})`)),
    sqrt: (x: string) => named(`CASE WHEN ${x} >= 0 THEN sqrt(${x}) END`),
    log: (x: string) => named(`CASE WHEN ${x} > 0 THEN ln(${x}) END`),
    log2: (x: string) => logTo(2, x),
    log10: (x: string) => logTo(10, x),

    /** The ratio takes out the rounding of 1 + x. */
    log1p(x: string): string {
      const u = named(`1 + ${x}`);
      return named(`CASE WHEN ${u} = 1 THEN ${x} WHEN ${u} > 0 THEN ln(${u}) * (${x} / (${u} - 1)) END`);
    },

    /** As the evaluator's `rounded`. */
    round(x: string, digits: number): string {
      const scale = number(digits < 0 ? 1 / 10 ** -digits : 10 ** digits);
      const stays = digits > 0 ? 2 ** (Math.floor((15 - digits) / Math.log10(2) - 0.5) + 1) : 1e300;
      const size = `abs(${x})`;
      const scaled = named(
        `CASE WHEN ${size} < 1e-30 THEN 0 WHEN ${size} < ${number(stays)} THEN ${size} * ${scale} END`,
      );
      const whole = named(floor(scaled));
      const [down, up] = [whole, ceiling(scaled)].map((bound) => `${bound} / ${scale}`);
      const [below, above] = [`${size} - ${down}`, `${up} - ${size}`];
      const isDown = `${below} < ${above} OR (${below} = ${above} AND ${whole} = 2 * ${floor(`${whole} / 2`)})`;
      return named(
        sqlCase(
          [
            [`${scaled} IS NULL`, x],
            [isDown, `sign(${x}) * (${down})`],
          ],
          `sign(${x}) * (${up})`,
        ),
      );
    },
  };
}
