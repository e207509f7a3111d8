// The quick picks of "Fit classifier". Enter at each one gives a sensible answer.
import * as vscode from 'vscode';
import { CLASS_VALUES, medianSplit } from '../../core/config/response-edits';
import { identityOf, titleOf, type ModelId, type ModelIdentity } from '../../core/models/identity';
import { definitionOf, MODEL_NAMES } from '../../core/models/registry';
import { Fault, type Fix, type Problem } from '../../core/problem';
import type { ColumnOutline, Outline } from '../../core/table/outline';
import { Cancelled } from '../../core/task-context';
import { brief } from '../../core/text/format';
import { fileName } from '../../platform/locations';
import { columnKind, commonestValues } from '../config/column-text';
import type { Answers } from '../config/starter';
import { showText, useEncoding } from '../workspace/open-text';
import { answerTo, inertText, showError } from '../workspace/prompts';

const separator = (label: string) => ({ label, kind: vscode.QuickPickItemKind.Separator, name: '' });
const headed = <T>(label: string, items: T[]) => (items.length ? [separator(label), ...items] : []);

/** Says why a table cannot be read, and offers the fixes, the likeliest first. With no fix, it leads to the line. */
export async function pickFix(data: string, { message, place, fixes = [] }: Problem, encoding?: string): Promise<Fix> {
  if (fixes.length > 0) {
    const items = fixes.map((fix) => ({ ...fix, label: inertText(fix.title) }));
    const title = inertText(`How to read ${fileName(data)}`);
    return answerTo(vscode.window.showQuickPick(items, { title, placeHolder: message, ignoreFocusOut: true }));
  }
  // The user is about to mend the table, with the button or without.
  await useEncoding(data, encoding);
  const line = place?.line;
  if (await showError(message, line ? `Show line ${line}` : undefined)) await showText(data, { line, encoding });
  throw new Cancelled();
}

/** A number that is to be split comes with the derived column that does it. */
export async function pickResponse(
  file: string,
  { columns, responses }: Outline,
): Promise<Pick<Answers, 'response' | 'split'>> {
  const item = ({ name }: ColumnOutline, description: string, split?: Answers['split']) => ({
    label: inertText(name),
    description: inertText(description),
    name,
    split,
  });
  const asClasses = (column: ColumnOutline) => item(column, commonestValues(column, 4));
  const likely = responses.map((position) => columns[position]);
  const doubtful = likely.filter(({ range, distinct }, i) => i > 0 && range && distinct > CLASS_VALUES.most);
  const names = columns.map(({ name }) => name);
  const splits = columns.flatMap((column) => {
    const { name, range, distinct, leftOut } = column;
    if (!range || leftOut || distinct <= CLASS_VALUES.few) return [];
    const high = range.sign === '>' ? `above ${brief(range.median)}` : `${brief(range.median)} or more`;
    return item(column, `Split at the median: ${high}, or not`, medianSplit(name, range.sign, names));
  });
  if (likely.length + splits.length === 0) {
    throw new Fault(
      `No column of ${file} holds classes to predict. Add one with a few repeated values, such as yes and no.`,
    );
  }
  const items = [
    ...likely.filter((column) => !doubtful.includes(column)).map(asClasses),
    ...headed('numbers', splits),
    ...headed('each value as a class', doubtful.map(asClasses)),
  ];
  const options = { title: inertText(`Response of ${file}`), placeHolder: 'Which column should be predicted?' };
  const picked = await answerTo(vscode.window.showQuickPick(items, { ...options, ignoreFocusOut: true }));
  return { response: picked.name, split: 'split' in picked ? picked.split : undefined };
}

export async function pickFeatures({ columns }: Outline, response: string): Promise<string[]> {
  const items = columns
    .filter(({ name }) => name !== response)
    .map((column) => ({
      label: inertText(column.name),
      description: inertText(column.leftOut ?? columnKind(column)),
      picked: !column.leftOut,
      name: column.name,
    }));
  if (items.length === 0) throw new Fault('The table has only one column. Add the columns to predict it from.');
  const usable = items.filter(({ picked }) => picked);
  const leftOut = items.filter(({ picked }) => !picked);
  for (let placeHolder = 'Untick any that would not be known when predicting'; ; placeHolder = 'Tick at least one') {
    const options = { title: inertText(`Features to predict ${response} from`), placeHolder, ignoreFocusOut: true };
    const picked = await answerTo(
      vscode.window.showQuickPick([...usable, ...headed('left out', leftOut)], { ...options, canPickMany: true }),
    );
    const names = new Set(picked.map(({ name }) => name));
    if (names.size > 0) return items.map(({ name }) => name).filter((name) => names.has(name));
  }
}

export async function pickModel<Id extends ModelId>(last: Id, variants: ModelIdentity[] = []): Promise<Id> {
  const items = [...new Set([last, ...MODEL_NAMES, ...variants.map(({ name }) => name)])].map((name) => ({
    label: titleOf(name),
    ...definitionOf(identityOf(name, variants).model).phrases,
    name: name as Id,
  }));
  const options = { title: 'Model', placeHolder: 'Which model? The panel can switch, or compare them all.' };
  return (await answerTo(vscode.window.showQuickPick(items, { ...options, ignoreFocusOut: true }))).name;
}
