import fs from 'node:fs';
import path from 'node:path';
import { finished } from 'node:stream/promises';

export const FOLDER = '.cache/bench';

/** Seeded standard normals: mulberry32, through Box and Muller's transform. */
function normals(seed) {
  const uniform = () => {
    let bits = (seed = (seed + 0x6d2b79f5) | 0);
    bits = Math.imul(bits ^ (bits >>> 15), bits | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return (((bits ^ (bits >>> 14)) >>> 0) + 0.5) / 2 ** 32;
  };
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.sin(2 * Math.PI * uniform());
}

/** The path of a table, written on first use. `cellsOf` makes each row's cells from a source of seeded normals. */
export async function seededTable(name, header, rows, cellsOf) {
  const file = path.join(FOLDER, `${name}.csv`);
  if (fs.existsSync(file)) return file;
  fs.mkdirSync(FOLDER, { recursive: true });
  const normal = normals(1);
  const out = fs.createWriteStream(`${file}.part`);
  out.write(`${header}\n`);
  for (let row = 0; row < rows; row++) {
    if (!out.write(`${cellsOf(normal)}\n`)) await new Promise((resolve) => out.once('drain', resolve));
  }
  await finished(out.end());
  fs.renameSync(`${file}.part`, file);
  return file;
}

const listOf = (length, item) => Array.from({ length }, (_, i) => item(i));

/** The 60% quantile of the standard normal distribution. */
const CUT = 0.2533;

/**
 * Correlated normal features and a response `y`. Two rows in five are "yes"; they have 1.2 times the spread, and a
 * mean of 1/j in the j-th feature.
 */
export function tableOf(rows, columns) {
  const names = listOf(columns, (j) => `x${j + 1}`);
  return seededTable(`${rows}x${columns}`, [...names, 'y'], rows, (normal) => {
    const [spread, shift, label] = normal() > CUT ? [1.2, 1, 'yes'] : [1, 0, 'no'];
    const shared = 0.4 * normal();
    return [...names.map((_, j) => (shared + spread * normal() + shift / (j + 1)).toFixed(4)), label];
  });
}

/**
 * Correlated features and a response `y`. Each entry of `levels` is a feature: 0 for a number, or else how many
 * levels it is cut into, the outer ones rare. The classes' means have a standard deviation of `apart` in each feature,
 * and with `skew` above 0 the later classes are rarer.
 */
export function mixedTableOf({ rows, classes, levels, apart, skew = 0 }) {
  const centre = normals(2);
  const means = listOf(classes, () => levels.map(() => apart * centre()));
  const header = [...levels.map((_, j) => `x${j + 1}`), 'y'];
  return seededTable(`${rows}x${levels.length}x${classes}`, header, rows, (normal) => {
    const draws = listOf(classes, (k) => normal() - (skew * k) / classes);
    const k = draws.indexOf(Math.max(...draws));
    const shared = 0.7 * normal();
    const cells = levels.map((count, j) => {
      const value = shared + normal() + means[k][j];
      return count ? `level${Math.floor(count / (1 + Math.exp(-value / Math.hypot(1.2, apart))))}` : value.toFixed(4);
    });
    return [...cells, `class${k}`];
  });
}

/** The shape of the census table adult: six numbers, eight categories, and one class in four. */
export const CENSUS = {
  rows: 32_561,
  classes: 2,
  levels: [0, 0, 0, 0, 0, 0, 9, 16, 7, 15, 6, 5, 2, 42],
  apart: 0.4,
  skew: 2,
};

/**
 * 100 rows of 20,000 features, of which one in 50 differs by class. In a mixed table, one feature in 500 is a category
 * and about 1% of the cells are missing.
 */
export function wideTableOf({ classes, isMixed = false }) {
  const names = listOf(20_000, (j) => `gene${j + 1}`);
  const centre = normals(2);
  const means = listOf(classes, () => names.map((_, j) => (j % 50 === 0 ? 0.8 * centre() : 0)));
  let row = 0;
  return seededTable(`wide${classes}${isMixed ? '-mixed' : ''}`, [...names, 'y'], 100, (normal) => {
    const k = row++ % classes;
    const cells = names.map((_, j) => {
      const value = 8 + means[k][j] + normal();
      if (isMixed && normal() > 2.33) return '';
      return isMixed && j % 500 === 0 ? `level${Math.round(value / 2)}` : value.toFixed(4);
    });
    return [...cells, `class${k}`];
  });
}
