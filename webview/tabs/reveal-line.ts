import type { Editor } from '../components/context';
import type { ChartClick } from '../components/live-view';

/** Opens a scored row's line, which under `file` validation is in the test file. */
export function revealLine({ post, report }: Editor, line: number): void {
  post({ type: 'reveal', place: { file: report?.validation.method === 'file' ? 'other' : 'data', line } });
}

export function pointOpener(editor: Editor) {
  return ({ datum }: ChartClick) => typeof datum?.line === 'number' && revealLine(editor, datum.line);
}
