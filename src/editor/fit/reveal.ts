import { isEqual } from 'es-toolkit';
import * as vscode from 'vscode';
import type { Place } from '../../core/problem';
import { isTextFile } from '../../core/table/file-kind';
import type { RowDetail } from '../../core/table/row-detail';
import { fileName } from '../../platform/locations';
import { spanOf } from '../config/names';
import { documentUri } from '../workspace/documents';
import { showText, useEncoding } from '../workspace/open-text';
import { answerTo, inertText } from '../workspace/prompts';
import type { LiveFit } from './live-fit';

/**
 * Opens a place that the panel shows, unless another record may lie at that line by now. A row that no editor can show
 * goes to `showRow`.
 */
export async function reveal(
  fit: LiveFit,
  { place, latest = false }: { place: Place; latest?: boolean },
  viewColumn: vscode.ViewColumn,
  showRow: (row: RowDetail) => void,
): Promise<void> {
  if (place.file === 'config') {
    const file = fit.inputs.config?.path;
    if (!file) return;
    await useEncoding(file);
    const document = await vscode.workspace.openTextDocument(documentUri(file));
    const line = place.line ?? document.positionAt(spanOf(document.getText(), place.path).start).line + 1;
    return showText(file, { viewColumn, line });
  }

  // A fault is the latest run's. Every other line is the report's, which may be older.
  const isFault = fit.status.type === 'problem' && isEqual(fit.status.problem.place, place);
  const { stamps, data, test, encoding } = isFault || latest ? fit.inputs : (fit.result ?? fit).inputs;
  const file = (place.file === 'other' && test) || data;
  if (!isTextFile(fileName(file))) return showRow(await fit.row(place, isFault || latest));
  if (!(await stamps.changed([file])) && !stamps.edited(file)) {
    return showText(file, { viewColumn, line: place.line, encoding });
  }
  const message = `${fileName(file)} has changed since it was read, so line ${place.line} may hold another row now.`;
  await answerTo(vscode.window.showWarningMessage(inertText(message), 'Fit again'));
  fit.refit();
}
