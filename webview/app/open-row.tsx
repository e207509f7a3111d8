import { useLayoutEffect, useRef } from 'preact/hooks';
import { lineName } from '../../src/core/table/file-kind';
import type { RowDetail } from '../../src/core/table/row-detail';
import { capitalised, counted } from '../../src/core/text/wording';
import { Icon } from '../components/icon';

const MOST_SHOWN = 2000;

/** Every cell of one row, from a file that no editor can show. The results stay in reach, so that another can be picked. */
export function OpenRow({ row, close }: { row: RowDetail; close(): void }) {
  const { file, sheet, line, cells } = row;
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    card.current!.focus({ preventScroll: true });
    return () => void (card.current?.contains(document.activeElement) && opener?.focus({ preventScroll: true }));
  }, [row]);

  const title = capitalised(lineName(file, line));
  return (
    <aside
      ref={card}
      class="open-row"
      role="dialog"
      aria-label={title}
      tabIndex={-1}
      onKeyDown={({ key }) => key === 'Escape' && close()}
    >
      <div class="open-row-title">
        <h2>{title}</h2>
        <span class="muted">{sheet === undefined ? file : `${file} · ${sheet}`}</span>
        <button class="icon-button" aria-label="Close" title="Close" onClick={close}>
          <Icon name="close" />
        </button>
      </div>
      <div tabIndex={0} role="group" aria-label="Cells">
        <table>
          <tbody>
            {cells.slice(0, MOST_SHOWN).map(({ name, text, absence }) => (
              <tr>
                <th scope="row">{name}</th>
                <td>{absence ? <i class="muted">{absence}</i> : text}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {cells.length > MOST_SHOWN && <p class="note">And {counted(cells.length - MOST_SHOWN, 'more column')}.</p>}
      </div>
    </aside>
  );
}
