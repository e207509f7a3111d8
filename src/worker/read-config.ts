import fs from 'node:fs/promises';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { Fault } from '../core/problem';

/** A config's text, or undefined where there is no such file. */
export async function readIfThere(file: string): Promise<string | undefined> {
  try {
    const bytes = await fs.readFile(file);
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8').decode(bytes);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw new Fault(`Cannot read the config ${file}: ${code === 'EISDIR' ? 'it is a folder' : code}.`);
  }
}
