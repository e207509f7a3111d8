import { useMemo } from 'preact/hooks';
import { groupTables } from '../../src/core/report/group-tables';
import { gapText, type GroupReport } from '../../src/core/report/groups';
import type { FittedReport, Report } from '../../src/core/report/report';
import type { Cell } from '../../src/core/text/plain-table';
import { useEditor } from '../components/context';
import { optionsOf, Select } from '../components/select';
import { TableCard } from '../components/table';
import { useLasting } from '../components/use-lasting';
import { useLatestAnswer } from '../components/use-latest-answer';

const quietInterval = (cell?: Cell) => cell?.ends && <span class="note">{cell.text}</span>;

export function GroupTables(props: { report: Report; groups: GroupReport[]; threshold: number | null }) {
  const { report, groups, threshold } = props;
  return (
    <>
      <p class="gap">{gapText(report.data, groups)}</p>
      {groupTables(report, groups, threshold).map((table) => (
        <TableCard key={table.title} table={table} cell={(i, j) => quietInterval(table.rows[i]?.[j])} />
      ))}
    </>
  );
}

/** A list for each column in the config's `by`, and one more to add another. */
function ByPicker({ by }: { by: string[] }) {
  const { edit, report } = useEditor();
  const { reading, response } = report!.data;
  const lists = useMemo(() => {
    const names = reading.columns.map(({ name }) => name).filter((name) => name !== response);
    return [...by, undefined].map((own, i) => {
      const none = own !== undefined ? '(none)' : i === 0 ? 'Choose a column…' : 'Add another…';
      const choose = (name?: string) => {
        const value = by.toSpliced(i, 1, ...(name === undefined ? [] : [name]));
        edit([value.length > 0 ? { path: ['by'], value } : { path: ['by'] }]);
      };
      return (
        <Select<string | undefined>
          key={i}
          label={i === 0 ? 'Metrics by group' : `Metrics by group, column ${i + 1}`}
          value={own}
          options={[[undefined, none], ...optionsOf(names.filter((name) => name === own || !by.includes(name)))]}
          onChange={choose}
        />
      );
    });
  }, [report]);
  return (
    <div class="by-picker">
      <h2>Metrics by group</h2>
      {lists}
    </div>
  );
}

/** The report's groups are counted at its own threshold, so those at a `moved` one are asked for. */
export function LiveGroups({ report, model, moved }: { report: Report; model: FittedReport; moved?: number }) {
  const { groups = [] } = model;
  const isMoved = moved !== undefined && groups.length > 0;
  const { answer, question, busy } = useLatestAnswer<'groups'>(
    isMoved ? { topic: 'groups', model: model.name, threshold: moved } : undefined,
  );
  const outdated = useLasting(isMoved && busy);
  const reported = useEditor().report!;
  const own = reported.models.find(({ name }) => name === model.name) as FittedReport;
  return (
    <section class={outdated ? 'stack groups stale' : 'stack groups'}>
      <ByPicker by={[...new Set(groups.map(({ column }) => column))]} />
      {isMoved && answer && question?.model === model.name ? (
        <GroupTables report={report} groups={answer} threshold={question.threshold} />
      ) : (
        groups.length > 0 && <GroupTables report={reported} groups={groups} threshold={own.threshold} />
      )}
    </section>
  );
}
