// A column that a formula made, as one of the table's. Its formula has settled its type and its labels, so none of the
// rules for reading cells applies to it.
import { sharedFloats, sharedInts } from '../math/shared-arrays';
import { Cache, once } from '../remembered';
import { takeCensus } from './census';
import { codeCounts, type CategoricalColumn, type Column } from './column';
import type { Profile } from './profile';
import type { Cells, Table } from './table';
import { REASONS } from './usable';

/** `asLabels` gives the same column as a category. */
export function derivedCells(made: Column, asLabels: () => CategoricalColumn): Cells {
  const plain = { name: made.name, unnamed: false, overflowed: false, spellings: [], signs: [] };
  if (made.type === 'categorical') {
    const codes = made.codes.map((code) => (code < 0 ? made.levels.length : code) + 1);
    return { ...plain, codes, texts: [...made.levels, ''], derived: { column: made, asLabels: () => made } };
  }
  const numbers = sharedFloats(made.values.length);
  numbers.set(made.values);
  const codes =
    made.missing > 0 ? new Int32Array(numbers.length).map((_, row) => +Number.isNaN(numbers[row])) : undefined;
  const derived = { column: { ...made, values: numbers }, asLabels: once(asLabels) };
  return { ...plain, numbers, codes, texts: codes ? [''] : [], derived };
}

export function derivedProfile(table: Table, cells: Cells, rows: Int32Array): Profile {
  const { column, asLabels } = cells.derived!;
  const census = takeCensus({ ...table, csv: { missingValues: [] } }, cells, rows);
  const missing = rows.length - census.filled;
  const labels = once(() => {
    const labelled = asLabels();
    const { levels } = labelled;
    const counts = codeCounts(labelled, rows);
    const held = levels.filter((_, level) => counts[level + 1] > 0);
    const levelOf = new Map<string | number, number>(held.map((label, level) => [label, level]));
    return {
      levels: held,
      counts: [...counts.subarray(1)].filter(Boolean),
      levelOf,
      asWritten: true,
      merged: [],
      apart: [],
    };
  });
  const categorical = once((): CategoricalColumn => {
    const [all, { levels, levelOf }] = [asLabels(), labels()];
    const moved = all.levels.map((label) => levelOf.get(label) ?? -1);
    const codes = sharedInts(table.rows);
    for (let row = 0; row < codes.length; row++) codes[row] = all.codes[row] < 0 ? -1 : moved[all.codes[row]];
    return { type: 'categorical', name: cells.name, levels, codes, missing };
  });
  const isConstant = census.distinct === 1 && (column.type === 'numeric' || missing === 0);
  return {
    name: cells.name,
    census,
    type: column.type,
    labels,
    categorical,
    byValue: categorical,
    numeric: once(() => ({
      type: 'numeric',
      name: cells.name,
      values: cells.numbers ?? sharedFloats(table.rows).fill(NaN),
      missing,
    })),
    leftOut: () => (census.filled === 0 ? REASONS.empty : isConstant ? REASONS.constant : undefined),
    cache: new Cache(),
  };
}
