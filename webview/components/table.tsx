import type { ComponentChildren } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { range } from '../../src/core/math/vector';
import { countText } from '../../src/core/text/wording';
import type { PlainTable } from '../../src/core/text/plain-table';
import { columnBlocks } from './column-blocks';
import { EditorContext, PaperContext, savedName, type Editor } from './context';
import { Menu, type MenuItem } from './menu';
import { tableAsCsv, tableAsMarkdown } from './table-text';

/** A table starts with about this many cells, or 100 rows. Each "Show more" multiplies them. */
const FIRST_CELLS = 1200;
/** Some five sheets. */
const PAPER_ROWS = 250;

interface Props {
  table: PlainTable;
  /** Gives a control to stand in for a cell's text. Row -1 is the heading. */
  cell?(row: number, column: number): ComponentChildren;
  /** Hears a click anywhere in a row. The keyboard needs a button in it. */
  onRow?(row: number): void;
  /** Shows every row at once. */
  whole?: boolean;
  /** Stands beside the title. */
  controls?: ComponentChildren;
  /** Makes the CSV, where the table shows only part of what that should hold. */
  asCsv?(to: 'file' | 'clipboard'): void;
  /** Follows the note. */
  children?: ComponentChildren;
}

export function tableMenu(editor: Editor, table: () => PlainTable, asCsv?: Props['asCsv']): MenuItem[] {
  const copy = (text: string) => editor.post({ type: 'copy', text });
  const save = (extension: string, content: string) =>
    editor.post({ type: 'save', name: savedName(editor, table().title, extension), content, encoding: 'utf8' });
  return [
    { label: 'Copy as Markdown', run: () => copy(tableAsMarkdown(table())) },
    { label: 'Copy as CSV', run: () => (asCsv ? asCsv('clipboard') : copy(tableAsCsv(table()))) },
    { label: 'Save as Markdown…', run: () => save('md', tableAsMarkdown(table())), apart: true },
    // Without a byte order mark, Excel garbles anything but ASCII.
    { label: 'Save as CSV…', run: () => (asCsv ? asCsv('file') : save('csv', `\ufeff${tableAsCsv(table())}`)) },
  ];
}

export function TableCard({ table, cell, onRow, whole, controls, asCsv, children }: Props) {
  const editor = useContext(EditorContext);
  const isPaper = useContext(PaperContext);
  const [cells, setCells] = useState(FIRST_CELLS);
  const { title, columns, rows, note } = table;
  const most = isPaper ? PAPER_ROWS : Math.max(20, Math.ceil(cells / Math.max(12, columns.length)));
  const shown = whole ? rows : rows.slice(0, most);
  const blocks = isPaper ? columnBlocks({ columns, rows: shown }) : [range(columns.length)];
  return (
    <div class="card table">
      <div class="card-head">
        <h2>{title}</h2>
        {controls}
        {editor && <Menu icon label={`Save or copy: ${title}`} items={tableMenu(editor, () => table, asCsv)} />}
      </div>
      {blocks.map((block) => (
        <div class="scroller" tabIndex={0} role="group" aria-label={title}>
          <table aria-label={title}>
            <thead>
              <tr>
                {block.map((j) => (
                  <th scope="col" class={columns[j].align}>
                    {cell?.(-1, j) ?? columns[j].label}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {shown.map((row, i) => (
                <tr class={onRow && 'pickable'} onClick={onRow && (() => onRow(i))}>
                  {block.map((j) => {
                    const { text, best } = row[j] ?? { text: '' };
                    const content = cell?.(i, j) ?? (best ? <mark title="Best in this row">{text}</mark> : text);
                    return j ? <td class={columns[j].align}>{content}</td> : <th scope="row">{content}</th>;
                  })}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      ))}
      {shown.length < rows.length && (
        <p class="note">
          The first {countText(shown.length)} of {countText(rows.length)} rows.{' '}
          {!isPaper && (
            <button class="link" onClick={() => setCells(cells * 5)}>
              Show more
            </button>
          )}
        </p>
      )}
      {note && (
        <p class="note">
          {note} {children}
        </p>
      )}
    </div>
  );
}
