import { RowSorter } from '../../math/sort-rows';
import { valuesOf, type Coding } from '../../prepare/coding';
import type { Column } from '../../table/column';
import type { Checkpoint } from '../../task-context';
import { LEFT, RIGHT, type CodedColumns } from './nodes';

/** A node's rows, as places in every list of a `SortedRows`. */
export interface RowSpan {
  from: number;
  to: number;
}

/**
 * The training rows in the table's order, and again in the order of each number. They are sorted once. A split then
 * divides a node's span in every list, so that each child's rows stay together and in order.
 */
export class SortedRows implements CodedColumns {
  /** The lists, end to end. The first is in the table's order, and serves every category. */
  readonly lists: Int32Array;
  /** For each feature, where its list starts. */
  readonly starts: Int32Array;

  private constructor(
    readonly features: Column[],
    readonly codings: Coding[],
    readonly size: number,
  ) {
    let lists = 1;
    this.starts = new Int32Array(features.length).map((_, j) => (features[j].type === 'numeric' ? size * lists++ : 0));
    this.lists = new Int32Array(size * lists);
  }

  static of({ features, codings }: CodedColumns, rows: Int32Array, checkpoint: Checkpoint): SortedRows {
    const sorted = new SortedRows(features, codings, rows.length);
    const sorter = new RowSorter(rows);
    sorted.lists.set(rows);
    sorted.starts.forEach((start, feature) => {
      checkpoint(feature / features.length);
      if (start > 0) sorter.sort(valuesOf(features[feature]), sorted.lists, start);
    });
    return sorted;
  }

  /** A copy with only these of its rows. `tableRows` is the table's length. */
  only(rows: Int32Array, tableRows: number): SortedRows {
    const kept = new Uint8Array(tableRows);
    for (let i = 0; i < rows.length; i++) kept[rows[i]] = 1;
    const copy = new SortedRows(this.features, this.codings, rows.length);
    const [{ lists }, out] = [this, copy.lists];
    for (let i = 0, at = 0; at < out.length; i++) at += kept[(out[at] = lists[i])];
    return copy;
  }

  /** Where a number's filled cells end in its list. The missing follow. */
  filledEnd(feature: number, { from, to }: RowSpan): number {
    const [values, start] = [valuesOf(this.features[feature]), this.starts[feature]];
    let end = start + to;
    while (end > start + from && Number.isNaN(values[this.lists[end - 1]])) end--;
    return end;
  }

  /** Puts the rows of the left side first, and those of the right after them. Any others are lost. */
  divide({ from, to }: RowSpan, sideOfRow: Uint8Array, spare: Int32Array, checkpoint: () => void): void {
    const { lists, size } = this;
    for (let start = 0; start < lists.length; start += size) {
      if (to - from > 100_000) checkpoint();
      let [left, right] = [start + from, 0];
      for (let i = start + from, end = start + to; i < end; i++) {
        const row = lists[i];
        const side = sideOfRow[row];
        lists[left] = spare[right] = row;
        left += side & LEFT;
        right += (side & RIGHT) >> 1;
      }
      for (let i = 0; i < right; i++) lists[left + i] = spare[i];
    }
  }
}
