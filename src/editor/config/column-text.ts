import type { ColumnOutline } from '../../core/table/outline';
import { brief } from '../../core/text/format';
import { counted, figure, listed, shortened } from '../../core/text/wording';

/** "numbers from 2 to 9.5, 3 missing", or "4 categories". */
export function columnKind({ range, distinct, distinctAtLeast, missing }: ColumnOutline): string {
  const kind = range
    ? `numbers from ${brief(range.min)} to ${brief(range.max)}`
    : `${distinctAtLeast ? 'over ' : ''}${counted(distinct, 'category', 'categories')}`;
  return missing > 0 ? `${kind}, ${figure(missing)} missing` : kind;
}

/** "No (9,667) and Yes (333)". */
export function commonestValues({ values, distinct }: ColumnOutline, most: number): string {
  const counts = values.map(({ label, count }) => `${shortened(label)} (${figure(count)})`);
  return listed(counts, most, distinct);
}
