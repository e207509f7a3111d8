import { useLayoutEffect, useState } from 'preact/hooks';
import { topShareOf, type ThresholdRule } from '../../src/core/metrics/threshold-rule';
import { className } from '../../src/core/report/glossary';
import type { Report } from '../../src/core/report/report';
import { exactPercent } from '../../src/core/text/format';
import { useEditor } from '../components/context';
import { optionsOf, Select } from '../components/select';
import type { Slider } from '../components/threshold-control';
import { swapEdits, typedShare } from '../state/threshold-edits';

type Goal = 'fixed' | 'minSensitivity' | 'minPrecision' | 'topShare' | 'costs' | 'j_index' | 'f_meas' | 'mcc';

function goalOf(rule: ThresholdRule | undefined): Goal {
  if (!rule) return 'fixed';
  return 'maximize' in rule ? rule.maximize : (Object.keys(rule)[0] as Goal);
}

/** The form's figures, as they stand in its boxes. */
function figuresOf(rule: ThresholdRule | undefined) {
  const costs = rule && 'costs' in rule ? rule.costs : { falsePositive: 1, falseNegative: 5 };
  return {
    minSensitivity: exactPercent(rule && 'minSensitivity' in rule ? rule.minSensitivity : 0.8),
    minPrecision: exactPercent(rule && 'minPrecision' in rule ? rule.minPrecision : 0.8),
    topShare: exactPercent(topShareOf(rule) ?? 0.1),
    falsePositive: String(costs.falsePositive),
    falseNegative: String(costs.falseNegative),
  };
}

type Figures = ReturnType<typeof figuresOf>;

function ruleOf(goal: Exclude<Goal, 'fixed'>, figures: Figures): ThresholdRule {
  if (goal === 'minSensitivity') return { minSensitivity: typedShare(figures.minSensitivity) };
  if (goal === 'minPrecision') return { minPrecision: typedShare(figures.minPrecision) };
  if (goal === 'topShare') return { topShare: typedShare(figures.topShare) };
  if (goal !== 'costs') return { maximize: goal };
  return { costs: { falsePositive: Number(figures.falsePositive), falseNegative: Number(figures.falseNegative) } };
}

function shareProblem(name: keyof Figures, typed: string): string {
  if (name === 'topShare') return typedShare(typed) < 1 ? '' : 'Type a share below 100%, such as 10% or 0.1.';
  return typedShare(typed) ? '' : 'Type a share, such as 80% or 0.8.';
}

export function RuleForm({ report, slider }: { report: Report; slider: Slider }) {
  const { edit } = useEditor();
  const { data, thresholdRule } = report;
  const [goal, setGoal] = useState(goalOf(thresholdRule));
  const [figures, setFigures] = useState(figuresOf(thresholdRule));
  const inForce = JSON.stringify(thresholdRule);
  useLayoutEffect(() => {
    setGoal(goalOf(thresholdRule));
    if (thresholdRule) setFigures(figuresOf(thresholdRule));
  }, [inForce]);
  const positive = className(data, data.positive!);
  const rule = goal === 'fixed' ? undefined : ruleOf(goal, figures);

  const applied = JSON.stringify(rule) === inForce;

  const field = (name: keyof Figures, label: string, isShare = false) => (
    <label class="field">
      <span>{label}</span>
      <input
        key={name}
        {...(isShare ? { type: 'text', inputMode: 'decimal' } : { type: 'number', min: 0.001, step: 'any' })}
        required
        value={figures[name]}
        onInput={({ currentTarget: box }) => {
          box.setCustomValidity(isShare ? shareProblem(name, box.value) : '');
          setFigures({ ...figures, [name]: box.value });
        }}
      />
    </label>
  );
  const apply = (event: Event) => {
    event.preventDefault();
    if (applied) return;
    if (rule) edit([{ path: ['threshold'], value: rule }]);
    else slider.release(Number(slider.value.toPrecision(4)));
  };

  return (
    <form class="fields" aria-label="Threshold rule" onSubmit={apply}>
      <Select
        labelled
        label="Positive class"
        value={data.positive!}
        options={optionsOf(data.classes)}
        onChange={() => edit(swapEdits(report, slider.value))}
      />
      <Select<Goal>
        labelled
        label="Choose the threshold"
        value={goal}
        onChange={setGoal}
        options={[
          ['fixed', 'By hand'],
          ['minSensitivity', `To find enough of ${positive}`],
          ['minPrecision', `To be right enough when it says ${positive}`],
          ['topShare', 'To pick the top share of rows'],
          ['costs', 'For the least cost'],
          ['j_index', 'For the best Youden’s J (balance)'],
          ['f_meas', 'For the best F1'],
          ['mcc', 'For the best Matthews correlation'],
        ]}
      />
      {goal === 'minSensitivity' && field(goal, 'Least sensitivity', true)}
      {goal === 'minPrecision' && field(goal, 'Least precision', true)}
      {goal === 'topShare' && field(goal, 'Share of rows', true)}
      {goal === 'costs' && field('falsePositive', 'Cost of a false alarm')}
      {goal === 'costs' && field('falseNegative', 'Cost of a miss')}
      <button class="button" aria-disabled={applied}>
        Apply
      </button>
      <p class="note">
        {rule
          ? 'A rule is tuned by cross-validation inside each training set, so the figures come from rows that had no say in it.'
          : 'Drag the slider, type a value, or click the ROC or error curve. Picking by these figures flatters them a little; a rule does not.'}
        {goal === 'topShare' && ' Click or drag on the gains chart to set the share.'}
      </p>
    </form>
  );
}
