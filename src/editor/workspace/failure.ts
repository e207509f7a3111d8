import { Fault, type Problem } from '../../core/problem';

/** What to tell the user of anything thrown. The stack of a bug goes to the extension host's log. */
export function problemOf(error: unknown): Problem {
  if (error instanceof Fault) return error.problem;
  console.error(error);
  const cause = error instanceof Error ? error.message : String(error);
  return {
    message: `Classify CSV met a fault of its own (${cause}). Try again; the Extension Host log has the details.`,
  };
}
