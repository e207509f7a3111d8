// Which of a column's labels a page without rows may show. A column's name, its labels and their counts can each say
// that it holds people, ids or free text.
import { FEWEST_LABEL_ROWS } from '../../report/front-page';
import type { CategoricalColumn } from '../../table/column';
import { namesSubject, wordsOf } from '../../table/column-names';
import { isPersonalName } from './personal-names';

/** Up to so many labels, `student` or `email` holds answers such as yes and no. */
const MOST_ANSWERS = 3;
/** Up to so many labels are a closed list, however rare or code-like they are. */
const MOST_CLOSED = 10;
/** So many labels, most with fewer rows than this, are as like patients and their visits as a category. */
const SUBJECTS = { labels: 20, rows: 30 };
/** Not every name is recognised, so this share of the labels speaks for the rest. */
const NAMED_SHARE = 0.25;

const ID_NAME = /(^| )(id|uid|uuid|guid|identifier)$/;
const TEXT_NAME =
  /^names?$|(^| )((sur|first|last|full|family|given|nick|user) ?name|e ?mail|(tele)?phone|address|comments?|notes?|remarks?)$/;
const ROLE_NAME =
  /(^| )(sales ?(person|man|woman|rep)|rep|representative|agent|advis[eo]r|manager|supervisor|(account|case|deal|lead) owner|doctor|physician|surgeon|nurse|clinician|therapist|teacher|instructor|author|reviewer|interviewer|technician|assignee|assigned to|\w+(ed|en) by)( name)?$/;

const ANSWER = /^(y|n|yes|no|true|false|0|1)$/i;
/** An email address, a link or a telephone number. */
const CONTACT = /\S@\S+\.\p{L}|:\/\/|^\+\d[\d ().-]{7,}$|\b\d{3}\)?[ .-]\d{3}[.-]\d{4}\b/u;
/** PX7002, CU-10-b or a hash. */
const CODE = /^\p{L}[\p{L}_#-]*\d{2}[\w-]*$|^[\da-f]{8}[\da-f-]*$/iu;

/** Whether a column's name says that its cells are ids, people or free text. */
export function namesPrivate(name: string): boolean {
  return namesSubject(name) || [ID_NAME, TEXT_NAME, ROLE_NAME].some((pattern) => pattern.test(wordsOf(name)));
}

function isNamedPrivate({ name, levels }: CategoricalColumn): boolean {
  if (levels.length > MOST_ANSWERS) return namesPrivate(name);
  const words = wordsOf(name);
  return ID_NAME.test(words) || (ROLE_NAME.test(words) && !levels.some((label) => ANSWER.test(label)));
}

/** `isGrouping` is true for a column whose rows the validation keeps together. */
export function openLabels(column: CategoricalColumn, isGrouping: boolean): string[] {
  const { levels, codes } = column;
  const rows = new Int32Array(levels.length + 1);
  for (let i = 0; i < codes.length; i++) rows[codes[i] + 1]++;
  const share = (passes: (label: string, level: number) => boolean) => levels.filter(passes).length / levels.length;
  const areMostUnder = (fewest: number) => share((_, level) => rows[level + 1] < fewest) > 0.5;
  const isPrivate =
    isNamedPrivate(column) ||
    (levels.length >= SUBJECTS.labels && areMostUnder(SUBJECTS.rows)) ||
    (levels.length > MOST_CLOSED &&
      (isGrouping || areMostUnder(FEWEST_LABEL_ROWS) || share((label) => CODE.test(label)) > 0.5)) ||
    share(isPersonalName) >= NAMED_SHARE;
  return isPrivate ? [] : levels.filter((label, level) => rows[level + 1] >= FEWEST_LABEL_ROWS && !CONTACT.test(label));
}
