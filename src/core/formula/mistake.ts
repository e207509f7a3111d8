/** Some characters of a text, counted from 0. `end` is past the last. */
export interface Span {
  start: number;
  end: number;
}

/** A fault in a formula's text. Whoever knows where the formula stands turns it into a `Fault`. */
export class Mistake extends Error {
  readonly span: Span;

  /** `replacement` is the text that most likely belongs in place of the span. */
  constructor(
    message: string,
    { start, end }: Span,
    readonly replacement?: string,
  ) {
    super(message);
    this.span = { start, end };
  }
}

export const FORMULA_LIMITS = {
  characters: 2000,
  /** Brackets and signs within each other. */
  nesting: 30,
  /** Operations that each take the one before, as in a long sum. */
  depth: 200,
  /** The values of one list, such as 1:12. */
  listed: 1000,
  derived: 200,
  /** Derived columns that each use the one before. */
  chain: 20,
  degree: 20,
  splineColumns: 50,
  /** The variables of one crossing. */
  crossed: 10,
};
