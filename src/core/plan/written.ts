// A formula at its place in the config.
import { Mistake } from '../formula/mistake';
import { parseFormula, type Syntax } from '../formula/syntax';
import { Fault, setTo, type ConfigPath } from '../problem';
import { quote, shortened } from '../text/wording';

export interface Written {
  text: string;
  path: ConfigPath;
  /** The whole of its key, when that is a list. */
  list?: string[];
}

export interface Parsed extends Written {
  syntax: Syntax;
}

export function formulaFault({ text, path, list }: Written, { message, span, replacement }: Mistake): Fault {
  const key = list ? path.slice(0, -1) : path;
  const mended = text.slice(0, span.start) + replacement + text.slice(span.end);
  const title = replacement
    ? `Change to ${shortened(replacement)}`
    : `Remove ${quote(text.slice(span.start, span.end))}`;
  const fixes =
    replacement === undefined ? undefined : [setTo(title, key, list?.with(path.at(-1) as number, mended) ?? mended)];
  const where = list ? `the feature ${quote(text)}` : key.map(String).map(shortened).join('.');
  return new Fault(`In ${where}, at character ${span.start + 1}: ${message}`, {
    place: { file: 'config', path, span },
    fixes,
  });
}

/** Does some work on a formula, and tells a mistake by its place in the config. */
export function atPlace<T>(written: Written, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Mistake ? formulaFault(written, error) : error;
  }
}

/** Runs one formula's step. Where it gives undefined in place of throwing a `Fault`, the other formulas go on. */
export type Attempt = <T>(step: () => T) => T | undefined;

export const strictly: Attempt = (step) => step();

export const parsed = (written: Written): Parsed => ({
  ...written,
  syntax: atPlace(written, () => parseFormula(written.text)),
});
