import { useRef, useState } from 'preact/hooks';
import { MODEL_NAMES, MODEL_TITLES, type ModelName } from '../../src/core/plan/plan';
import type { ConfigEdit } from '../../src/core/problem';
import { thresholdText } from '../../src/core/report/format';
import type { FittedReport, Report } from '../../src/core/report/report';
import { headlineParts } from '../../src/core/report/verdict';
import type { ExportKind } from '../messages';
import { useEditor } from './context';
import { Icon } from './icon';
import { Menu } from './menu';
import { Select } from './select';

export interface Slider {
  value: number;
  /** Moves the charts. */
  slide(threshold: number): void;
  /** Moves the charts and writes the config. */
  release(threshold: number): void;
}

/** The threshold is mirrored with the class, so that each row keeps its prediction. */
export function swapEdits({ data, thresholdRule }: Report, threshold: number | undefined): ConfigEdit[] {
  const edits: ConfigEdit[] = [{ path: ['positive'], value: data.classes.find((label) => label !== data.positive) }];
  if (thresholdRule || threshold === undefined || threshold === 0.5) return edits;
  return [...edits, { path: ['threshold'], value: Number((1 - threshold).toPrecision(12)) }];
}

function ThresholdControl({ value, slide, release }: Slider) {
  // A held arrow key fires `change` at every step; the config is written when it comes up.
  const keyDown = useRef(false);
  const moved = useRef(false);
  const [typed, setTyped] = useState<string>();
  const finish = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    keyDown.current = false;
    if (moved.current) release(currentTarget.valueAsNumber);
    moved.current = false;
  };
  return (
    <div class="threshold">
      <label for="threshold">Threshold</label>
      <input
        id="threshold"
        type="range"
        min={0}
        max={1}
        step={0.01}
        value={value}
        onInput={({ currentTarget }) => {
          moved.current = true;
          slide(currentTarget.valueAsNumber);
        }}
        onChange={(event) => keyDown.current || finish(event)}
        onKeyDown={({ key }) => (keyDown.current = key !== 'Tab')}
        onKeyUp={finish}
        onPointerUp={finish}
        onBlur={finish}
      />
      <input
        type="number"
        aria-label="Threshold value"
        min={0}
        max={1}
        step="any"
        required
        value={typed ?? thresholdText(value)}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onChange={({ currentTarget }) => {
          if (!currentTarget.reportValidity()) return;
          release(currentTarget.valueAsNumber);
          setTyped(undefined);
        }}
        onBlur={() => setTyped(undefined)}
      />
    </div>
  );
}

const EXPORTS: { kind: ExportKind; label: string; apart?: boolean }[] = [
  { kind: 'html', label: 'HTML report…' },
  { kind: 'r', label: 'R script…', apart: true },
  { kind: 'python', label: 'Python script…' },
  { kind: 'held-out', label: 'Held-out predictions…', apart: true },
  { kind: 'predict', label: 'Predict on another CSV…' },
];

interface Props {
  report: Report;
  name: ModelName;
  model?: FittedReport;
  slider?: Slider;
  choose(model: ModelName): void;
}

export function Header({ report, name, model, slider, choose }: Props) {
  const { post, edit } = useEditor();
  const [file, target, ...rest] = headlineParts(report);
  const swap = `Make ${report.data.classes.find((label) => label !== report.data.positive)} the positive class`;
  return (
    <header>
      <div class="headline">
        <h1>{file}</h1>
        <span>
          {target}
          {report.data.positive !== null && (
            <button
              class="icon-button"
              aria-label={swap}
              title={swap}
              onClick={() => edit(swapEdits(report, slider?.value))}
            >
              <Icon name="swap" />
            </button>
          )}
        </span>
        {rest.map((part) => (
          <span>{part}</span>
        ))}
      </div>
      <div class="controls">
        <Select
          label="Model"
          value={name}
          options={MODEL_NAMES.map((one) => [one, MODEL_TITLES[one]])}
          onChange={choose}
        />
        {slider && <ThresholdControl {...slider} />}
        {model && (
          <Menu
            label="Export"
            items={EXPORTS.map(({ kind, ...item }) => ({
              ...item,
              run: () => post({ type: 'export', kind, model: model.name }),
            }))}
          />
        )}
      </div>
    </header>
  );
}
