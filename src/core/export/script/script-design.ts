// A design as both scripts make it: afresh for each training set, in place of the table's own columns.
import type { Formula } from '../../formula/formula';
import type { Variable } from '../../formula/variable';
import { staysOneColumn, keepsFirstLevel, type Design } from '../../prepare/expansion';
import { comment } from '../source/lines';
import { whereOf } from './formula-inputs';
import type { ScriptPlan } from './script-plan';

export const USE_TERMS = comment(
  'Makes the columns that the models see. Knots, polynomials and levels come from the training rows alone.',
  'Within a crossing or a basis, a missing number gets their median.',
);

/** The variables that are not just a column of the table. */
export const computedVariables = ({ plan }: ScriptPlan) =>
  (plan.design?.variables ?? []).filter(({ formula, basis }) => basis || formula.op !== 'column');

/** Every formula that the script works out. */
export function formulasIn(script: ScriptPlan): Formula[] {
  const { plan, formulas } = script;
  return [...(formulas?.columns ?? []), ...computedVariables(script), plan.filter, whereOf(plan)].flatMap(
    (one) => one?.formula ?? [],
  );
}

/** The types of the values that the script turns into labels, apart from any factor() in a formula. */
export function labelledTypes(script: ScriptPlan): Set<Formula['type']> {
  const { columns = [], joined = [] } = script.formulas ?? {};
  const made = [...columns, ...computedVariables(script)];
  const isLabelled = ({ name, formula }: Variable) =>
    formula.type === 'logical' || joined.some((one) => one.name === name && one.labelsNumber);
  return new Set(made.filter(isLabelled).map(({ formula }) => formula.type));
}

/** How one language writes the parts of a term. */
interface TermWriter {
  whole(name: string): string;
  number(variable: Variable): string;
  levels(name: string, keepsFirst: boolean): string;
}

/** An expression for each term's columns. */
export function termExpressions(design: Design, write: TermWriter): string[] {
  const { variables, terms } = design;
  return terms.map((term, t) => {
    if (staysOneColumn(design, term)) return write.whole(variables[term[0]].name);
    return term
      .map((v) =>
        variables[v].formula.type === 'number'
          ? write.number(variables[v])
          : write.levels(variables[v].name, keepsFirstLevel(terms, t, v)),
      )
      .reduce((a, b) => `crossed(${a}, ${b})`);
  });
}

/** What the script's own functions must cover. */
export function designNeeds({ variables, terms }: Design) {
  const crossed = terms.filter(({ length }) => length > 1).flat();
  const kinds = new Set(variables.flatMap(({ basis }) => basis?.kind ?? []));
  const isNumber = (v: number) => variables[v].formula.type === 'number';
  return {
    kinds,
    crosses: crossed.length > 0,
    crossesLevels: !crossed.every(isNumber),
    fills: kinds.size > 0 || crossed.some(isNumber),
  };
}

/** What the section on terms must define. `models` is the text of the models' section, which shows what it calls. */
export function termNeeds({ plan: { design }, categories }: ScriptPlan, models: string) {
  const crossesLevels = design !== undefined && designNeeds(design).crossesLevels;
  const makesTerms = models.includes('make_terms(');
  return {
    makesTerms,
    allLevels: crossesLevels || models.includes('all_levels'),
    indicates: crossesLevels || (makesTerms && categories.length > 0),
  };
}
