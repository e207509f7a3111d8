import { definitionOf, nameInSentence, type ModelName } from '../../models/registry';
import { missingPhrase } from '../../plan/missing';
import type { Plan } from '../../plan/plan';
import type { Note } from '../../problem';
import { listed } from '../../text/wording';

/** The notes on missing cells and on levels say what most models do. This makes them true of the models `names`. */
export function cellNotesFor(names: ModelName[], { features, options }: Plan, notes: Note[]): Note[] {
  const taking = names.filter((name) => definitionOf(name).takesMissing);
  if (taking.length === 0) return notes;
  const lumps = names.some((name) => !definitionOf(name).keepsAllLevels?.(options[name]));
  const who = listed(taking.map(nameInSentence));
  const [all, s] = [taking.length === names.length, taking.length === 1 ? 's' : ''];
  const reworded = ({ code, message }: Note) => {
    if (code === 'imputed') {
      return all
        ? `Rows with ${missingPhrase(features)} stay in, and nothing is filled in: ${who} take${s} them as they are.`
        : `${message} But ${who} take${s} them as they are.`;
    }
    if (code !== 'unseen-level') return message;
    return all ? message.replace('as the commonest level', 'without it') : `${message} But ${who} score${s} them without it.`;
  };
  return notes.filter(({ code }) => lumps || code !== 'lumped').map((note) => ({ ...note, message: reworded(note) }));
}
