import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { responseEdits } from '../../src/core/config/response-edits';
import type { Exploration } from '../../src/core/explore/exploration';
import { omittedText } from '../../src/core/explore/exploration-tables';
import type { Problem } from '../../src/core/problem';
import { percent } from '../../src/core/text/format';
import { EditorContext, useEditor, type Editor } from '../components/context';
import { Folded } from '../components/folded';
import { Notice } from '../components/notice';
import { optionsOf, Select } from '../components/select';
import { useLasting } from '../components/use-lasting';
import { ColumnDetail } from './column-detail';
import { ColumnList } from './column-list';
import { listedColumns, offeredNames, type Aucs } from './column-order';
import { useExploring, useTableAnswer } from './context';
import { CorrelationsView } from './correlations-view';
import { ReadingForm } from './reading-form';
import { looksContinuous, ResponseOffer } from './response-offer';
import { TwoColumns } from './two-columns';

const PARTS = ['Columns', 'Two columns', 'Correlations'] as const;

function ProblemBanner({ problem }: { problem?: Problem }) {
  const { shownProblem } = useExploring();
  if (!problem || problem.message === shownProblem?.message) return null;
  return (
    <div class="banner">
      <Notice kind="error" problem={problem} />
    </div>
  );
}

/** `fault` keeps the table from being read, so that `exploration` is the last that could be. */
function ExploredTable({ exploration, fault }: { exploration: Exploration; fault?: Problem }) {
  const { edit } = useEditor();
  const { view, setView, start } = useExploring();
  const { config, reading, response, problem } = exploration;
  const { columns } = reading;
  const named = (name?: string) => columns.find((column) => column.name === name);

  const alone = useTableAnswer({ topic: 'aucs' }, exploration);
  const isSlow = useLasting(alone.busy);
  const aucsOf = alone.version as Exploration | undefined;
  const hasAucs = aucsOf?.response === response && aucsOf.rowsShown === exploration.rowsShown;
  const aucs = useMemo<Aucs>(
    () => new Map(hasAucs ? aucsOf.reading.columns.map(({ name }, j) => [name, alone.answer!.aucs[j]]) : []),
    [alone.answer, hasAucs],
  );
  const listed = useMemo(() => listedColumns(columns, aucs, view), [columns, aucs, view.search, view.sort]);

  /** A number that was chosen as the response, and waits to be cut into classes. */
  const [asked, setAsked] = useState<string>();
  useLayoutEffect(() => setAsked(undefined), [exploration.configText]);
  const current = columns.find(({ role }) => role === 'response');
  const uncut = named(asked) ?? (response === null && current && looksContinuous(current) ? current : undefined);
  const chooseResponse = (name: string) => {
    const isUncut = name !== '' && looksContinuous(named(name)!);
    setAsked(isUncut ? name : undefined);
    if (!isUncut) edit(responseEdits(config, name));
  };
  const chosen = asked ?? current?.name ?? '';
  const opened = named(view.open);

  return (
    <>
      <div class="explore-bar">
        <label>
          Response
          <Select
            label="Response"
            value={chosen}
            options={[
              ...(current ? [] : [['', 'Choose…'] as const]),
              ...optionsOf(offeredNames(exploration, listed, chosen)),
            ]}
            onChange={(name) => (name ? chooseResponse(name) : setAsked(undefined))}
          />
        </label>
        <div class="segments" role="group" aria-label="What to explore">
          {PARTS.map((part) => (
            <button
              aria-pressed={part === view.part}
              onClick={() => setView({ part, open: undefined, left: undefined })}
            >
              {part}
            </button>
          ))}
        </div>
        {start && response !== null && (
          <div class="starts">
            <button class="button" onClick={() => start('Overview')}>
              Fit
            </button>
            <button class="button secondary" onClick={() => start('Compare')}>
              Compare models
            </button>
          </div>
        )}
      </div>
      {uncut && <ResponseOffer exploration={exploration} column={uncut} />}
      <ProblemBanner problem={fault ?? (uncut && uncut === current ? undefined : problem)} />
      <p class="note">
        {omittedText(exploration)}
        {config.response === '' && !uncut && ' Choose a response to split them by class.'}
      </p>
      {view.part === 'Two columns' ? (
        <TwoColumns exploration={exploration} listed={listed} aucs={hasAucs ? aucs : undefined} />
      ) : view.part === 'Correlations' ? (
        <CorrelationsView exploration={exploration} />
      ) : opened ? (
        <ColumnDetail {...{ exploration, listed, chooseResponse }} column={opened} auc={aucs.get(opened.name)} />
      ) : (
        <ColumnList
          {...{ exploration, listed, aucs }}
          alone={hasAucs && aucsOf.reading.columns.length === columns.length ? alone.answer : undefined}
          aucsDone={isSlow ? (alone.progress?.done ?? 0) : undefined}
        />
      )}
      <Folded title="How the file is read">{() => <ReadingForm exploration={exploration} />}</Folded>
    </>
  );
}

/** The table itself. It asks the editor, and owes nothing to a fit. */
export function ExploreTab() {
  const outer = useEditor();
  const { answer, problem, progress, busy } = useTableAnswer({ topic: 'columns' }, useExploring().revision);
  const editor = useMemo<Editor>(
    () => ({ ...outer, edit: (edits) => outer.post({ type: 'edit', edits, base: answer?.configText }) }),
    [outer, answer],
  );
  const isSlow = useLasting(busy);
  return (
    <EditorContext.Provider value={editor}>
      <div class={isSlow || problem ? 'stack explore stale' : 'stack explore'} aria-busy={busy}>
        {answer ? (
          <ExploredTable exploration={answer} fault={problem} />
        ) : problem ? (
          <ProblemBanner problem={problem} />
        ) : (
          <p class="placeholder">{progress ? `${progress.stage}… ${percent(progress.done)}` : isSlow && 'Reading…'}</p>
        )}
      </div>
    </EditorContext.Provider>
  );
}
