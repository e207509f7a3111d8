import type { ColumnOutline } from '../../core/table/outline';
import { REASONS } from '../../core/table/usable';
import { brief } from '../../core/text/format';
import { counted, countText, listed, shortened } from '../../core/text/wording';

/** "numbers from 2 to 9.5, 3 missing", "4 categories", or "derived, 2 categories". */
export function columnKind({ range, distinct, distinctAtLeast, missing, formula, leftOut }: ColumnOutline): string {
  if (formula !== undefined && distinct === 0) return 'derived';
  const kind = range
    ? `numbers from ${brief(range.min)} to ${brief(range.max)}`
    : leftOut === REASONS.dates || leftOut === REASONS.times
      ? leftOut
      : `${distinctAtLeast ? 'over ' : ''}${counted(distinct, 'category', 'categories')}`;
  return [formula && 'derived', kind, missing > 0 && `${countText(missing)} missing`].filter(Boolean).join(', ');
}

/** "No (9,667) and Yes (333)". */
export function commonestValues({ values, distinct }: ColumnOutline, most: number): string {
  const counts = values.map(({ label, count }) => `${shortened(label)} (${countText(count)})`);
  return listed(counts, most, distinct);
}
