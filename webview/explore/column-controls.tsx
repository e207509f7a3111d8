import { useLayoutEffect, useState } from 'preact/hooks';
import type { Exploration, ExploredColumn } from '../../src/core/explore/exploration';
import { roleText } from '../../src/core/explore/exploration-tables';
import { useEditor } from '../components/context';
import { Select } from '../components/select';
import { typeEdits, usageEdits } from './column-edits';
import { TYPES } from './reading-table';

interface Props {
  exploration: Exploration;
  column: ExploredColumn;
}

export const isChoosable = ({ role }: ExploredColumn) => role === 'feature' || role === 'unused';

/** The box that makes a column a feature, and why it is not one. */
export function UseBox({ exploration, column }: Props) {
  const { edit } = useEditor();
  const { name, role } = column;
  // A click shows at once, ahead of the answer that bears it out.
  const [clicked, setClicked] = useState<boolean>();
  useLayoutEffect(() => setClicked(undefined), [column]);
  const words = roleText(column).replace(/^left out: (excluded|not among the features) in the config$/, 'left out');
  if (!isChoosable(column)) return <span class="badge">{words}</span>;
  const features = () => exploration.reading.columns.filter((one) => one.role === 'feature');
  const isLast = role === 'feature' && !exploration.reading.columns.some((one) => one !== column && one.role === role);
  return (
    <label class="check" title={isLast ? 'A model needs one feature at least' : roleText(column)}>
      <input
        type="checkbox"
        aria-label={`Use ${name} as a feature`}
        checked={clicked ?? role === 'feature'}
        disabled={isLast}
        onChange={({ currentTarget: { checked } }) => {
          setClicked(checked);
          edit(usageEdits(exploration.config, { features: features() }, name, checked));
        }}
      />
      <span>{words.replace('left out: ', '')}</span>
    </label>
  );
}

export function TypeSelect({ exploration, column }: Props) {
  const { edit } = useEditor();
  return (
    <Select
      label={`Type of ${column.name}`}
      value={column.type}
      options={TYPES}
      onChange={(to) => edit(typeEdits(exploration.config, column, to))}
    />
  );
}

/** A list of more options than this is slow to open. The search brings any other column among the first. */
const MOST_OPTIONS = 500;

/** The columns' names in file order or, of very many, the first of `listed`. `chosen` is always among them. */
export function offeredNames({ reading }: Exploration, listed: ExploredColumn[], chosen?: string): string[] {
  const columns = reading.columns.length <= MOST_OPTIONS ? reading.columns : listed.slice(0, MOST_OPTIONS);
  const names = columns.map(({ name }) => name);
  return chosen && !names.includes(chosen) ? [chosen, ...names] : names;
}
