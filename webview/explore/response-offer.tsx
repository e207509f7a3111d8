import { CLASS_VALUES, medianSplitEdits, responseEdits } from '../../src/core/config/response-edits';
import type { Exploration, ExploredColumn } from '../../src/core/explore/exploration';
import { shortened } from '../../src/core/text/wording';
import { Notice } from '../components/notice';

export const looksContinuous = ({ type, distinct }: ExploredColumn) =>
  type === 'numeric' && distinct > CLASS_VALUES.few;

/** The ways to make classes of a number. */
export function ResponseOffer({ exploration, column }: { exploration: Exploration; column: ExploredColumn }) {
  const { config, reading } = exploration;
  const { name, distinct } = column;
  const taken = reading.columns.map((one) => one.name);
  const asClasses = {
    title: `Use its ${distinct} values as classes`,
    edits: [...responseEdits(config, name), { path: ['categorical'], value: [...config.categorical, name] }],
  };
  const fixes = [
    { title: 'Split at the median', edits: medianSplitEdits(config, name, taken, column.medianSign) },
    ...(distinct <= CLASS_VALUES.most ? [asClasses] : []),
  ];
  const message = `${shortened(name)} is a number with many values, and a response needs classes.`;
  return (
    <div class="banner" role="status">
      <Notice kind="info" problem={{ message, fixes }} />
    </div>
  );
}
