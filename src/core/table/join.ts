import { FIRST_SPELLING, hasPercentSign, MOST_SPELLINGS, UNSPELT_PERCENT } from './forms';
import type { Findings, Store } from './store';
import type { Cells } from './table';
import { trimmed } from './text';

/** The rows that one thread stored, from `firstRow` on. */
export interface Part {
  firstRow: number;
  rows: number;
  columns: Findings[];
}

/** Closes the gaps that empty rows left between the parts. */
export function joinRows<T extends Uint8Array | Int32Array | Float64Array>(array: T, parts: Part[]): T {
  let end = 0;
  for (const { firstRow, rows } of parts) {
    if (firstRow > end) array.copyWithin(end, firstRow, firstRow + rows);
    end += rows;
  }
  return array.subarray(0, end) as T;
}

/** Column `j` as one reader of the whole file would have stored it. */
export function joinColumn(
  store: Store,
  parts: Part[],
  j: number,
  checkpoint: () => void,
): Omit<Cells, 'name' | 'unnamed'> {
  const found = parts.map((part) => part.columns[j]);
  if (found.some(({ overflowed }) => overflowed)) return { texts: [], overflowed: true, spellings: [], signs: [] };

  const known = new Map<string, number>();
  const stored = store.columns[j];
  for (const [p, { firstRow, rows }] of parts.entries()) {
    const { texts } = found[p];
    const recoded = new Int32Array(texts.length + 1);
    for (let t = 0; t < texts.length; t++) {
      if (t % 20_000 === 0) checkpoint();
      const text = trimmed(texts[t]);
      recoded[t + 1] = known.get(text) ?? known.set(text, known.size + 1).size;
    }
    if (recoded.every((code, old) => code === old)) continue;
    for (let i = firstRow; i < firstRow + rows; i++) stored.codes[i] = recoded[stored.codes[i]];
  }

  const codes = known.size > 0 ? joinRows(stored.codes, parts) : undefined;
  const numbers = found.some(({ hasNumbers }) => hasNumbers) ? joinRows(stored.numbers, parts) : undefined;
  if (codes && numbers) for (let i = 0; i < codes.length; i++) if (codes[i] > 0) numbers[i] = NaN;

  const signs = [...new Set(found.flatMap((findings) => [...findings.signs]))];
  return { numbers, codes, texts: [...known.keys()], overflowed: false, signs, ...joinForms(stored.forms, parts, j) };
}

function joinForms(forms: Uint8Array, parts: Part[], j: number): Pick<Cells, 'forms' | 'spellings'> {
  if (!parts.some(({ columns }) => columns[j].hasForms)) return { spellings: [] };
  const all = [...new Set(parts.flatMap(({ columns }) => [...columns[j].spellings.keys()]))];
  const spellings = all.length > MOST_SPELLINGS ? [] : all;
  for (const { firstRow, rows, columns } of parts) {
    const recoded = Array.from(columns[j].spellings.keys(), (text) =>
      spellings === all ? FIRST_SPELLING + all.indexOf(text) : hasPercentSign(text) ? UNSPELT_PERCENT : 0,
    );
    if (recoded.length === 0) continue;
    for (let i = firstRow; i < firstRow + rows; i++) {
      if (forms[i] >= FIRST_SPELLING && forms[i] !== UNSPELT_PERCENT) forms[i] = recoded[forms[i] - FIRST_SPELLING];
    }
  }
  return { forms: joinRows(forms, parts), spellings };
}
