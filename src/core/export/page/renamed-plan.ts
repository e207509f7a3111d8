// A page without rows is made from a plan in which the hidden labels have been renamed, so that no fit, rule, chart or
// note can quote them. Formulas only ask whether labels are equal, so one renaming of all columns changes no value.
import type { FormulaSource, NamedFormula } from '../../formula/derivation';
import type { Formula } from '../../formula/formula';
import type { Plan, Validation } from '../../plan/plan';
import { shortened } from '../../text/wording';
import { hiddenInFormula, type HiddenLabels } from './hidden-labels';

/** What holds no hidden label stays the same object, so the fits still serve if the features hold none. */
export function planWithout(plan: Plan, hidden: HiddenLabels): Plan {
  const { design, derivation, reading } = plan;
  const label = <T>(value: T) => (typeof value === 'string' && hidden.get(value)) || value;
  const written = (text: string) => hiddenInFormula(text, hidden);
  const ifChanged = <T>(own: T, renamed: T) => (JSON.stringify(own) === JSON.stringify(renamed) ? own : renamed);

  // A term's name is its formula, and may quote a label.
  const made = [...derivation.columns, ...(design?.variables ?? [])];
  const names = new Map(made.map(({ name }) => [name, written(name)] as const).filter(([from, to]) => from !== to));
  const name = (own: string) => names.get(own) ?? own;
  const sentence = (text: string) =>
    [...names].reduce((own, [from, to]) => own.split(from).join(to).split(shortened(from)).join(shortened(to)), text);

  const column = <T extends FormulaSource>(own: T): T =>
    Object.assign({ ...own, name: name(own.name) }, 'levels' in own && { levels: own.levels.map(label) });
  const changes = (own: FormulaSource) =>
    names.has(own.name) || ('levels' in own && own.levels.some((level) => hidden.has(level)));
  const columns = <T extends FormulaSource>(all: T[]) => (all.some(changes) ? all.map(column) : all);

  const tree = (formula: Formula): Formula =>
    Object.assign(
      { ...formula, operands: formula.operands.map(tree) },
      formula.op === 'column' && { name: name(formula.name) },
      formula.op === 'constant' && { value: label(formula.value) },
      formula.op === '%in%' && { values: formula.values.map(label) },
    );
  const condition = <T extends Omit<NamedFormula, 'name'>>(own: T): T => ({
    ...own,
    text: written(own.text),
    formula: tree(own.formula),
  });
  const split = (own: Validation): Validation => {
    if ('where' in own)
      return written(own.where.text) === own.where.text ? own : { ...own, where: condition(own.where) };
    const isHidden = 'values' in own && own.values.some((value) => hidden.has(value));
    return isHidden ? { ...own, values: own.values.map(label) } : own;
  };
  const variables = (design?.variables ?? []).map((own) => ({
    ...own,
    name: name(own.name),
    formula: tree(own.formula),
  }));

  return {
    ...plan,
    response: name(plan.response),
    features: columns(plan.features),
    by: columns(plan.by),
    design: design && ifChanged(design, { ...design, variables }),
    derivation: {
      sources: columns(derivation.sources),
      columns: derivation.columns.map((own) => ({ ...condition(own), name: name(own.name) })),
    },
    testSources: plan.testSources && columns(plan.testSources),
    filter: plan.filter && condition(plan.filter),
    validation: split(plan.validation),
    reading: {
      ...reading,
      columns: reading.columns.map((own) => ({
        ...own,
        name: name(own.name),
        reason: own.reason && sentence(own.reason),
        formula: own.formula && written(own.formula),
      })),
    },
    notes: plan.notes.map((note) => ({ ...note, message: sentence(note.message), columns: note.columns?.map(name) })),
  };
}
