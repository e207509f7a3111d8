import { useMemo } from 'preact/hooks';
import type { Exploration } from '../../src/core/explore/exploration';
import { strongestTable } from '../../src/core/explore/exploration-tables';
import { percent } from '../../src/core/text/format';
import { correlationChart } from '../charts/correlations';
import { Figure, Placeholder } from '../components/figure';
import { TableCard } from '../components/table';
import { useExploring, useTableAnswer } from './context';

export function CorrelationsView({ exploration }: { exploration: Exploration }) {
  const { setView } = useExploring();
  const { answer, problem, progress, busy } = useTableAnswer({ topic: 'correlations' }, exploration);
  const chart = useMemo(() => answer?.pairs.length && correlationChart(exploration, answer), [answer]);
  if (!answer || !chart || problem) {
    const error = problem?.message ?? (answer && 'Correlations need two number columns that vary.');
    return (
      <Placeholder name="correlations" title="Correlations" error={error}>
        {progress && `Working… ${percent(progress.done)}`}
      </Placeholder>
    );
  }
  const open = ({ x, y }: { x: string; y: string }) => setView({ part: 'Two columns', x, y });
  const { strongest } = answer;
  return (
    <>
      <Figure
        chart={chart}
        busy={busy}
        onPick={({ datum }) => typeof datum?.first === 'string' && open({ x: datum.first, y: datum.second as string })}
      />
      <TableCard
        table={{ ...strongestTable(exploration, answer), note: undefined }}
        onRow={(row) => open(strongest[row])}
        cell={(row, column) =>
          row >= 0 && column === 0 ? (
            <button class="link" aria-label={`Plot ${strongest[row].x} against ${strongest[row].y}`}>
              {strongest[row].x}
            </button>
          ) : undefined
        }
      />
    </>
  );
}
