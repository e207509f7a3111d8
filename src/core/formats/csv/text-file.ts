import { Fault, type Fix } from '../../problem';
import { LIMITS, megabytes } from '../../table/limits';

/** What the parser knows of the file that its text comes from. */
export interface TextFile {
  name: string;
  encoding: string;
  bom: boolean;
  /** Which file a fault's line is in. */
  role: 'data' | 'other';
}

/** A fault at one line. `rest` finishes the sentence "In churn.csv, line 7 …". */
export function lineFault(file: TextFile, line: number, rest: string, fixes?: Fix[]): Fault {
  return new Fault(`In ${file.name}, line ${line} ${rest}`, { place: { file: file.role, line }, fixes });
}

export function tooLong(file: TextFile, line: number, what: 'cell' | 'row'): Fault {
  const cause = `has a ${what} of over ${megabytes(LIMITS[`${what}Bytes`])}, which is the limit.`;
  return lineFault(file, line, `${cause} Shorten it, or close a quote left open there.`);
}
