import type { PlainTable } from '../../src/core/text/plain-table';

/** In letters: the width of a sheet, the padding of a cell, and the widths past which a text and a heading wrap. */
const SHEET = 118;
const PADDING = 2;
const WRAP = { text: 28, heading: 10 };

/** A table's columns in blocks that each fit across a sheet, as R prints a wide matrix. Each starts with the rows' names. */
export function columnBlocks({ columns, rows }: Pick<PlainTable, 'columns' | 'rows'>): number[][] {
  const widths = columns.map(({ label, align }, j) => {
    const longest = Math.max(...rows.map((row) => row[j]?.text.length ?? 0));
    const cells = align === 'left' ? Math.min(longest, WRAP.text) : longest;
    const heading = Math.max(
      ...label.split(/[\s-]/).map(({ length }) => length),
      Math.min(label.length, WRAP.heading) / 2,
    );
    return PADDING + Math.max(cells, Math.min(heading, WRAP.text));
  });
  const blocks = [[0]];
  let used = widths[0];
  for (let j = 1; j < columns.length; j++) {
    if (used + widths[j] > SHEET && blocks.at(-1)!.length > 1) {
      blocks.push([0]);
      used = widths[0];
    }
    blocks.at(-1)!.push(j);
    used += widths[j];
  }
  return blocks;
}
