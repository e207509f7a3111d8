import type { ComponentChildren } from 'preact';
import { useContext } from 'preact/hooks';
import type { Note, Place, Problem } from '../../src/core/problem';
import { lineName } from '../../src/core/table/file-kind';
import { counted, countText } from '../../src/core/text/wording';
import { EditorContext, type Editor } from './context';
import { Icon } from './icon';

function placeText(place: Place, { report, file = '' }: Editor): string {
  if (place.file === 'config') return 'Open config';
  return `Show ${lineName((place.file === 'other' && report?.data.testFile) || file, countText(place.line))}`;
}

interface Props {
  problem: Problem;
  kind: Note['severity'] | 'error';
  /** More to do, after the fixes. */
  children?: ComponentChildren;
}

/** A message, its fixes, and the way to its place. */
export function Notice({ problem: { message, fixes, place }, kind, children }: Props) {
  const editor = useContext(EditorContext);
  return (
    <div class={`notice ${kind}`} role={kind === 'error' ? 'alert' : undefined}>
      <Icon name={kind} />
      <p>
        <span class="message">{message}</span>{' '}
        {editor &&
          fixes?.map(({ title, edits }) => (
            <button class="link" onClick={() => editor.edit(edits)}>
              {title}
            </button>
          ))}
        {editor && place && (kind === 'error' || place.file !== 'config') && (
          <button class="link" onClick={() => editor.post({ type: 'reveal', place })}>
            {placeText(place, editor)}
          </button>
        )}
        {children}
      </p>
    </div>
  );
}

/** So many warnings stand in the open and still leave the charts on the first screen. */
const OPEN_WARNINGS = 2;

export function Notes({ notes }: { notes: Note[] }) {
  const warnings = notes.filter(({ severity }) => severity === 'warning');
  const open = warnings.slice(0, OPEN_WARNINGS);
  const folded = [...warnings.slice(OPEN_WARNINGS), ...notes.filter(({ severity }) => severity === 'info')];
  const hidden = warnings.length - open.length;
  return (
    <>
      {open.map((note) => (
        <Notice key={note.message} problem={note} kind="warning" />
      ))}
      {folded.length > 0 && (
        <details class="notes">
          <summary>
            {counted(folded.length, open.length ? 'more note' : 'note')}
            {hidden > 0 && `, with ${counted(hidden, 'warning')}`}
          </summary>
          {folded.map((note) => (
            <Notice key={note.message} problem={note} kind={note.severity} />
          ))}
        </details>
      )}
    </>
  );
}
