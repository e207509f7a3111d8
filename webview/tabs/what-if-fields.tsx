import { useState } from 'preact/hooks';
import type { CellChange, ColumnField } from '../../src/core/report/what-if';
import type { CellValue } from '../../src/core/table/column';
import { counted, countText } from '../../src/core/text/wording';
import { Folded } from '../components/folded';
import { WhatIfField } from './what-if-field';

const FIELDS = { first: 6, unsearched: 18, found: 30 };

interface Props {
  fields: ColumnField[];
  changes: CellChange[];
  /** The values of the fields that follow others. */
  derived: CellChange[];
  set(field: ColumnField, value: CellValue): void;
}

/** The first few fields, and the rest folded away, with a search if they are many. */
export function WhatIfFields({ fields, changes, derived, set }: Props) {
  const [search, setSearch] = useState('');
  const given = new Map(changes);
  const values = new Map([...derived, ...changes]);
  const grid = (some: ColumnField[]) => (
    <div class="what-if-fields">
      {some.map((field) => (
        <WhatIfField
          key={field.name}
          field={field}
          value={values.has(field.name) ? values.get(field.name)! : field.value}
          set={(value) => set(field, value)}
        />
      ))}
    </div>
  );
  const first = fields.length > FIELDS.first + 3 ? FIELDS.first : fields.length;
  const rest = fields.slice(first);
  const hidden = rest.filter(({ name }) => given.has(name)).length;
  const others = () => {
    if (rest.length <= FIELDS.unsearched) return grid(rest);
    const found = rest.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));
    const listed = found.filter(({ name }, i) => i < FIELDS.found || given.has(name));
    return (
      <>
        <p class="note what-if-search">
          <input
            type="text"
            aria-label="Find a column"
            placeholder="Find a column"
            value={search}
            onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          />
          {found.length === 0 && 'None of these columns has such a name.'}
          {listed.length < found.length && `${listed.length} of ${countText(found.length)}`}
        </p>
        {grid(listed)}
      </>
    );
  };
  return (
    <>
      {grid(fields.slice(0, first))}
      {rest.length > 0 && (
        <Folded title={counted(rest.length, 'more column') + (hidden ? `, ${hidden} changed` : '')}>{others}</Folded>
      )}
    </>
  );
}
