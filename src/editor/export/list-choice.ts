// One question settles what a scored file holds. Enter alone gives every row.
import * as vscode from 'vscode';
import type { ListChoice } from '../../core/export/new-rows';
import { parseTop, rowsKept, TOP_FORMS, type Top } from '../../core/export/top-list';
import { exactPercent } from '../../core/text/format';
import { counted, countText } from '../../core/text/wording';
import type { Scorable } from '../../protocol/calls';
import { answerTo, inertText } from '../workspace/prompts';

type Item = vscode.QuickPickItem & { choice?: ListChoice };

const REASON_COUNTS = [1, 3, 5];

/** These rows by themselves, and then with reasons. */
function itemsFor({ rows, classes, positive, givesReasons }: Scorable, top?: Top): Item[] {
  const label = top ? `The top ${'rows' in top ? countText(top.rows) : exactPercent(top.share)}` : 'All rows';
  const order = top
    ? `likeliest ${positive === null ? '' : `to be ${classes[positive]} `}first`
    : 'in the file’s order';
  const description = inertText(`${counted(top ? rowsKept(top, rows) : rows, 'row')}, ${order}`);
  const withReasons = (reasons: number) => ({
    label: `${label}, with ${counted(reasons, 'reason')} each`,
    choice: { top, reasons },
  });
  return [{ label, description, choice: { top } }, ...(givesReasons ? REASON_COUNTS.map(withReasons) : [])];
}

function itemsWhenTyped(scorable: Scorable, typed: string): Item[] {
  const separator = { label: '', kind: vscode.QuickPickItemKind.Separator };
  if (typed.trim() === '')
    return [...itemsFor(scorable), separator, ...itemsFor(scorable, { share: scorable.topShare ?? 0.1 })];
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
