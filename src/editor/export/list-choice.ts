// One question settles what a scored file holds. Enter alone gives every row.
import * as vscode from 'vscode';
import type { ListChoice } from '../../core/export/new-rows';
import { parseTop, rowsKept, TOP_FORMS, type Top } from '../../core/export/top-list';
import { count, counted, exactPercent } from '../../core/text/format';
import type { Scorable } from '../../protocol/calls';
import { answerTo, inertText } from '../workspace/prompts';

type Item = vscode.QuickPickItem & { choice?: ListChoice };

function itemsFor({ rows, classes, positive }: Scorable, top?: Top): Item[] {
  if (!top) return [{ label: 'All rows', description: `${count(rows)}, in the file’s order`, choice: {} }];
  const label = `The top ${'rows' in top ? count(top.rows) : exactPercent(top.share)}`;
  const kept = counted(rowsKept(top, rows), 'row');
  const description = inertText(`${kept}, likeliest ${positive === null ? '' : `to be ${classes[positive]} `}first`);
  return [{ label, description, choice: { top } }];
}

function itemsWhenTyped(scorable: Scorable, typed: string): Item[] {
  if (typed.trim() === '') return [...itemsFor(scorable), ...itemsFor(scorable, { share: scorable.topShare ?? 0.1 })];
  const top = parseTop(typed);
  return top ? itemsFor(scorable, top) : [{ label: `Type ${TOP_FORMS}` }];
}

function pickList(file: string, scorable: Scorable): Promise<ListChoice | undefined> {
  const pick = vscode.window.createQuickPick<Item>();
  pick.title = inertText(`What to write of ${file}`);
  pick.placeholder = 'For the top rows, type how many, such as 1000 or 5%';
  pick.ignoreFocusOut = true;
  const offer = (typed: string) =>
    (pick.items = itemsWhenTyped(scorable, typed).map((item) => ({ ...item, alwaysShow: true })));
  offer('');
  pick.onDidChangeValue(offer);
  return new Promise<ListChoice | undefined>((resolve) => {
    pick.onDidAccept(() => pick.selectedItems[0]?.choice && resolve(pick.selectedItems[0].choice));
    pick.onDidHide(() => resolve(undefined));
    pick.show();
  }).finally(() => pick.dispose());
}

/** With more than two classes, the top rows need a second question: the class to rank by. */
export async function askForList(file: string, scorable: Scorable): Promise<ListChoice> {
  const choice = await answerTo(pickList(file, scorable));
  if (!choice.top || scorable.positive !== null) return choice;
  const items = scorable.classes.map((name) => ({ label: inertText(name), name }));
  const { name } = await answerTo(vscode.window.showQuickPick(items, { title: 'The class to rank the rows by' }));
  return { ...choice, top: { ...choice.top, class: name } };
}
