import { useRef, useState } from 'preact/hooks';
import { thresholdText } from '../../src/core/text/format';
import { stepped } from '../state/threshold-edits';

export interface Slider {
  value: number;
  /** Moves the charts. */
  slide(threshold: number): void;
  /** Moves the charts and writes the config. */
  release(threshold: number): void;
}

const DIRECTIONS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

export function ThresholdControl({ value, slide, release }: Slider) {
  // A held arrow key moves the charts at every step; the config is written when it comes up.
  const keyDown = useRef(false);
  const moved = useRef<number>();
  const [typed, setTyped] = useState<string>();
  const move = (threshold: number) => slide((moved.current = threshold));
  const finish = () => {
    keyDown.current = false;
    if (moved.current !== undefined) release(moved.current);
    moved.current = undefined;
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
        onInput={({ currentTarget }) => move(currentTarget.valueAsNumber)}
        onChange={() => keyDown.current || finish()}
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
        onKeyDown={(event) => {
          // Left to the browser, a box that takes any number steps by 1.
          if (!DIRECTIONS[event.key]) return;
          event.preventDefault();
          const box = event.currentTarget;
          move(stepped(box.validity.valid ? box.valueAsNumber : value, DIRECTIONS[event.key]));
          setTyped(undefined);
        }}
        onKeyUp={finish}
        onBlur={() => {
          finish();
          setTyped(undefined);
        }}
      />
    </div>
  );
}
