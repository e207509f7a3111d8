import type { BinaryFile } from '../../core/formats/binary-file';
import { checkSignature, SIGNATURE_BYTES } from '../../core/formats/signatures';
import { Fault } from '../../core/problem';
import { megabytes } from '../../core/table/limits';
import type { Source } from '../../protocol/calls';
import type { Files } from '../ports/platform';
import { readBytes, sizeLimit, sourceSize } from '../ports/sources';

/** Refuses a file that is too big, or is not what its name says. */
export async function openFile(files: Files, source: Source): Promise<BinaryFile> {
  const size = await sourceSize(files, source);
  const name = files.name(source.path);
  const limit = sizeLimit(files, source);
  if (size > limit.bytes) throw new Fault(`${name} is ${megabytes(size)}, and ${limit.text}`);
  const bytes = (start: number, end: number) => readBytes(files, source, start, end);
  checkSignature(name, await bytes(0, SIGNATURE_BYTES));
  return { name, size, limit, bytes };
}
