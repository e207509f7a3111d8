import type { ComponentChildren } from 'preact';
import { useContext, useMemo, useState } from 'preact/hooks';
import type { Effect, Effects } from '../../src/core/report/effects';
import { classLabel } from '../../src/core/report/glossary';
import type { FittedReport, Report } from '../../src/core/report/report';
import { counted } from '../../src/core/text/wording';
import { effectChart, effectsCaption, effectScale, undrawnText } from '../charts/effects';
import { classSeries } from '../charts/theme';
import { Figure } from '../components/figure';
import { optionsOf, Select } from '../components/select';
import { useAnswer } from '../components/use-answer';
import { ThemeContext } from '../components/use-theme';

export const EFFECTS_TITLE = 'What each column does';
const FIRST_COLUMNS = 6;

interface Props {
  report: Report;
  effects: Effects;
  busy?: boolean;
}

/** Tells the classes apart, and singles one out. */
function ClassToggles({ report: { data }, only, pick }: { report: Report; only?: number; pick(k?: number): void }) {
  const { colors } = classSeries(data, useContext(ThemeContext)!);
  return (
    <div class="class-toggles" role="group" aria-label="Show one class">
      {data.classes.map((label, k) => (
        <button
          aria-pressed={k === only}
          title="Show this class alone"
          onClick={() => pick(k === only ? undefined : k)}
        >
          <svg viewBox="0 0 10 10" aria-hidden="true">
            <circle cx="5" cy="5" r="5" fill={colors[k]} />
          </svg>
          {classLabel(data, label)}
        </button>
      ))}
    </div>
  );
}

/** The strongest columns, and the others that were `added`, on one scale. */
function EffectsCard({
  report,
  effects,
  busy,
  added,
  children,
}: Props & { added: Effect[]; children: ComponentChildren }) {
  const [picked, pick] = useState<number>();
  const only = picked !== undefined && picked < report.data.classes.length ? picked : undefined;
  const caption = effectsCaption(report, effects, only);
  const shown = [...new Set([...effects.columns.slice(0, FIRST_COLUMNS), ...added])];
  const charts = useMemo(() => {
    const scale = effectScale(report, shown, only);
    return shown.map((effect) => effectChart(report, effect, scale, caption));
  }, [effects, only, JSON.stringify(added)]);
  return (
    <section class="card effects" aria-label={EFFECTS_TITLE}>
      <div class="card-head">
        <h2>{EFFECTS_TITLE}</h2>
        {children}
      </div>
      {report.data.positive === null && <ClassToggles report={report} only={only} pick={pick} />}
      <div class="effect-grid">
        {charts.map((chart) => (
          <Figure key={chart.name} chart={chart} busy={busy} uncaptioned />
        ))}
      </div>
      <p class="note">
        {caption} {effects.columns.length > 1 && 'The strongest come first.'} {undrawnText(shown)}
      </p>
    </section>
  );
}

/** Offers the columns that are not among the first, the strongest first. */
function OtherColumn({ names, value, onChange }: { names: string[]; value?: string; onChange(name?: string): void }) {
  const none = [undefined, `${counted(names.length, 'other column')}…`] as const;
  return names.length === 0 ? null : (
    <Select<string | undefined>
      label="Show another column"
      {...{ value, onChange }}
      options={[none, ...optionsOf(names)]}
    />
  );
}

const weaker = ({ columns }: Effects) => columns.slice(FIRST_COLUMNS).map(({ feature }) => feature);

/** In an HTML report, which has only the columns that were ranked. */
export function SavedEffects({ report, effects }: Props) {
  const [name, setName] = useState<string>();
  return (
    <EffectsCard report={report} effects={effects} added={effects.columns.filter(({ feature }) => feature === name)}>
      <OtherColumn names={weaker(effects)} value={name} onChange={setName} />
    </EffectsCard>
  );
}

/** In the panel, where a column that was not ranked is measured when it is asked for. */
export function LiveEffects({ report, model, effects, busy }: Props & { model: FittedReport }) {
  const [picked, setPicked] = useState<string>();
  const names = useMemo(() => {
    const settled = new Set([...effects.columns.map(({ feature }) => feature), ...effects.dependent]);
    return [...weaker(effects), ...report.data.features.map(({ name }) => name).filter((name) => !settled.has(name))];
  }, [effects, report]);
  const name = names.find((one) => one === picked);
  const isOwn = ({ feature }: Effect) => feature === name;
  const known = effects.columns.find(isOwn);
  const { answer } = useAnswer<'effects'>(
    name === undefined || known ? undefined : { topic: 'effects', model: model.name, feature: name },
  );
  const added = known ? [known] : (answer?.columns.filter(isOwn) ?? []);
  return (
    <EffectsCard {...{ report, effects, busy, added }}>
      <OtherColumn names={names} value={name} onChange={setPicked} />
    </EffectsCard>
  );
}
