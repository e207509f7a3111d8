/** How a file uses quotation marks and spaces, which its parsed cells no longer show. */
export interface Quoting {
  /** Some cell opens with a quote. */
  quotedCells: boolean;
  /** Some quote stands within an unquoted cell, as an inch mark does. */
  strayQuotes: boolean;
  /** Some cell starts with a space, outside any quotes. */
  leadingSpaces: boolean;
}

export async function quotingOf(text: AsyncIterable<string>, delimiter: string): Promise<Quoting> {
  const found = { quotedCells: false, strayQuotes: false, leadingSpaces: false };
  let state: 'start' | 'bare' | 'quoted' | 'closed' = 'start';
  for await (const chunk of text) {
    for (let at = 0; at < chunk.length; at++) {
      const mark = chunk[at];
      if (state === 'quoted') {
        if (mark === '"') state = 'closed';
      } else if (mark === delimiter || mark === '\n' || mark === '\r') {
        state = 'start';
      } else if (mark === '"' && state !== 'bare') {
        found.quotedCells = true;
        state = 'quoted';
      } else if (mark === ' ' && state === 'start') {
        found.leadingSpaces = true;
      } else {
        found.strayQuotes ||= mark === '"';
        state = 'bare';
      }
    }
  }
  return found;
}
