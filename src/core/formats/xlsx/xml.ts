import { decode, Parser } from 'saxen';
import { LIMITS } from '../../table/limits';
import type { ZipEntry } from './archive';

export type Attributes = Record<string, string | undefined>;

/** Names lack their prefix. Attribute values are as written: `unescaped` gives their text. */
export interface XmlHandlers {
  open(name: string, attributes: () => Attributes): void;
  /** `text` is what the element holds after its last child. */
  close?(name: string, text: string): void;
}

const MOST_DEPTH = 100;

/** saxen would cut a reference past U+FFFF, such as an emoji's, to 16 bits. */
export function unescaped(xml: string): string {
  if (!xml.includes('&')) return xml;
  return xml.replace(/&(?:#(x[\da-f]+|\d+)|\w+);/gi, (entity, code?: string) =>
    code ? String.fromCodePoint(Number(`0${code}`)) : decode(entity),
  );
}

/** Parses a part as it is unpacked. After each chunk it yields the share that is done. */
export async function* parsing(part: ZipEntry, { open, close }: XmlHandlers): AsyncGenerator<number> {
  const local = (name: string) => name.slice(name.indexOf(':') + 1);
  let [text, depth] = ['', 0];
  const parser = new Parser()
    .on('text', (piece) => (text += unescaped(piece)))
    .on('cdata', (piece) => (text += piece))
    .on('openTag', (name, attributes) => {
      if (++depth > MOST_DEPTH) throw new Error('its XML is nested too deeply');
      text = '';
      open(local(name), attributes);
    })
    .on('closeTag', (name) => {
      depth--;
      close?.(local(name), text);
    });
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let [held, done] = ['', 0];
  for await (const chunk of part.chunks()) {
    // saxen takes a > in a quoted value for the end of a tag that a chunk cuts, so it is given whole tags.
    held += decoder.decode(chunk, { stream: true });
    const cut = Math.max(0, held.lastIndexOf('<'));
    parser.write(held.slice(0, cut));
    held = held.slice(cut);
    if (held.length + text.length > 2 * LIMITS.cellBytes) throw new Error('a cell is longer than a workbook allows');
    done += chunk.length;
    yield done / part.size;
  }
  parser.write(held).end();
  yield 1;
}

/** Gathers a string from its runs of formatted text, without the phonetic guides that Japanese Excel adds. */
export class RichText {
  private text = '';
  private run = '';

  close(name: string, text: string): void {
    if (name === 't') [this.text, this.run] = [this.text + this.run, text];
    else if (name === 'rPh') this.run = '';
  }

  take(): string {
    const whole = this.text + this.run;
    this.text = this.run = '';
    return withControls(whole);
  }
}

/** A workbook spells a control character as _x000D_. */
export const withControls = (text: string) =>
  text.includes('_x')
    ? text.replace(/_x([\da-fA-F]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16)))
    : text;
