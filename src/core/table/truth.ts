// The ways in which programs write true and false.
import { caseKey } from './text';

/** Of databases and forms, and of Excel in English, German, French, Spanish, Portuguese, Italian and Dutch. */
export const TRUE_WORDS = ['true', 't', 'yes', 'y', 'wahr', 'vrai', 'verdadero', 'verdadeiro', 'vero', 'waar'];
export const FALSE_WORDS = ['false', 'f', 'no', 'n', 'falsch', 'faux', 'falso', 'onwaar'];

/** 1 for a label that means true, 0 for one that means false, and otherwise undefined. */
export function truthOf(label: string): 0 | 1 | undefined {
  if (/^[01](\.0+)?$/.test(label)) return label.startsWith('1') ? 1 : 0;
  const word = caseKey(label);
  return TRUE_WORDS.includes(word) ? 1 : FALSE_WORDS.includes(word) ? 0 : undefined;
}

export const isTruth = (label: string) => truthOf(label) !== undefined;

/**
 * The truth of each of one column's labels. A digit or a letter counts only if all the labels are true or false, since
 * 1 beside 2, or F beside M, is something else. So is F alone in a column named for sex.
 */
export function truthsOf(labels: string[], column: string): (0 | 1 | undefined)[] {
  const mayBeFemale = /sex|gender/i.test(column) && labels.every((label) => caseKey(label) === 'f');
  const areAll = labels.every(isTruth) && !mayBeFemale;
  return labels.map((label) => (areAll || /^\p{L}{2}/u.test(label) ? truthOf(label) : undefined));
}
