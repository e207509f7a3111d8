// What the fitters' JSON forms share. Every later release must read what these write.
import * as z from 'zod';
import { sum } from '../math/vector';
import type { Coding } from '../prepare/coding';
import type { Term } from '../prepare/terms';
import { Fault, type Json } from '../problem';
import { quote } from '../text/wording';

/** What a model's parameters refer to: its source columns, and the classes that its training rows held. */
export interface ModelShape {
  codings: Coding[];
  classes: string[];
}

/** A fitter's parameters as readable JSON, which names columns, levels and classes in place of their positions. */
export interface JsonForm<P> {
  write(parameters: P, shape: ModelShape): Json;
  /** Throws a ZodError or a Fault unless the result is safe to score with. */
  read(json: unknown, shape: ModelShape): P;
}

export const numbersOfLength = (length: number) => z.array(z.number()).length(length);

/** Finds a name's position among `names`, which must be distinct. `kind` is what they name, such as "column". */
export function positionAmong(names: string[], kind: string): (name: string) => number {
  const positions = new Map(names.map((name, position) => [name, position]));
  const repeated = names.find((name, position) => positions.get(name) !== position);
  if (repeated !== undefined) throw new Fault(`the ${kind} ${quote(repeated)} is listed twice`);
  return (name) => {
    const position = positions.get(name);
    if (position === undefined) throw new Fault(`the ${kind} ${quote(name)} is unknown`);
    return position;
  };
}

/** Finds columns and their levels by name. A number has no level, which is -1. */
export function termFinder(codings: Coding[]): (column: string, level?: string) => Term {
  const featureOf = positionAmong(
    codings.map(({ name }) => name),
    'column',
  );
  const levelsOf = codings.map((coding) => positionAmong(coding.type === 'numeric' ? [] : coding.levels, 'level'));
  return (column, level) => {
    const feature = featureOf(column);
    return { feature, level: level === undefined ? -1 : levelsOf[feature](level) };
  };
}

export function checkClassOrder(listed: string[], { classes }: ModelShape): void {
  if (listed.length !== classes.length || listed.some((name, k) => name !== classes[k]))
    throw new Fault("the parameters' classes are not the model's");
}

export function checkColumnType(coding: Coding, type: Coding['type']): void {
  if (coding.type !== type) throw new Fault(`the column ${quote(coding.name)} is not ${type}`);
}

export function checkPriors(priors: number[]): void {
  if (Math.abs(sum(priors) - 1) > 1e-9) throw new Fault('the priors do not sum to 1');
}

export const savedTerm = z.strictObject({ column: z.string(), level: z.string().optional() });

export function writeTerm({ feature, level }: Term, { codings }: ModelShape): Record<string, string> {
  const coding = codings[feature];
  return coding.type === 'numeric' ? { column: coding.name } : { column: coding.name, level: coding.levels[level] };
}

/** The terms must follow the order of the columns and their levels, as the design matrix does. */
export function readTerms(saved: z.infer<typeof savedTerm>[], { codings }: ModelShape): Term[] {
  const find = termFinder(codings);
  const terms = saved.map(({ column, level }) => find(column, level));
  terms.forEach(({ feature, level }, j) => {
    const name = quote(codings[feature].name);
    if (level < 0 && codings[feature].type !== 'numeric') throw new Fault(`a term of ${name} lacks its level`);
    if (j > 0 && (feature - terms[j - 1].feature || level - terms[j - 1].level) <= 0)
      throw new Fault(`a term of ${name} is repeated or out of order`);
  });
  return terms;
}
