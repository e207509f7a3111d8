import { Fault } from '../core/problem';
import { isTextFile, tableStem } from '../core/table/file-kind';
import type { HostFiles } from '../protocol/calls';
import { fileName, locationText } from './locations';

/** The stamp of a file that does not exist. */
export const ABSENT = 'absent';

/** Files on the disk or in one of the editor's file systems. What stops a read or a write is thrown as a `Fault`. */
export interface FileStore extends HostFiles {
  /** In chunks, where the file system can give less than all of it. */
  read(location: string): AsyncIterable<Uint8Array>;
  /** Under any name, and through any link. */
  sameFile(a: string, b: string): Promise<boolean>;
  /** Refuses, before any long work, a location that cannot be written or that is one of the inputs. */
  checkOutput(location: string, inputs: string[]): Promise<void>;
  /** Writes a new file, never over another. */
  create(location: string, content: Uint8Array): Promise<void>;
}

export const NO_SUCH_FILE = 'there is no such file. It may have been moved or deleted';
export const NOT_A_FILE = 'it is a folder or a stream. Name a file';

export const cannotRead = (location: string, cause: string) =>
  new Fault(`Cannot read ${locationText(location)}: ${cause}.`);

export const cannotCreate = (location: string, cause: string) =>
  new Fault(`Cannot write ${locationText(location)} (${cause}). Copy the table to a folder that you can write to.`);

/** No output may replace an input. All are plain, so none may pass for a workbook, a Parquet file or a packed one. */
export async function checkOutputName(
  location: string,
  inputs: string[],
  sameFile: FileStore['sameFile'],
): Promise<void> {
  for (const input of inputs) {
    if (await sameFile(location, input)) {
      const loss = `would overwrite the input ${fileName(input)}`;
      throw new Fault(`Writing ${locationText(location)} ${loss}. Choose another name.`);
    }
  }
  const name = fileName(location);
  if (isTextFile(name)) return;
  const cause = 'that kind of file is only read. Tables are written as CSV';
  throw new Fault(`Cannot write ${locationText(location)}: ${cause}, so choose a name such as ${tableStem(name)}.csv.`);
}
