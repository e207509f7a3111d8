import { useLayoutEffect, useState } from 'preact/hooks';
import type { Exploration, ExploredColumn } from '../../src/core/explore/exploration';
import { roleText } from '../../src/core/explore/exploration-tables';
import { useEditor } from '../components/context';
import { Select } from '../components/select';
import { typeEdits, usageEdits } from './column-edits';
import { TYPES } from './reading-names';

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
          edit(usageEdits(exploration.config, features(), name, checked));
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
