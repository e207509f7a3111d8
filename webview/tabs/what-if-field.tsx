import { useState } from 'preact/hooks';
import { addedLevel } from '../../src/core/prepare/coding';
import { unseenAs, type ColumnField } from '../../src/core/report/what-if';
import type { CellValue } from '../../src/core/table/column';
import { brief } from '../../src/core/text/format';
import { optionsOf, Select } from '../components/select';

interface Props<F extends ColumnField = ColumnField> {
  field: F;
  value: CellValue;
  set(value: CellValue): void;
}

const shown = (value: CellValue) => (typeof value === 'number' ? brief(value, 12) : (value ?? 'missing'));

/** A slider over the bulk of the training rows, and a box for any number. An empty box is a missing cell. */
function NumberControl({ field, value, set }: Props<Extract<ColumnField, { type: 'numeric' }>>) {
  const [typed, setTyped] = useState<string>();
  const [low, high] = field.bulk;
  const fine = 10 ** Math.floor(Math.log10((high - low || 1) / 30));
  const step = field.whole ? Math.max(1, fine) : fine;
  const onStep = (steps: number) => Number((steps * step).toPrecision(12));
  return (
    <>
      <input
        type="range"
        aria-label={field.name}
        aria-valuetext={shown(value)}
        class={value === null ? 'unset' : undefined}
        min={onStep(Math.floor(low / step))}
        max={onStep(Math.ceil(high / step))}
        step={step}
        value={value ?? (low + high) / 2}
        onInput={({ currentTarget }) =>
          set(Math.max(field.range[0], Math.min(field.range[1], currentTarget.valueAsNumber)))
        }
      />
      <input
        type="number"
        step="any"
        aria-label={`${field.name} value`}
        placeholder="missing"
        value={typed ?? (value === null ? '' : shown(value))}
        onInput={({ currentTarget: box }) => {
          setTyped(box.value);
          if (box.validity.valid) set(box.value === '' ? null : box.valueAsNumber);
        }}
        onBlur={() => setTyped(undefined)}
      />
    </>
  );
}

function LevelControl({ field, value, set }: Props<Extract<ColumnField, { type: 'categorical' }>>) {
  const levels = [...new Set([...field.levels, field.value, value])].filter((level) => typeof level === 'string');
  const options = [...optionsOf(levels), [null, addedLevel('missing', levels)] as const];
  return <Select<CellValue> label={field.name} value={value} options={options} onChange={set} />;
}

/** A feature that follows others: its formula, and what that comes to. */
function DerivedValue({ field: { name, formula }, value }: Omit<Props, 'set'>) {
  return (
    <div class="derived" title={`Worked out as ${formula}`}>
      <code>{formula === name ? '' : formula}</code>
      <output aria-label={name}>= {typeof value === 'number' ? brief(value, 6) : shown(value)}</output>
    </div>
  );
}

function warningOf(field: ColumnField, value: CellValue): string | undefined {
  const cause = unseenAs(field, value);
  if (cause === 'missing') return 'No training row lacks this value.';
  if (cause === 'level') return 'No training row has this value.';
  if (cause && field.type === 'numeric') return `Outside the training range, ${field.range.map(shown).join(' to ')}.`;
  return undefined;
}

export function WhatIfField({ field, value, set }: Props) {
  const changed = value !== field.value;
  const warning = warningOf(field, value);
  // The box is not sized by its present value, or the slider would move under the pointer.
  const widest = field.type === 'numeric' ? [field.value, ...field.range] : [];
  const digits = Math.max(0, ...widest.map((own) => shown(own).length));
  return (
    <div class={changed ? 'what-if-field changed' : 'what-if-field'} style={{ '--digits': String(digits) }}>
      <div class="label">
        <span class="name" title={field.name}>
          {field.name}
        </span>
        <span class="was" title={changed ? `Was ${shown(field.value)}` : undefined}>
          {changed && `was ${shown(field.value)}`}
        </span>
      </div>
      {field.formula ? (
        <DerivedValue field={field} value={value} />
      ) : field.type === 'numeric' ? (
        <NumberControl field={field} value={value} set={set} />
      ) : (
        <LevelControl field={field} value={value} set={set} />
      )}
      <span class="unseen" aria-live="polite">
        {warning}
      </span>
    </div>
  );
}
