import { useContext } from 'preact/hooks';
import { argMax, range } from '../../src/core/math/vector';
import { decide } from '../../src/core/metrics/scores';
import { classLabel, className } from '../../src/core/report/glossary';
import type { Report } from '../../src/core/report/report';
import type { WhatIf } from '../../src/core/report/what-if';
import { fixed, percent, thresholdText } from '../../src/core/text/format';
import { classSeries } from '../charts/theme';
import { ThemeContext } from '../components/use-theme';

const MOST_CLASSES = 8;

interface Props {
  report: Report;
  answer: WhatIf;
  threshold: number | null;
  isChanged: boolean;
}

function moveText(start: number, changed: number): string {
  const points = fixed(100 * Math.abs(changed - start), 1);
  return Number(points) === 0 ? 'no change' : `${changed > start ? '+' : '−'}${points} from ${percent(start, 1)}`;
}

/** A bar for the positive class, or for each of the likeliest, with a ring where it started and a line at the threshold. */
export function WhatIfResult({ report: { data }, answer: { start, changed }, threshold, isChanged }: Props) {
  const { colors } = classSeries(data, useContext(ThemeContext)!);
  const positive = data.positive === null ? null : data.classes.indexOf(data.positive);
  const likeliest = range(changed.length)
    .sort((a, b) => Math.max(changed[b], start[b]) - Math.max(changed[a], start[a]))
    .slice(0, MOST_CLASSES);
  const [before, now] = [start, changed].map((own) =>
    threshold === null ? argMax(own) : decide(Float64Array.from(own), 0, own.length, positive, threshold),
  );
  const [was, says] = [before, now].map((k) => className(data, data.classes[k]));
  const side = now === positive ? 'above' : 'not above';
  const at = (share: number) => `${100 * share}%`;
  return (
    <div class="what-if-result" role="status">
      {(positive === null ? likeliest.sort((a, b) => a - b) : [positive]).map((k) => (
        <div key={k} class="gauge">
          <span class="name">P({classLabel(data, data.classes[k])})</span>
          <strong>{percent(changed[k], 1)}</strong>
          <svg aria-hidden="true">
            <rect class="track" y="5" width="100%" height="8" rx="2" />
            <rect y="5" width={at(changed[k])} height="8" rx="2" fill={colors[k]} />
            {threshold !== null && <line x1={at(threshold)} x2={at(threshold)} y2="18" />}
            {isChanged && <circle cx={at(start[k])} cy="9" r="4" />}
          </svg>
          <span class="move">{isChanged && moveText(start[k], changed[k])}</span>
        </div>
      ))}
      <p>
        Predicts <strong>{says}</strong>
        {before !== now && ` in place of ${was}`}
        {threshold !== null && `: ${side} the threshold of ${thresholdText(threshold)}`}.
      </p>
    </div>
  );
}
