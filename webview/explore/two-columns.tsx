import { useMemo } from 'preact/hooks';
import type { Exploration, ExploredColumn } from '../../src/core/explore/exploration';
import { pairChart } from '../charts/column-pair';
import { useEditor } from '../components/context';
import { Figure, Placeholder } from '../components/figure';
import { Folded } from '../components/folded';
import { Icon } from '../components/icon';
import { optionsOf, Select } from '../components/select';
import { TableCard } from '../components/table';
import { offeredNames, type Aucs } from './column-order';
import { useExploring, useTableAnswer } from './context';
import { cellsTable } from './cells-table';

interface Props {
  exploration: Exploration;
  listed: ExploredColumn[];
  /** Undefined until they have come. */
  aucs?: Aucs;
}

/** Opens on the two features with the highest AUC alone. */
export function TwoColumns({ exploration, listed, aucs }: Props) {
  const { post } = useEditor();
  const { view, setView } = useExploring();
  const { columns } = exploration.reading;
  const worth = ({ name, role }: ExploredColumn) => (aucs?.get(name) ?? 0) + +(role === 'feature');
  const best = useMemo(() => columns.toSorted((a, b) => worth(b) - worth(a)).map(({ name }) => name), [columns, aucs]);
  const [chosenX, chosenY] = [view.x, view.y].map((name) => best.find((one) => one === name));
  const x = chosenX ?? best.find((name) => name !== chosenY) ?? best[0];
  const y = chosenY ?? best.find((name) => name !== x) ?? x;
  const isSettled = aucs ?? (chosenX && chosenY);
  const { answer, version, problem, busy } = useTableAnswer(
    isSettled ? { topic: 'pair', x, y } : undefined,
    exploration,
  );
  const chart = useMemo(() => answer && pairChart(version as Exploration, answer), [answer]);
  const axis = (label: string, side: 'x' | 'y', value: string) => (
    <Select
      labelled
      label={label}
      value={value}
      options={optionsOf(offeredNames(exploration, listed, value))}
      onChange={(name) => setView({ x, y, [side]: name })}
    />
  );
  return (
    <>
      <div class="fields">
        {axis('Across', 'x', x)}
        <button
          class="icon-button"
          aria-label="Swap the axes"
          title="Swap the axes"
          onClick={() => setView({ x: y, y: x })}
        >
          <Icon name="swap" />
        </button>
        {axis('Up', 'y', y)}
      </div>
      {chart && !problem ? (
        <Figure
          chart={chart}
          busy={busy}
          onPick={({ datum }) =>
            typeof datum?.line === 'number' &&
            post({ type: 'reveal', place: { file: 'data', line: datum.line }, latest: true })
          }
        />
      ) : (
        <Placeholder name="two-columns" title={`${x} and ${y}`} error={problem?.message} />
      )}
      {answer && !problem && 'cells' in answer && (
        <Folded title="Counts">{() => <TableCard table={cellsTable(version as Exploration, answer)} />}</Folded>
      )}
    </>
  );
}
