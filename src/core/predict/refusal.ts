import { Fault, type Problem } from '../problem';
import type { Table } from '../table/table';

const placeOf = ({ lines }: Table, row: number) => ({ file: 'other' as const, line: lines[Math.max(0, row)] });

/** A column of a second file that cannot be read as the model needs it. `row` has the first such cell. */
export function refusal(table: Table, row: number, message: string): Fault {
  return new Fault(message, { place: placeOf(table, row) });
}

/** A column that can be read, but is too unlike the training column for its scores to be trusted. */
export function doubt(table: Table, row: number, message: string): Problem {
  return { message, place: placeOf(table, row) };
}
