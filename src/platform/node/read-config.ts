import { isUtf8 } from 'node:buffer';
import fs from 'node:fs/promises';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { stripComments } from 'jsonc-parser';
import { Fault } from '../../core/problem';

export function notUtf8(file: string): Fault {
  return new Fault(`The config ${file} is not UTF-8 text. Save it as UTF-8.`);
}

/** A config's text, or undefined where there is no such file. Only its comments may be in another encoding. */
export async function readIfThere(file: string): Promise<string | undefined> {
  const bytes = await fs.readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw new Fault(`Cannot read the config ${file}: ${code === 'EISDIR' ? 'it is a folder' : code}.`);
  });
  if (!bytes) return undefined;
  const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8').decode(bytes);
  if (!isUtf8(bytes) && stripComments(text).includes('\uFFFD')) throw notUtf8(file);
  return text;
}
