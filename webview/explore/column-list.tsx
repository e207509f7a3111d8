import { useContext, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Distribution, Exploration, ExploredColumn, TableAnswer } from '../../src/core/explore/exploration';
import { aloneNote, exploredColumnsTable } from '../../src/core/explore/exploration-tables';
import { percent } from '../../src/core/text/format';
import { counted, countText } from '../../src/core/text/wording';
import { groupSeries } from '../charts/explored-classes';
import { useEditor } from '../components/context';
import { Menu } from '../components/menu';
import { tableMenu } from '../components/table';
import { ThemeContext } from '../components/use-theme';
import type { ExploreView } from '../state/exploring';
import { nextSort, type Aucs } from './column-order';
import { ColumnRow } from './column-row';
import { useExploring, useTableAnswer } from './context';

/** In pixels, as in explore.css. */
const ROW_HEIGHT = 48;
/** Rows are drawn in blocks of this many, with one block to spare on each side of those in view. */
const BLOCK = 5;
const MOST_KEYS = 12;

interface Props {
  exploration: Exploration;
  listed: ExploredColumn[];
  aucs: Aucs;
  alone?: TableAnswer<'aucs'>;
  /** The share of the AUCs that is done, while they are slow to come. */
  aucsDone?: number;
}

/** The distributions of these columns, and of any that were in view before. Until new ones come, the last stay. */
function useDistributions(exploration: Exploration, names: string[]) {
  const split = JSON.stringify([exploration.response, exploration.classes]);
  const known = useMemo(() => new Map<string, { of: unknown; distribution: Distribution | null }>(), [split]);
  const asked = useRef<string[]>([]);
  const lacks = (name: string) => known.get(name)?.of !== exploration;
  if (names.some((name) => lacks(name) && !asked.current.includes(name))) asked.current = names.filter(lacks);
  const { answer, question, version } = useTableAnswer({ topic: 'distributions', names: asked.current }, exploration);
  if (version === exploration)
    question!.names.forEach((name, i) => known.set(name, { of: exploration, distribution: answer![i] }));
  return (name: string) => known.get(name)?.distribution;
}

function ClassKey({ exploration }: { exploration: Exploration }) {
  const { names, colors } = groupSeries(exploration, useContext(ThemeContext)!);
  const { classCounts } = exploration;
  if (classCounts.length > MOST_KEYS) return <span class="class-key">{counted(names.length, 'class', 'classes')}</span>;
  return (
    <span class="class-key">
      {classCounts.map((rows, k) => (
        <span>
          <svg viewBox="0 0 1 1" aria-hidden="true">
            <rect width="1" height="1" rx="0.2" fill={colors[k]} />
          </svg>
          {names[k]} ({countText(rows)})
        </span>
      ))}
    </span>
  );
}

/** Only the rows in view are drawn. */
export function ColumnList({ exploration, listed, aucs, alone, aucsDone }: Props) {
  const editor = useEditor();
  const { view, setView } = useExploring();
  const scroller = useRef<HTMLDivElement>(null);
  const blockAt = (top: number) => Math.floor(top / ROW_HEIGHT / BLOCK);
  const [block, setBlock] = useState(blockAt(view.scrolled));
  const first = Math.max(0, Math.min((block - 1) * BLOCK, listed.length - BLOCK));
  const shown = listed.slice(first, first + 3 * BLOCK + Math.ceil(window.innerHeight / ROW_HEIGHT));
  const distributionOf = useDistributions(
    exploration,
    shown.map(({ name }) => name),
  );
  const isSplit = exploration.response !== null;

  useLayoutEffect(() => {
    const element = scroller.current!;
    element.scrollTop = view.scrolled;
    element.querySelector<HTMLElement>('[data-left=true]')?.focus({ preventScroll: true });
  }, []);
  const rearrange = (changes: Partial<ExploreView>) => {
    scroller.current!.scrollTop = 0;
    setView({ ...changes, scrolled: 0, left: undefined });
  };
  const open = (name: string) => setView({ open: name, scrolled: scroller.current!.scrollTop });
  const heading = (by: ExploreView['sort']['by'], label: string, side = '') => {
    const order = view.sort.by !== by ? undefined : view.sort.descending ? 'descending' : 'ascending';
    return (
      <th scope="col" class={`${by} ${side}`} aria-sort={order}>
        <button onClick={() => rearrange({ sort: nextSort(view, by) })}>{label}</button>
      </th>
    );
  };
  const spacer = (rows: number) =>
    rows > 0 && <tr aria-hidden="true" class="spacer" style={{ height: rows * ROW_HEIGHT }} />;
  const total = exploration.reading.columns.length;

  return (
    <div class="card column-list">
      <div class="card-head">
        <input
          type="text"
          aria-label="Search the columns"
          placeholder={`Search ${counted(total, 'column')}`}
          value={view.search}
          onInput={({ currentTarget }) => rearrange({ search: currentTarget.value })}
        />
        <ClassKey exploration={exploration} />
        <Menu
          icon
          label="Save or copy: Columns"
          items={tableMenu(editor, () => exploredColumnsTable(exploration, alone))}
        />
      </div>
      <div class="scroller" ref={scroller} onScroll={({ currentTarget }) => setBlock(blockAt(currentTarget.scrollTop))}>
        <table aria-label="Columns" aria-rowcount={listed.length + 1}>
          <thead>
            <tr aria-rowindex={1}>
              {heading('name', 'Column')}
              <th scope="col">Distribution</th>
              {heading('missing', 'Missing', 'right')}
              {isSplit && heading('auc', 'AUC alone', 'right')}
              {heading('use', 'Use')}
            </tr>
          </thead>
          <tbody>
            {spacer(first)}
            {shown.map((column, i) => (
              <ColumnRow
                key={column.name}
                {...{ exploration, column, open }}
                place={first + i + 2}
                distribution={distributionOf(column.name)}
                auc={aucs.get(column.name)}
                wasOpen={column.name === view.left}
              />
            ))}
            {spacer(listed.length - first - shown.length)}
          </tbody>
        </table>
      </div>
      <p class="note" role="status">
        {listed.length < total && `${countText(listed.length)} of ${counted(total, 'column')} match. `}
        {aucsDone !== undefined ? `Working out the AUCs: ${percent(aucsDone)}.` : isSplit && alone && aloneNote(alone)}
      </p>
    </div>
  );
}
