const LONGEST_QUOTED = 60;

/** A user's text as it stands in a message: on one line, in quotes, and cut if long. */
export function quote(text: string): string {
  const shown = text.length > LONGEST_QUOTED ? `${text.slice(0, LONGEST_QUOTED - 1)}…` : text;
  return `"${shown.replace(/\p{Cc}/gu, (control) => (control === '\t' ? '\\t' : ' '))}"`;
}

/** "12,345". Spelt out here because the first call to `toLocaleString` costs tens of milliseconds. */
export function figure(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 row", "1,200 rows". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${figure(count)} ${count === 1 ? one : many}`;
}

/** "a, b and c", or "a, b and 7 more" past `most`. */
export function listed(items: readonly string[], most = 6): string {
  const shown = items.length > most + 1 ? [...items.slice(0, most), `${figure(items.length - most)} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}
