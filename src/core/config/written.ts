// A config as its file has it, unchecked.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'jsonc-parser';
import type { Json } from '../problem';

/** UTF-8, unless a byte order mark says otherwise. The text lacks the mark. */
export const decodedConfig = (bytes: Uint8Array) => new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8').decode(bytes);

/** The keys of a valid config, without its comments and with no default filled in. */
export const writtenConfig = (text: string) => parse(text) as Record<string, Json>;
