import { readFileSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';

export const packaged = (name) => readFileSync(new URL(`../data/${name}.csv`, import.meta.url));

/** Seeded patients: the outcome follows the age, the dose and the ward, with noise. */
export function patients(count, { seed = 1, classes = ['no', 'yes'], gaps = false } = {}) {
  let state = seed + 1;
  const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
  const uniform = () => below(1e6) / 1e6;
  const gap = (value) => (gaps && below(12) === 0 ? '' : value);
  return Array.from({ length: count }, (_, i) => {
    const [age, dose, ward] = [20 + below(600) / 10, (below(400_000) - 100_000) / 100, below(3)];
    const risk = ((age - 50) / 30 + dose / 3000 + ward / 2 + 4 * uniform()) / 5.5;
    return {
      age: gap(age),
      dose: gap(dose),
      ward: gap(['east', 'North', 'west'][ward]),
      visits: ['0', '1', '2', '10', '3+'][below(5)],
      site: 1 + (i % 23),
      outcome: classes[Math.max(0, Math.min(classes.length - 1, Math.floor(risk * classes.length)))],
    };
  });
}

export const csv = (rows, options = {}) => stringify(rows, { header: true, ...options });

/** Changes or adds columns. */
export const changed = (rows, change) => rows.map((row, i) => ({ ...row, ...change(row, i) }));
