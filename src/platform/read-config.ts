import { stripComments } from 'jsonc-parser';
import { decodedConfig } from '../core/config/written';
import { Fault } from '../core/problem';
import type { FileStore } from './file-store';
import { locationText } from './locations';
import { textKindOf } from './utf8-check';

export function notUtf8(file: string): Fault {
  return new Fault(`The config ${locationText(file)} is not UTF-8 text. Save it as UTF-8.`);
}

/** A config's text less any byte order mark, or undefined for no file. Only its comments may be in another encoding. */
export async function readSavedConfig(files: FileStore, file: string): Promise<string | undefined> {
  const bytes = await files.readIfThere(file);
  if (!bytes) return undefined;
  const text = decodedConfig(bytes);
  if (stripComments(text).includes('\uFFFD') && (await textKindOf([bytes])).kind === 'other') throw notUtf8(file);
  return text;
}
