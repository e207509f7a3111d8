import type { ScriptPlan } from './script-plan';

const namesOf = (columns: { name: string }[]) => columns.map(({ name }) => name);

/** The lists of columns that a script names as it reads the table. */
export function columnLists({ plan, numbers, categories, formulas }: ScriptPlan) {
  const derived = namesOf(formulas?.joined ?? []);
  // A script lists the kind of feature that it has fewer of, and takes the rest for the other kind.
  const [fewer, more] = [
    { variable: 'numbers', names: numbers },
    { variable: 'categories', names: categories },
  ].sort((a, b) => a.names.length - b.names.length);
  return {
    features: namesOf(plan.features),
    fewer,
    more,
    derived,
    writtenNumbers: numbers.filter((name) => !derived.includes(name)),
    variables: plan.design && namesOf(plan.design.variables),
  };
}
