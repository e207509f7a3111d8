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

/** The 60% quantile of the standard normal distribution. */
const CUT = 0.2533;

/**
 * The path of a table of correlated normal features and a response `y`, written on first use. Two rows in five are
 * "yes"; they have 1.2 times the spread, and a mean of 1/j in the j-th feature.
 */
export async function tableOf(rows, columns) {
  const file = path.join(FOLDER, `${rows}x${columns}.csv`);
  if (fs.existsSync(file)) return file;
  fs.mkdirSync(FOLDER, { recursive: true });
  const normal = normals(1);
  const names = Array.from({ length: columns }, (_, j) => `x${j + 1}`);
  const out = fs.createWriteStream(`${file}.part`);
  out.write(`${names},y\n`);
  for (let row = 0; row < rows; row++) {
    const [spread, shift, label] = normal() > CUT ? [1.2, 1, 'yes'] : [1, 0, 'no'];
    const shared = 0.4 * normal();
    const line = `${names.map((_, j) => (shared + spread * normal() + shift / (j + 1)).toFixed(4))},${label}\n`;
    if (!out.write(line)) await new Promise((resolve) => out.once('drain', resolve));
  }
  await finished(out.end());
  fs.renameSync(`${file}.part`, file);
  return file;
}
