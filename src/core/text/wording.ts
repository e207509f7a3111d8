const LONGEST_QUOTED = 60;

/** A user's text as it stands in a message: on one line, and cut if long. */
export function shortened(text: string): string {
  // The cut must not leave half of an emoji.
  const cut = () => `${text.slice(0, LONGEST_QUOTED - 1).replace(/\p{Cs}$/u, '')}…`;
  return (text.length > LONGEST_QUOTED ? cut() : text).replace(/\p{Cc}/gu, (mark) => (mark === '\t' ? '\\t' : ' '));
}

export const quote = (text: string) => `"${shortened(text)}"`;

/** "12,345". Spelt out here because the first call to `toLocaleString` costs tens of milliseconds. */
export function countText(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 row", "1,200 rows". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${countText(count)} ${count === 1 ? one : many}`;
}

function series(word: 'and' | 'or', items: readonly string[], most: number, total: number): string {
  const head = items.slice(0, most);
  const isCut = total > Math.min(items.length, most + 1);
  const shown = isCut ? [...head, `${countText(total - head.length)} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${word} ${shown.at(-1)}`;
}

/** "a, b and c", or "a, b and 7 more" past `most`. Where `items` are only the first of a list, `total` is its length. */
export const listed = (items: readonly string[], most = 6, total = items.length) => series('and', items, most, total);

/** "a, b or c", or "a, b or 7 more" past `most`. */
export const alternatives = (items: readonly string[], most: number) => series('or', items, most, items.length);

export const capitalised = (text: string) => text.replace(/^./, (letter) => letter.toUpperCase());
