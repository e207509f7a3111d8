// The terms that the models are fitted on, once the features are chosen.
import { Mistake } from '../formula/mistake';
import { filledCells } from '../math/quantiles';
import { learnBasis } from '../prepare/bases';
import {
  basisRefusal,
  designSize,
  staysOneColumn,
  levelsPerColumn,
  variableColumns,
  type Design,
} from '../prepare/expansion';
import { configFault } from '../problem';
import { isMissing, type Column } from '../table/column';
import { LIMITS } from '../table/limits';
import { countText, shortened } from '../text/wording';
import type { FeatureTerms } from './feature-terms';
import { formulaFault } from './written';

/** The variables' values, with the missing cells among these rows. */
export function variablesOn(design: Design | undefined, features: Column[], rows: Int32Array): Column[] {
  if (!design) return features;
  return variableColumns(design, features).map((column) => ({
    ...column,
    missing: rows.reduce((count, row) => count + +isMissing(column, row), 0),
  }));
}

/** The design with its size. Refuses one that is too wide, or that has a variable which these rows cannot make. */
export function sizedDesign(design: Design, { written }: FeatureTerms, columns: Column[], rows: Int32Array): Design {
  design.variables.forEach((variable, v) => {
    const [column, entry] = [columns[v], written.get(variable)!];
    const refuse = (message: string) => {
      const start = Math.max(0, entry.text.indexOf(variable.name));
      return formulaFault(
        entry,
        new Mistake(message, { start, end: Math.min(entry.text.length, start + variable.name.length) }),
      );
    };
    if (variable.formula.op !== 'column' && column.missing === rows.length) {
      throw refuse(`${shortened(variable.name)} is missing or undefined in every row. Check the values that it takes.`);
    }
    if (variable.basis && column.type === 'numeric' && !learnBasis(variable.basis, filledCells(column.values, rows))) {
      throw refuse(basisRefusal(variable, 'the rows'));
    }
  });
  const size = designSize(design, levelsPerColumn(columns));
  // A wide table may have more terms than the limit, but formulas may not multiply them past it.
  const made = size.features - design.terms.filter((term) => staysOneColumn(design, term)).length;
  if (made <= LIMITS.terms && Math.min(size.terms, rows.length) <= LIMITS.terms) return { ...design, size };
  const cause = `features makes ${countText(size.terms)} terms, and the limit is ${countText(LIMITS.terms)}.`;
  throw configFault(`${cause} Cross fewer columns; a crossing makes a term for each pair of levels.`, ['features']);
}
