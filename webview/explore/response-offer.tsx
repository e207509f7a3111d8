import { medianSplitEdits, responseEdits } from '../../src/core/config/response-edits';
import type { Exploration, ExploredColumn } from '../../src/core/explore/exploration';
import { shortened } from '../../src/core/text/wording';
import { Notice } from '../components/notice';

/** A number with more values than `few` is seldom a set of classes, and one with more than `most` hardly ever. */
const VALUES = { few: 10, most: 30 };

export const looksContinuous = ({ type, distinct }: ExploredColumn) => type === 'numeric' && distinct > VALUES.few;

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
    ...(distinct <= VALUES.most ? [asClasses] : []),
  ];
  const message = `${shortened(name)} is a number with many values, and a response needs classes.`;
  return (
    <div class="banner" role="status">
      <Notice kind="info" problem={{ message, fixes }} />
    </div>
  );
}
