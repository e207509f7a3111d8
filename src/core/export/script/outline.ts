// The order of a script's sections, under its title.
import { nameInSentence, titleOf } from '../../models/identity';
import { counted, listed } from '../../text/wording';
import { blocks, comment, heading, lines, type Lines } from '../source/lines';
import type { ScriptPlan } from './script-plan';

function title({ plan, report, models }: ScriptPlan): string {
  const [failed, notRun] = ['failed', 'not-run'].map((wanted) =>
    report.models.filter(({ status }) => status === wanted).map(({ name }) => titleOf(name)),
  );
  // No text of the user's stands on the first two lines, where Python would take "coding: x" for an order.
  return lines(
    comment(`Classification by ${listed([...new Set(models.map(({ model }) => nameInSentence(model)))], Infinity)}`),
    '#',
    comment(
      `Predicts ${plan.response} in ${plan.file} from ${counted(plan.features.length, 'feature')} (${report.validation.label}).`,
    ),
    failed.length > 0 && comment(`${listed(failed)} could not be fitted to this table.`),
    notRun.length > 0 && comment(`Not run, to save time: ${listed(notRun)}.`),
    comment('Exported from Classify CSV.'),
  );
}

type Section = 'imports' | 'table' | 'folds' | 'terms' | 'models' | 'evaluation' | 'results';

/** The whole script, from each section's blocks. */
export function outline(script: ScriptPlan, sections: Record<Section, Lines[]>): string {
  const under = (words: string, section: Section) =>
    lines(sections[section]) && blocks(heading(words), ...sections[section]);
  return `${blocks(
    title(script),
    ...sections.imports,
    under('The table', 'table'),
    under('The rows to hold out', 'folds'),
    under('From columns to terms', 'terms'),
    under(script.models.length > 1 ? 'The models' : 'The model', 'models'),
    under('Evaluation', 'evaluation'),
    under('Results', 'results'),
  )}\n`;
}
