import { printable } from '../core/text/printable';
import { titleOf } from '../core/models/identity';
import { ranked } from '../core/report/ranking';
import type { Report } from '../core/report/report';
import { silentContext, type Progress } from '../core/task-context';
import { fixed, percent } from '../core/text/format';
import type { CallContext } from '../protocol/calls';

/** Work that ends sooner shows nothing. */
const QUIET_MS = 500;
const REDRAW_MS = 100;
const BAR_CELLS = 20;
const CLEAR_LINE = '\r\x1b[K';
const CLEAR_LINE_ABOVE = '\x1b[A\x1b[K';

export function progressLine({ stage, done, secondsLeft }: Progress): string {
  const filled = Math.round(Math.min(1, done) * BAR_CELLS);
  const left = secondsLeft === undefined ? '' : `, about ${Math.ceil(secondsLeft)} s left`;
  return `${'█'.repeat(filled).padEnd(BAR_CELLS, '░')} ${printable(stage)} ${Math.floor(done * 100)}%${left}`;
}

/** A line for each model that has finished, the best first. */
function finishedLines(report: Report): string[] {
  const width = Math.max(...report.models.map(({ name }) => titleOf(name).length));
  return ranked(report, 'roc_auc').map(
    ({ name, metrics }) =>
      `${printable(titleOf(name)).padEnd(width)}   AUC ${fixed(metrics.roc_auc)}   accuracy ${percent(metrics.accuracy, 1)}`,
  );
}

/** Shows long work on standard error, if that is a terminal: the models so far, and a bar. It wipes them at the end. */
export async function withProgressBar<T>(work: (context: CallContext) => Promise<T>): Promise<T> {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb') return work(silentContext());
  let due = performance.now() + QUIET_MS;
  let finished: string[] = [];
  /** Wipes what was last drawn. */
  let wipe = '';
  const progress = (step: Progress) => {
    if (performance.now() < due) return;
    due = performance.now() + REDRAW_MS;
    const lines = [...finished, progressLine(step)].slice(-(stderr.rows || 24));
    stderr.write((wipe || CLEAR_LINE) + lines.map((line) => line.slice(0, (stderr.columns || 80) - 1)).join('\n'));
    wipe = CLEAR_LINE + CLEAR_LINE_ABOVE.repeat(lines.length - 1);
  };
  try {
    return await work({ ...silentContext(), progress, partial: (report) => (finished = finishedLines(report)) });
  } finally {
    if (wipe) stderr.write(wipe);
  }
}
