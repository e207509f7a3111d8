// From the table's columns to the model's: reading, derived columns, then terms.
import { sourceKey } from '../../formula/derivation';
import { constantsIn, type Formula } from '../../formula/formula';
import { derivedFormulas } from '../../predict/derived-inputs';
import type { FittedModel } from '../../predict/fitted-model';
import { writtenFeatures, type ColumnInput, type DateInput, type ModelInputs } from '../../predict/inputs';
import type { CategoryCoding, Coding, NumberCoding } from '../../prepare/coding';
import { listedNumbers } from '../../table/census';
import { sqlIn, type SqlModelColumns } from '../source/sql';
import type { SqlReading } from './cells';
import { sqlDateColumn } from './dates';
import { sqlFormulaColumn, type SqlScope } from './formulas';
import { sqlLabelColumn } from './labels';
import { refuseOperations } from './limits';
import { sqlNumberColumn } from './numbers';
import type { SqlSteps } from './steps';
import type { SqlTable } from './table';
import { sqlHeld, sqlLevel, sqlModelColumns } from './terms';
import { sqlRunningTotal } from './totals';

/** Those that formulas name, and those of the categories that formulas make. */
function labelsInUse(formulas: Formula[], codings: Coding[]): string[] {
  const named = constantsIn(formulas);
  const made = codings.flatMap((coding) => (coding.type === 'numeric' ? [] : coding.labels));
  return [...new Set([...named.filter((value) => typeof value === 'string'), ...made])].sort();
}

function modelColumnsOf(
  steps: SqlSteps,
  table: SqlTable,
  { expansion, codings }: FittedModel,
  inputs: ModelInputs,
): string[] {
  const { form } = inputs;
  const missingNumbers = listedNumbers(form).filter(Number.isFinite);
  const reading: SqlReading = { steps, table, csv: form.csv, decimal: form.dialect.decimal, missingNumbers };
  const read = (input: ColumnInput | DateInput) => {
    if (input.type === 'date') return sqlDateColumn(reading, input);
    return input.type === 'numeric' ? sqlNumberColumn(reading, input) : sqlLabelColumn(reading, input);
  };
  const sources = inputs.derived?.sources ?? [];
  const derived = inputs.derived ? derivedFormulas(inputs.derived) : [];
  const own = writtenFeatures(inputs);

  const variables = expansion?.variables ?? [];
  const labels = labelsInUse(
    [...derived, ...variables].map(({ formula }) => formula),
    [...codings, ...variables.map(({ coding }) => coding)].filter(({ name }) => !own.some((one) => one.name === name)),
  );
  const values = new Map(sources.map((input) => [sourceKey(input), read(input)]));
  const scope: SqlScope = { steps, labels, column: (reference) => values.get(sourceKey(reference))! };
  for (const { name, formula } of derived)
    values.set(sourceKey({ type: 'derived', name }), steps.named(name, sqlFormulaColumn(scope, formula)));
  for (const input of own) values.set(sourceKey(input), read(input));
  return expansion ? sqlModelColumns(scope, expansion) : inputs.features.map((input) => values.get(sourceKey(input))!);
}

export function sqlColumnsOf(
  steps: SqlSteps,
  table: SqlTable,
  model: FittedModel,
  inputs: ModelInputs,
): SqlModelColumns {
  const { number, text, name: dialect } = steps.dialect;
  const { codings } = model;
  const levelNames = new Map<string, string>();
  let columns: string[] | undefined;
  // Made on first use, so that a model that is too large is refused at once.
  const value = (feature: number) => (columns ??= modelColumnsOf(steps, table, model, inputs))[feature];
  return {
    number,
    value,
    named: (hint, expression) => steps.named(hint, expression),
    runningTotal: (addends) => sqlRunningTotal(steps, addends),
    reserve: (operations, wayOut) => refuseOperations(dialect, operations, wayOut),

    isLevel(feature, levels, unseen = 'commonest') {
      const coding = codings[feature] as CategoryCoding;
      const key = `${feature} ${unseen}`;
      if (!levelNames.has(key)) levelNames.set(key, sqlLevel(steps, coding, value(feature), unseen));
      return sqlIn(
        levelNames.get(key)!,
        levels.map((level) => text(coding.levels[level])),
      );
    },

    centred(feature, origin, factors) {
      const { name, fill } = codings[feature] as NumberCoding;
      const filled = steps.named(name, `COALESCE(${value(feature)}, ${number(fill)})`, 'filled');
      const held = sqlHeld(steps, name, filled, factors);
      return steps.named(name, origin === 0 ? held : `${held} - ${number(origin)}`, 'centred');
    },
  };
}
