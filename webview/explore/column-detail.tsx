import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Distribution, Exploration, ExploredColumn } from '../../src/core/explore/exploration';
import { countsTable, numbersTable } from '../../src/core/explore/exploration-tables';
import { fixed } from '../../src/core/text/format';
import { boxChart } from '../charts/box-plots';
import { classRateChart } from '../charts/class-rate';
import { distributionChart } from '../charts/distribution';
import { useEditor } from '../components/context';
import { Figure, Placeholder } from '../components/figure';
import { Folded } from '../components/folded';
import { Notice } from '../components/notice';
import { TableCard } from '../components/table';
import { isChoosable, TypeSelect, UseBox } from './column-controls';
import { onlyEdits } from './column-edits';
import { useExploring, useTableAnswer } from './context';

function Charts({
  exploration,
  name,
  distribution,
}: {
  exploration: Exploration;
  name: string;
  distribution: Distribution;
}) {
  const about = [exploration, name, distribution] as const;
  const counts = () => <TableCard table={countsTable(...about)} />;
  const { summaries, scale } = distribution;
  return (
    <>
      <Figure chart={distributionChart(...about)} />
      <div class="pair">
        {summaries && <Figure chart={boxChart(...about)} />}
        {exploration.response !== null && exploration.response !== name && <Figure chart={classRateChart(...about)} />}
      </div>
      {summaries && <TableCard table={numbersTable(...about)} />}
      {scale ? <Folded title="Counts">{counts}</Folded> : counts()}
    </>
  );
}

interface Props {
  exploration: Exploration;
  column: ExploredColumn;
  listed: ExploredColumn[];
  auc?: number | null;
  chooseResponse(name: string): void;
}

/** One column, large. */
export function ColumnDetail({ exploration, column, listed, auc, chooseResponse }: Props) {
  const { edit } = useEditor();
  const { setView } = useExploring();
  const { name, formula, role, time, offers } = column;
  const { answer, question, version, problem } = useTableAnswer({ topic: 'distributions', names: [name] }, exploration);
  const charts = useMemo(
    () =>
      answer?.[0] && <Charts exploration={version as Exploration} name={question!.names[0]} distribution={answer[0]} />,
    [answer],
  );
  const back = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => back.current!.focus(), []);
  const step = (label: string, to?: ExploredColumn) => (
    <button
      class="button secondary"
      aria-disabled={!to}
      title={to?.name}
      onClick={() => to && setView({ open: to.name })}
    >
      {label}
    </button>
  );
  const place = listed.indexOf(column);
  return (
    <>
      <div class="column-head">
        <button ref={back} class="link" onClick={() => setView({ open: undefined, left: name })}>
          ‹ All columns
        </button>
        <h2>
          {name} {formula && <code>= {formula}</code>}
        </h2>
        {step('Previous', listed[place - 1])}
        {step('Next', listed[place + 1])}
      </div>
      <div class="column-head">
        {isChoosable(column) && !time && <TypeSelect exploration={exploration} column={column} />}
        <UseBox key={name} exploration={exploration} column={column} />
        {typeof auc === 'number' && <span>AUC alone {fixed(auc, 2)}</span>}
        {isChoosable(column) && !time && (
          <button class="link" onClick={() => edit(onlyEdits(name))}>
            Use only this
          </button>
        )}
        {role !== 'response' && (
          <button class="link" onClick={() => chooseResponse(name)}>
            Make it the response
          </button>
        )}
        <button class="link" onClick={() => setView({ part: 'Two columns', x: name })}>
          Plot against another
        </button>
      </div>
      {!!offers?.length && (
        <div class="banner">
          <Notice kind="info" problem={{ message: 'A model can use the parts of a date or time.', fixes: offers }} />
        </div>
      )}
      {charts ?? (
        <Placeholder
          name="distribution"
          title={name}
          error={problem?.message ?? (answer && 'It has too many different texts to draw.')}
        />
      )}
    </>
  );
}
