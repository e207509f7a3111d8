import { printable } from '../core/text/printable';
import type { Fix } from '../core/problem';
import type { PlainTable } from '../core/text/plain-table';

const WIDE = /[\p{sc=Han}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/gu;
const WIDEST_TEXT = 100;
const WIDEST_CELL = 48;
const GAP = '   ';
const STYLES = { bold: [1, 22], dim: [2, 22], green: [32, 39], yellow: [33, 39] };

type Style = keyof typeof STYLES;

export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return [...text.replace(/[\p{M}\p{Cf}]/gu, '')].length + (text.match(WIDE)?.length ?? 0);
}

/** The fixes that can be pasted. Each stays on one line, since a break within a formula would spoil the JSON. */
export const fixLines = (fixes: Fix[] = [], indent = '  ') =>
  fixes.flatMap(({ title, text }) =>
    text ? [`${indent}${title}, in the config:`, `${indent}  ${text}`].map(printable) : [],
  );

/** JSON escapes the first 32 control characters only; a terminal also obeys those from 127 to 159. */
export function jsonText(result: object): string {
  return `${JSON.stringify(result).replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)}\n`;
}

/** Keeps the end too, since a term's level is there. */
function cutInMiddle(text: string): string {
  const characters = text.length > WIDEST_CELL ? [...text] : [];
  if (characters.length <= WIDEST_CELL) return text;
  return `${characters.slice(0, WIDEST_CELL / 2).join('')}…${characters.slice(1 - WIDEST_CELL / 2).join('')}`;
}

/** Lays out text for one stream. Everything goes through `paragraph` or `table`, which make it printable. */
export class Terminal {
  private readonly width: number;
  private readonly hasColors: boolean;

  constructor(private readonly stream: NodeJS.WriteStream) {
    this.width = Math.min(stream.columns || WIDEST_TEXT, WIDEST_TEXT);
    this.hasColors = Boolean(stream.isTTY) && stream.hasColors();
  }

  /** Writes the blocks with a blank line after each. */
  print(blocks: string[]): void {
    for (const block of blocks) this.stream.write(`${block}\n\n`);
  }

  /** Wraps at spaces. Later lines hang under the first's text, past `bullet`. */
  paragraph(text: string, style?: Style, bullet = ''): string {
    const lines: string[] = [];
    for (const word of printable(text).split(' ')) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length > 0 && bullet.length + widthOf(longer) <= this.width) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines.map((line, i) => this.styled((i === 0 ? bullet : ' '.repeat(bullet.length)) + line, style)).join('\n');
  }

  /** The table, or where it is too wide, its two halves with the rows' names repeated, and so on. */
  splitToWidth(table: PlainTable): PlainTable[] {
    const { columns, rows } = table;
    const rule = this.table({ ...table, title: '' }).split('\n')[2];
    if (columns.length < 6 || rule.replace(/[^─ ]/g, '').length <= this.width) return [table];
    const middle = Math.ceil((columns.length + 1) / 2);
    const part = (from: number, to?: number) => ({
      ...table,
      columns: [columns[0], ...columns.slice(from, to)],
      rows: rows.map((row) => [row[0], ...row.slice(from, to)]),
    });
    const continued = `${table.title.replace(/, continued$/, '')}, continued`;
    return [
      { ...part(1, middle), note: undefined },
      { ...part(middle), title: continued },
    ].flatMap((half) => this.splitToWidth(half));
  }

  /** A winner has a star as well as a colour, so that it shows in a log. */
  table({ title, columns, rows, note }: PlainTable): string {
    const starred = columns.map((_, j) => rows.some((row) => row[j].best));
    const cells = [columns.map(({ label }) => ({ text: label, best: false })), ...rows];
    const texts = cells.map((row) =>
      row.map(({ text, best }, j) => cutInMiddle(printable(text)) + (best ? '*' : starred[j] ? ' ' : '')),
    );
    const widths = columns.map((_, j) => texts.reduce((widest, row) => Math.max(widest, widthOf(row[j])), 0));
    const [head, ...body] = texts.map((row, i) => {
      const padded = row.map((text, j) => {
        const padding = ' '.repeat(widths[j] - widthOf(text));
        const shown = this.styled(text, cells[i][j].best ? 'green' : undefined);
        return columns[j].align === 'left' ? shown + padding : padding + shown;
      });
      return `  ${padded.join(GAP)}`.trimEnd();
    });
    const rule = this.styled(`  ${widths.map((width) => '─'.repeat(width)).join(GAP)}`, 'dim');
    const foot = [starred.includes(true) ? '* Best in its row.' : '', note ?? ''].join(' ').trim();
    const lines = [this.paragraph(title, 'bold'), head, rule, ...body];
    return (foot ? [...lines, this.paragraph(foot, 'dim', '  ')] : lines).join('\n');
  }

  private styled(text: string, style: Style | undefined): string {
    return style && this.hasColors ? `\x1b[${STYLES[style][0]}m${text}\x1b[${STYLES[style][1]}m` : text;
  }
}
