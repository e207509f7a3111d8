import { range } from '../math/vector';
import type { Cells, Layout } from '../table/table';
import { trimmed } from '../table/text';

type Header = Pick<Layout, 'header' | 'rowNames' | 'width'>;

/** A header's cell as a name: on one line, and in one Unicode form. */
export const tidyName = (cell: string) =>
  trimmed(cell)
    .replace(/[\r\n]+/g, ' ')
    .normalize();

/** Blank names become V1, V2, … by position, and repeats x.1, x.2, … as in R. */
export function namesOf({ header, rowNames, width }: Header): Pick<Cells, 'name' | 'unnamed'>[] {
  const written = range(width).map((j) => tidyName(header[rowNames ? j - 1 : j] ?? ''));
  const reserved = new Set(written);
  const repeats = new Map<string, number>();
  return written.map((text, j) => {
    const stem = text || `V${j + 1}`;
    let repeat = repeats.get(stem) ?? (!text && reserved.has(stem) ? 1 : 0);
    while (repeat > 0 && reserved.has(`${stem}.${repeat}`)) repeat++;
    repeats.set(stem, repeat + 1);
    const name = repeat > 0 ? `${stem}.${repeat}` : stem;
    reserved.add(name);
    return { name, unnamed: !text && header.length > 0 };
  });
}
