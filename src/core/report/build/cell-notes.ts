import { nameInSentence, type ModelId } from '../../models/identity';
import { definitionOf } from '../../models/registry';
import { missingPhrase } from '../../plan/missing';
import { specOf, type Plan } from '../../plan/plan';
import type { Note } from '../../problem';
import { listed } from '../../text/wording';

/** The notes on missing cells, levels and skew say what most models do. This makes them true of the models `names`. */
export function cellNotesFor(names: ModelId[], plan: Plan, notes: Note[]): Note[] {
  const { features } = plan;
  const definition = (name: ModelId) => definitionOf(specOf(plan, name).name);
  const taking = names.filter((name) => definition(name).takesMissing);
  const skipping = names.filter((name) => definition(name).skipsUnseenLevels);
  const lumps = names.some((name) => !definition(name).keepsAllLevels?.(specOf(plan, name).options));
  const mindsSkew = names.some((name) => !definition(name).usesOrderOnly);
  const theyDo = (who: ModelId[], verb: string) =>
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
  return notes
    .filter(({ code }) => (lumps || code !== 'lumped') && (mindsSkew || code !== 'skewed'))
    .map((note) => ({ ...note, message: reworded(note) }));
}
