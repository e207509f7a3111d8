import { spaced } from '../math/vector';
import type { Note } from '../problem';
import type { Column } from '../table/column';
import { counted } from '../wording';
import type { Plan, Validation } from './plan';

type Sample = Pick<Plan, 'features' | 'rows' | 'y' | 'lines' | 'validation'>;

/** Fewer copies than this share of the rows cannot move a figure by much. */
const LEAST_SHARE = 0.01;
/** A repeat is a copy when fewer such rows than this are to be expected by chance. */
const CHANCE_REPEATS = 0.01;
const SAMPLED = { repeats: 200, rows: 5000 };

const cellsOf = (column: Column) => (column.type === 'numeric' ? column.values : column.codes);

/** Flags rows that repeat another in every feature and the class, and that can be held out while their twin trains. */
export function duplicateNotes(sample: Sample): Note[] {
  const { rows, lines, validation } = sample;
  if (validation.method === 'training' || mostRepeats(sample) < LEAST_SHARE * rows.length) return [];
  const twins = firstTwins(sample);
  const side = sideOf(validation);
  const repeats = rows.filter((row, i) => twins[i] !== row && side(twins[i]) !== side(row));
  if (repeats.length < LEAST_SHARE * rows.length) return [];

  const judged = spaced(repeats, SAMPLED.repeats);
  const copies = unlikelyRows(
    sample.features,
    judged,
    rows.filter((row, i) => twins[i] === row),
    rows.length,
  );
  if (copies.length / judged.length < Math.max(0.5, (LEAST_SHARE * rows.length) / repeats.length)) return [];

  const [row, twin] = [copies[0], twins[rows.indexOf(copies[0])]];
  const isTestFile = validation.method === 'file';
  const example = `line ${lines[row]}${isTestFile ? ` of ${validation.file}` : ''} repeats line ${lines[twin]}`;
  return [
    {
      code: 'duplicates',
      severity: 'warning',
      message: `${counted(repeats.length, 'row repeats', 'rows repeat')} another in every feature and the class (${example}). A row tested while its copy trains flatters the model: remove the copies, or validate by groups.`,
      place: { file: isTestFile ? 'other' : 'data', line: lines[row] },
    },
  ];
}

/** Rows on one side are never parted. */
function sideOf(validation: Validation): (row: number) => number {
  if (validation.method === 'split') return (row) => validation.isTest[row];
  if (validation.method === 'groups') return (row) => validation.group[row];
  return validation.method === 'file' ? (row) => Number(row >= validation.firstTestRow) : (row) => row;
}

const FEATURES_SCREENED = 3;

/** A quick upper bound: the rows whose hash on a few features has been met before, in a set of 256 bits a row. */
function mostRepeats({ features, rows }: Sample): number {
  const screened = features.toSorted((a, b) => Number(a.type !== 'numeric') - Number(b.type !== 'numeric'));
  const hashes = hashRows(screened.slice(0, FEATURES_SCREENED).map(cellsOf), rows);
  const bits = new Int32Array(2 ** Math.min(24, Math.ceil(Math.log2(8 * rows.length))));
  let met = 0;
  for (let i = 0; i < hashes.length; i++) {
    const word = (hashes[i] >>> 5) & (bits.length - 1);
    met += (bits[word] >>> hashes[i]) & 1;
    bits[word] |= 1 << hashes[i];
  }
  return met;
}

/** For each row, the first that equals it, found through an open-addressed table of row hashes. */
function firstTwins({ features, rows, y }: Sample): Int32Array {
  const columns = [y, ...features.map(cellsOf)];
  const hashes = hashRows(columns, rows);
  const mask = 2 ** Math.ceil(Math.log2(2 * rows.length)) - 1;
  const slots = new Int32Array(mask + 1).fill(-1);
  const same = (a: number, b: number) => columns.every((cells) => Object.is(cells[a], cells[b]));
  return rows.map((row, i) => {
    let slot = hashes[i] & mask;
    for (; slots[slot] >= 0; slot = (slot + 1) & mask) {
      if (hashes[slots[slot]] === hashes[i] && same(rows[slots[slot]], row)) return rows[slots[slot]];
    }
    slots[slot] = i;
    return row;
  });
}

function hashRows(columns: (Float64Array | Int32Array)[], rows: Int32Array): Int32Array {
  const hashes = new Int32Array(rows.length);
  for (const cells of columns) mixIn(hashes, cells, rows);
  return hashes;
}

function mixIn(hashes: Int32Array, cells: Float64Array | Int32Array, rows: Int32Array): void {
  const words = new Int32Array(cells.buffer, cells.byteOffset, cells.byteLength / 4);
  const stride = words.length / cells.length;
  for (let i = 0; i < rows.length; i++) {
    const at = stride * rows[i];
    const mixed = Math.imul(hashes[i] ^ words[at], 0x9e3779b1);
    const hash = Math.imul(mixed ^ (mixed >>> 15) ^ words[at + stride - 1], 0x85ebca6b);
    hashes[i] = hash ^ (hash >>> 13);
  }
}

/** Those of `repeats` that n rows would hardly hold twice, were each feature drawn by its shares among distinct rows. */
function unlikelyRows(features: Column[], repeats: Int32Array, distinct: Int32Array, n: number): Int32Array {
  const drawn = spaced(distinct, SAMPLED.rows);
  const expected = new Float64Array(repeats.length).fill(n);
  for (const cells of features.map(cellsOf)) {
    const counts = new Map<number, number>();
    for (const row of drawn) counts.set(cells[row], (counts.get(cells[row]) ?? 0) + 1);
    repeats.forEach((row, i) => (expected[i] *= (counts.get(cells[row]) ?? 1) / drawn.length));
  }
  return repeats.filter((_, i) => expected[i] < CHANCE_REPEATS);
}
