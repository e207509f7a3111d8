// The labels that a page without rows does not show: ids, names, free text and rare values.
import { tokensOf, writtenLabel } from '../../formula/tokens';
import type { Plan } from '../../plan/plan';
import { FEWEST_LABEL_ROWS } from '../../report/front-page';
import { dependentsOf } from '../../resample/dependents';
import { namesSubject, wordsOf } from '../../table/column-names';
import type { CategoricalColumn } from '../../table/column';

/** From a label to what stands for it. */
export type HiddenLabels = Map<string, string>;

/** Up to so many labels, `student` or `email` holds answers such as yes and no. */
const MOST_ANSWERS = 3;
/** Past so many labels, a column in which most are rare is free text, and its common ones are too. */
const MOST_CLOSED = 10;

const ID_NAME = /(^| )(id|uid|uuid|guid|identifier)$/;
const TEXT_NAME =
  /^names?$|(^| )((sur|first|last|full|family|given|nick|user) ?name|e ?mail|(tele)?phone|address|comments?|notes?|remarks?)$/;

function isNamedPrivate(name: string, labels: number): boolean {
  const words = wordsOf(name);
  return ID_NAME.test(words) || (labels > MOST_ANSWERS && (namesSubject(name) || TEXT_NAME.test(words)));
}

function openLabels({ name, levels, codes }: CategoricalColumn): string[] {
  const rows = new Int32Array(levels.length + 1);
  for (let i = 0; i < codes.length; i++) rows[codes[i] + 1]++;
  const common = levels.filter((_, level) => rows[level + 1] >= FEWEST_LABEL_ROWS);
  const isFreeText = levels.length > MOST_CLOSED && 2 * common.length < levels.length;
  return isFreeText || isNamedPrivate(name, levels.length) ? [] : common;
}

/** The labels that no column shows openly. The classes are the question itself, and are never hidden. */
export function hiddenLabels(plan: Plan): HiddenLabels {
  const { features, by, derivation, testSources = [], validation } = plan;
  const moving = dependentsOf(plan).formulas;
  // A formula's months and bands come from no cell, and the labels that it passes on are judged in their own columns.
  const made = derivation.columns.filter(({ name, formula }) => formula.op !== 'factor' || moving.has(name));
  const read = [...features, ...by, ...derivation.sources, ...testSources]
    .filter((column) => column.type === 'categorical')
    .filter((column) => !made.some(({ name }) => name === column.name));
  const open = new Set([...plan.classes, ...read.flatMap(openLabels)]);
  const tested = 'values' in validation && isNamedPrivate(validation.column, Infinity) ? validation.values : [];
  const hidden: HiddenLabels = new Map();
  for (const label of [...read.flatMap(({ levels }) => levels), ...tested])
    if (!open.has(label) && !hidden.has(label)) hidden.set(label, `(hidden ${hidden.size + 1})`);
  return hidden;
}

/** A formula as written, with the hidden labels that it quotes renamed. */
export function hiddenInFormula(text: string, hidden: HiddenLabels): string {
  return tokensOf(text)
    .filter((token) => token.kind === 'label' && hidden.has(token.text))
    .reduceRight(
      (own, { start, end, text: label }) => own.slice(0, start) + writtenLabel(hidden.get(label)!) + own.slice(end),
      text,
    );
}
