import { Fault, type Problem } from '../problem';
import { editedText } from './edit-text';
import { parseConfig } from './parse';
import type { Config } from './schema';

/** A config that says nothing. An empty response is none. */
export const BLANK_CONFIG = '{"response": ""}';

const MOST_FAULTS = 10;

/** The config less its faulty keys, and the first fault. The lack of a response is none. */
export function partialConfig(written: string): { config: Config; problem?: Problem } {
  let problem: Problem | undefined;
  for (let text = written, faults = 0; faults < MOST_FAULTS; faults++) {
    try {
      return { config: parseConfig(text), problem };
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const { place } = error.problem;
      const key = place?.file === 'config' ? place.path.at(0) : undefined;
      if (key !== 'response') problem ??= error.problem;
      if (key === undefined) break;
      text = editedText(text, [{ path: [key], value: key === 'response' ? '' : undefined }]);
    }
  }
  return { config: parseConfig(BLANK_CONFIG), problem };
}
