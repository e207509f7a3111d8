import { spaced } from '../../math/vector';
import type { Note } from '../../problem';
import { valuesOrCodes, type Column } from '../../table/column';
import { lineName } from '../../table/file-kind';
import { counted } from '../../text/wording';
import { firstEqualRows } from '../equal-rows';
import { groupingOf, type Plan, type Validation } from '../plan';

type Sample = Pick<Plan, 'features' | 'rows' | 'y'>;

/** Rows on one side are never parted. */
type Side = (row: number) => number;

/** How many rows are copies, and one of them with the row that it repeats. */
interface Copies {
  count: number;
  row: number;
  twin: number;
}

/** Fewer copies than this share of the rows cannot move a figure by much. */
const LEAST_SHARE = 0.01;
/** A repeat is a copy when fewer such rows than this are to be expected by chance. */
const CHANCE_REPEATS = 0.01;
const SAMPLED = { repeats: 200, rows: 5000 };

/** The rows that repeat another in every feature and the class, and that can be held out while their twin trains. */
export function findCopies({ features, rows, y }: Sample, side: Side): Copies | undefined {
  const twins = firstEqualRows([y, ...features.map(valuesOrCodes)], rows);
  const repeats = rows.filter((row, i) => twins[i] !== row && side(twins[i]) !== side(row));
  if (repeats.length < LEAST_SHARE * rows.length) return undefined;

  const judged = spaced(repeats, SAMPLED.repeats);
  const distinct = rows.filter((row, i) => twins[i] === row);
  const copies = unlikelyRows(features, judged, distinct, rows.length);
  if (copies.length / judged.length < Math.max(0.5, (LEAST_SHARE * rows.length) / repeats.length)) return undefined;
  return { count: repeats.length, row: copies[0], twin: twins[rows.indexOf(copies[0])] };
}

/** `sequel` says what follows from the copies. */
export function copiesNote(
  { count, row, twin }: Copies,
  { file, lines }: Pick<Plan, 'file' | 'lines'>,
  { severity, sequel, testFile }: Pick<Note, 'severity'> & { sequel: string; testFile?: string },
): Note {
  const example = `${lineName(testFile ?? file, lines[row])}${testFile ? ` of ${testFile}` : ''} repeats ${lineName(file, lines[twin])}`;
  return {
    code: 'duplicates',
    severity,
    message: `${counted(count, 'row repeats', 'rows repeat')} another in every feature and the class (${example}). ${sequel}`,
    place: { file: testFile ? 'other' : 'data', line: lines[row] },
  };
}

/** Warns of the copies that this validation parts. */
export function duplicateNotes(sample: Sample & Pick<Plan, 'file' | 'lines' | 'validation'>): Note[] {
  const { validation } = sample;
  if (validation.method === 'training') return [];
  const copies = findCopies(sample, sideOf(validation));
  if (!copies) return [];
  const sequel = 'A row tested while its copy trains flatters the model: remove the copies, or validate by groups.';
  const testFile = validation.method === 'file' ? validation.file : undefined;
  return [copiesNote(copies, sample, { severity: 'warning', sequel, testFile })];
}

export function sideOf(validation: Validation): Side {
  if (validation.method === 'file') return (row) => Number(row >= validation.firstTestRow);
  const sides = 'isTest' in validation ? validation.isTest : groupingOf(validation)?.group;
  return sides ? (row) => sides[row] : (row) => row;
}

/** Those of `repeats` that n rows would hardly hold twice, were each feature drawn by its shares among distinct rows. */
function unlikelyRows(features: Column[], repeats: Int32Array, distinct: Int32Array, n: number): Int32Array {
  const drawn = spaced(distinct, SAMPLED.rows);
  const expected = new Float64Array(repeats.length).fill(n);
  for (const cells of features.map(valuesOrCodes)) {
    const counts = new Map<number, number>();
    for (const row of drawn) counts.set(cells[row], (counts.get(cells[row]) ?? 0) + 1);
    repeats.forEach((row, i) => (expected[i] *= (counts.get(cells[row]) ?? 1) / drawn.length));
  }
  return repeats.filter((_, i) => expected[i] < CHANCE_REPEATS);
}
