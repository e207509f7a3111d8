import { useMemo } from 'preact/hooks';
import type { Distribution, Exploration, ExploredColumn } from '../../src/core/explore/exploration';
import { typeName } from '../../src/core/explore/exploration-tables';
import { REASONS } from '../../src/core/table/usable';
import { fixed } from '../../src/core/text/format';
import { countText } from '../../src/core/text/wording';
import { isChoosable, TypeSelect, UseBox } from './column-controls';
import { Thumbnail } from './thumbnail';

interface Props {
  exploration: Exploration;
  column: ExploredColumn;
  /** In the whole table, counting the headings as 1. */
  place: number;
  /** Each is undefined until it has come, and null where there is none. */
  distribution?: Distribution | null;
  auc?: number | null;
  /** The user has just come back from this column. */
  wasOpen: boolean;
  open(name: string): void;
}

/** Scrolling draws only the rows that come into view. */
export function ColumnRow({ exploration, column, place, distribution, auc, wasOpen, open }: Props) {
  const { name, formula, missing } = column;
  return useMemo(() => {
    const isRead = column.reason !== REASONS.nested && column.reason !== REASONS.binary;
    const kind = isChoosable(column) && !column.time ? <TypeSelect {...{ exploration, column }} /> : typeName(column);
    return (
      <tr aria-rowindex={place}>
        <th scope="row">
          <button class="link" title={name} data-left={wasOpen} onClick={() => open(name)}>
            {name}
          </button>
          <div class="kind" title={formula}>
            {formula ? <code>= {formula}</code> : isRead && kind}
          </div>
        </th>
        <td class="drawn" onClick={() => open(name)}>
          {!isRead && <span class="note">not read</span>}
          {isRead && distribution && <Thumbnail {...{ exploration, column, distribution }} />}
          {isRead && distribution === null && <span class="note">too many different texts</span>}
        </td>
        <td class={missing && isRead ? 'right' : 'right muted'}>{isRead ? countText(missing) : '–'}</td>
        {exploration.response !== null && (
          <td class="auc right">
            {auc === undefined ? '…' : fixed(auc, 2)}
            {typeof auc === 'number' && <span style={{ '--share': Math.max(0, 2 * auc - 1) }} />}
          </td>
        )}
        <td>
          <UseBox {...{ exploration, column }} />
        </td>
      </tr>
    );
  }, [exploration, column, place, distribution, auc, wasOpen]);
}
