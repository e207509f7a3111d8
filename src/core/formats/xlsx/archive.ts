// A workbook is a zip archive of XML parts.
import { Reader, ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { Fault } from '../../problem';
import { refuseUnpacked, type BinaryFile } from '../binary-file';
import { streamChunks } from '../streams';

export interface ZipEntry {
  /** Once unpacked. */
  size: number;
  chunks(): AsyncGenerator<Uint8Array>;
}

/** Finds a part by its path. The parts that are read count towards the file's limit before they are unpacked. */
export async function openArchive(file: BinaryFile): Promise<(path: string) => ZipEntry | undefined> {
  const readUint8Array = (at: number, length: number) => file.bytes(at, at + length);
  const source = Object.assign(new Reader(file), { size: file.size, readUint8Array });
  const archive = new ZipReader(source, { useWebWorkers: false, checkCrc32: true });
  const key = (path: string) => path.replaceAll('\\', '/').toLowerCase();
  const entries = new Map<string, FileEntry>();
  for await (const entry of archive.getEntriesGenerator())
    if (!entry.directory) entries.set(key(entry.filename), entry);

  const counted = new Set<FileEntry>();
  let unpacked = 0;
  async function* chunks(entry: FileEntry) {
    if (entry.encrypted) throw new Fault(`${file.name} is encrypted. Save it again without a password.`);
    // The library stops a part that outgrows the size which it declares.
    if (!counted.has(entry)) unpacked += entry.uncompressedSize;
    counted.add(entry);
    refuseUnpacked(file, unpacked);
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    yield* streamChunks(readable, entry.getData(writable));
  }
  return (path) => {
    const entry = entries.get(key(path));
    return entry && { size: entry.uncompressedSize, chunks: () => chunks(entry) };
  };
}
