import { definitionOf, nameInSentence, type ModelName } from '../../models/registry';
import { missingPhrase } from '../../plan/missing';
import type { Plan } from '../../plan/plan';
import type { Note } from '../../problem';
import { listed } from '../../text/wording';

/** The notes on missing cells and on levels say what most models do. This makes them true of the models `names`. */
export function cellNotesFor(names: ModelName[], { features, options }: Plan, notes: Note[]): Note[] {
  const taking = names.filter((name) => definitionOf(name).takesMissing);
  const skipping = names.filter((name) => definitionOf(name).skipsUnseenLevels);
  const lumps = names.some((name) => !definitionOf(name).keepsAllLevels?.(options[name]));
  const theyDo = (who: ModelName[], verb: string) =>
    `${listed(who.map(nameInSentence))} ${verb}${who.length > 1 ? '' : 's'}`;
  const reworded = ({ code, message }: Note) => {
    if (code === 'imputed' && taking.length > 0) {
      return taking.length < names.length
        ? `${message} But ${theyDo(taking, 'take')} them as they are.`
        : `Rows with ${missingPhrase(features)} stay in: ${theyDo(taking, 'take')} them as they are.`;
    }
    if (code !== 'unseen-level' || skipping.length === 0) return message;
    return skipping.length < names.length
      ? `${message} But ${theyDo(skipping, 'score')} them without it.`
      : message.replace('as the commonest level', 'without it');
  };
  return notes.filter(({ code }) => lumps || code !== 'lumped').map((note) => ({ ...note, message: reworded(note) }));
}
