// The labels that a page without rows does not show, and the numeric ids that its formulas quote.
import { tokensOf, writtenLabel, type Token } from '../../formula/tokens';
import type { Plan } from '../../plan/plan';
import { dependentsOf } from '../../resample/dependents';
import { namesSubject } from '../../table/column-names';
import { hiddenLabel } from '../../text/hidden-label';
import { namesPrivate, openLabels } from './open-labels';
import { isPersonalName } from './personal-names';

/** From a label to what stands for it. */
export type HiddenLabels = Map<string, string>;

/** The numbers that a formula matches a subject's column against, as in `id != 7` or `id %in% c(7, 8)`. */
function idsIn(tokens: Token[]): Token[] {
  const matches = (token?: Token) => token?.kind === 'sign' && ['==', '!=', '%in%'].includes(token.text);
  return tokens.flatMap(({ kind, text }, at) => {
    if (kind !== 'name' || !namesSubject(text)) return [];
    const before = matches(tokens[at - 1]) ? tokens.slice(at - 2, at - 1) : [];
    const rest = matches(tokens[at + 1]) ? tokens.slice(at + 2) : [];
    const end = rest[0]?.kind === 'function' ? rest.findIndex((token) => token.text === ')') : 1;
    return [...before, ...rest.slice(0, end)].filter((token) => token.kind === 'number');
  });
}

function formulasOf({ filter, validation, derivation, design }: Plan): string[] {
  const conditions = [filter, 'where' in validation ? validation.where : undefined, ...derivation.columns];
  return [...conditions.flatMap((own) => own?.text ?? []), ...(design?.variables ?? []).map(({ name }) => name)];
}

function groupingNames({ validation }: Plan): string[] {
  if (validation.method === 'groups') return [validation.column];
  return ('together' in validation && validation.together?.subjects.map(({ name }) => name)) || [];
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
  const grouping = groupingNames(plan);
  const open = new Set([
    ...plan.classes,
    ...read.flatMap((column) => openLabels(column, grouping.includes(column.name))),
  ]);
  const tested =
    'values' in validation
      ? validation.values.filter((label) => namesPrivate(validation.column) || isPersonalName(label))
      : [];
  const ids = formulasOf(plan).flatMap((text) => idsIn(tokensOf(text)).map((token) => token.text));
  const hidden: HiddenLabels = new Map();
  for (const label of [...read.flatMap(({ levels }) => levels), ...tested, ...ids])
    if (!open.has(label) && !hidden.has(label)) hidden.set(label, hiddenLabel(hidden.size + 1));
  return hidden;
}

/** A formula as written, with the hidden labels and ids that it quotes renamed. */
export function hiddenInFormula(text: string, hidden: HiddenLabels): string {
  const tokens = tokensOf(text);
  const ids = new Set(idsIn(tokens));
  return tokens
    .filter((token) => (token.kind === 'label' || ids.has(token)) && hidden.has(token.text))
    .reduceRight(
      (own, { start, end, text: label }) => own.slice(0, start) + writtenLabel(hidden.get(label)!) + own.slice(end),
      text,
    );
}
