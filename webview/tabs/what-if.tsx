import { useEffect, useMemo, useRef } from 'preact/hooks';
import { argMax } from '../../src/core/math/vector';
import type { Effects } from '../../src/core/report/effects';
import { classLabel, className } from '../../src/core/report/glossary';
import type { FittedReport, Report } from '../../src/core/report/report';
import { suitsType, type CellChange, type ColumnField, type StartingRow } from '../../src/core/report/what-if';
import type { CellValue } from '../../src/core/table/column';
import { percent } from '../../src/core/text/format';
import { capitalised, counted } from '../../src/core/text/wording';
import { scoredLineWord } from '../charts/captions';
import { useEditor } from '../components/context';
import { Placeholder } from '../components/figure';
import { useAnswer } from '../components/use-answer';
import { useLatestAnswer } from '../components/use-latest-answer';
import { revealLine } from './reveal-line';
import { WhatIfFields } from './what-if-fields';
import { WhatIfResult } from './what-if-result';
import { WhatIfSteps } from './what-if-steps';

/** What the user has set up. It goes by line and by name, so that it outlasts a refit. */
export interface Scenario {
  /** Absent for the typical row, until a change fixes which row that is. */
  line?: number;
  /** True when the row came from the Rows tab. */
  picked?: boolean;
  /** True until the what-if has been brought into view. */
  arriving?: boolean;
  changes: CellChange[];
}

interface Props {
  report: Report;
  model: FittedReport;
  effects?: Effects;
  scenario: Scenario;
  setScenario(scenario: Scenario): void;
}

const TITLE = 'What if';
const GESTURES = ['wheel', 'pointerdown', 'keydown'];

/** Focuses an element, and keeps it in view while the charts above it arrive, until the user takes over. */
function holdInView(element: HTMLElement): () => void {
  const stop = new AbortController();
  const observer = new ResizeObserver(() => element.scrollIntoView({ block: 'start' }));
  observer.observe(element.parentElement!);
  element.focus({ preventScroll: true });
  stop.signal.addEventListener('abort', () => observer.disconnect());
  for (const gesture of GESTURES) addEventListener(gesture, () => stop.abort(), { signal: stop.signal });
  return () => stop.abort();
}

function caveat({ data, validation }: Report, { heldOut }: StartingRow): string {
  const k = data.positive === null ? argMax(heldOut) : data.classes.indexOf(data.positive);
  const own = `P(${classLabel(data, data.classes[k])}) = ${percent(heldOut[k], 1)}`;
  const fit =
    validation.folds > 1
      ? `Uses the final fit, which has seen this row, and not the held-out one, which gave it ${own}.`
      : `Uses the final fit, on ${counted(validation.rowsTrained, 'training row')}.`;
  return `${fit} It shows what the model would say, not what a change would cause.`;
}

function Form({ report, model, effects, scenario, setScenario, row }: Props & { row: StartingRow }) {
  const editor = useEditor();
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!scenario.arriving) return;
    setScenario({ ...scenario, arriving: false });
    return holdInView(card.current!);
  }, []);

  const fields = useMemo(() => {
    const ranks = new Map(effects?.columns.map(({ feature }, rank) => [feature, rank]));
    return row.fields.toSorted((a, b) => (ranks.get(a.name) ?? ranks.size) - (ranks.get(b.name) ?? ranks.size));
  }, [row, effects]);
  const changes = scenario.changes.filter(([name, value]) =>
    fields.some(
      (field) => field.name === name && !field.formula && field.value !== value && suitsType(field.type, value),
    ),
  );
  const { answer, error } = useLatestAnswer<'whatIf'>({ topic: 'whatIf', model: model.name, line: row.line, changes });
  const isPicked = scenario.picked && !row.typical;
  const set = ({ name }: ColumnField, value: CellValue) =>
    setScenario({
      line: row.line,
      picked: isPicked,
      changes: [...scenario.changes.filter(([other]) => other !== name), [name, value]],
    });
  const startTypical = () => {
    setScenario({ changes: [] });
    card.current!.focus({ preventScroll: true });
  };

  return (
    <section class="card what-if" aria-label={TITLE} tabIndex={-1} ref={card}>
      <div class="card-head">
        <h2>{TITLE}</h2>
        {isPicked && (
          <button class="link" onClick={startTypical}>
            Start from a typical row
          </button>
        )}
        <button
          class="button secondary"
          aria-disabled={changes.length === 0}
          onClick={() => setScenario({ ...scenario, changes: [] })}
        >
          Reset
        </button>
      </div>
      <p class="muted">
        {scenario.picked &&
          row.typical &&
          `${capitalised(scoredLineWord(report))} ${scenario.line} is no longer scored. `}
        Starts from {!isPicked && 'a typical row, '}
        <button class="link" onClick={() => revealLine(editor, row.line)}>
          {scoredLineWord(report)} {row.line}
        </button>
        , whose true class is {className(report.data, report.data.classes[row.truth])}.
        {!isPicked && ' Pick any other on the Rows tab.'}
      </p>
      {answer && !error ? (
        <WhatIfResult report={report} answer={answer} threshold={model.threshold} isChanged={changes.length > 0} />
      ) : (
        <p class="what-if-result muted">{error ?? 'Working…'}</p>
      )}
      {answer?.steps && !error && <WhatIfSteps report={report} steps={answer.steps} probabilities={answer.changed} />}
      <WhatIfFields fields={fields} changes={changes} derived={answer?.derived ?? []} set={set} />
      <p class="note">{caveat(report, row)}</p>
    </section>
  );
}

/** Change a row's values, and see what the final fit says of it. */
export function WhatIfCard(props: Props) {
  const { model, scenario } = props;
  const { answer, error } = useAnswer<'startingRow'>({ topic: 'startingRow', model: model.name, line: scenario.line });
  return answer ? <Form {...props} row={answer} /> : <Placeholder name="what-if" title={TITLE} error={error} />;
}
