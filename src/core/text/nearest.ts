import { distance } from 'fastest-levenshtein';

const LONGEST_COMPARED = 200;

/** The candidate that `word` is most likely a slip for, if any is close. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const fold = (text: string) => text.slice(0, LONGEST_COMPARED).toLowerCase();
  const typed = fold(word);
  let best: string | undefined;
  let least = Math.max(1, Math.ceil(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    const edits = distance(typed, fold(candidate));
    if (edits < least && edits < typed.length) [best, least] = [candidate, edits];
  }
  return best ?? candidates.find((candidate) => typed.length >= 3 && fold(candidate).includes(typed));
}
