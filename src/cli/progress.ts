import { printable } from '../core/export/printable';
import { silentContext, type Progress, type TaskContext } from '../core/task-context';

/** Work that ends sooner shows nothing. */
const QUIET_MS = 500;
const REDRAW_MS = 100;
const BAR_CELLS = 20;
const CLEAR_LINE = '\r\x1b[K';

export function progressLine({ stage, done, secondsLeft }: Progress): string {
  const filled = Math.round(Math.min(1, done) * BAR_CELLS);
  const left = secondsLeft === undefined ? '' : `, about ${Math.ceil(secondsLeft)} s left`;
  return `${'█'.repeat(filled).padEnd(BAR_CELLS, '░')} ${printable(stage)} ${Math.floor(done * 100)}%${left}`;
}

/** Shows long work on one line of standard error, if that is a terminal, and wipes the line at the end. */
export async function withProgressBar<T>(work: (context: TaskContext) => Promise<T>): Promise<T> {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb') return work(silentContext());
  let due = performance.now() + QUIET_MS;
  let drawn = false;
  const progress = (step: Progress) => {
    if (performance.now() < due) return;
    due = performance.now() + REDRAW_MS;
    drawn = true;
    stderr.write(`${CLEAR_LINE}${progressLine(step).slice(0, (stderr.columns || 80) - 1)}`);
  };
  try {
    return await work({ ...silentContext(), progress });
  } finally {
    if (drawn) stderr.write(CLEAR_LINE);
  }
}
