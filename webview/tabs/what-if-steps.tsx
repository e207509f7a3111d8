import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { range } from '../../src/core/math/vector';
import { reasonCell, relatedText } from '../../src/core/reasons/reason';
import { classLabel } from '../../src/core/report/glossary';
import { probabilityOf } from '../../src/core/report/regions';
import type { Report } from '../../src/core/report/report';
import type { ScoreSteps } from '../../src/core/report/what-if';
import { fixed, percent, significant } from '../../src/core/text/format';
import { counted } from '../../src/core/text/wording';
import { ReasonWords, useContributionColor } from './rows-reasons';

interface Props {
  report: Report;
  steps: ScoreSteps;
  probabilities: number[];
}

interface LineProps {
  label?: ComponentChildren;
  title?: string;
  amount?: string;
  total?: boolean;
  children?: ComponentChildren;
}

function Line({ label, title, amount, total, children }: LineProps) {
  return (
    <div role="row" class={total ? 'total' : undefined} aria-hidden={label === undefined}>
      <span role="rowheader" class="name" title={title}>
        {label}
      </span>
      <span aria-hidden="true">
        <svg>{children}</svg>
      </span>
      <span role="cell" class="amount">
        {amount}
      </span>
    </div>
  );
}

/** A waterfall from the base to the row's score, on the scale where the steps add up. */
export function WhatIfSteps({ report: { data }, steps, probabilities }: Props) {
  const { towards, scale, base, reasons, others } = steps;
  const colorOf = useContributionColor(data, towards);
  const inOdds = scale === 'log-odds';
  const size = (value: number) =>
    value >= 1e4 ? significant(value, 1) : inOdds ? fixed(value, 2) : fixed(100 * value, 1);
  const amount = (value: number, plus = '') => {
    const text = size(Math.abs(value));
    return `${Number(text) === 0 ? '' : value < 0 ? '−' : plus}${text}`;
  };

  const moves: (LineProps & { contribution: number })[] = reasons.map((reason) => ({
    label: <ReasonWords reason={reason} />,
    title: reasonCell(reason) + relatedText(reason),
    contribution: reason.contribution,
  }));
  if (others.columns > 0) {
    const label = <span class="muted">{counted(others.columns, 'other column')}</span>;
    moves.push({ label, contribution: others.contribution });
  }
  const ends = [base];
  for (const { contribution } of moves) ends.push(ends.at(-1)! + contribution);
  const score = ends.at(-1)!;
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const share = (length: number) => `${(100 * length) / (high - low || 1)}%`;
  const at = (value: number) => share(value - low);

  // The list never shrinks, so that a slider below it stays under the pointer.
  const mostMoves = useRef(0);
  mostMoves.current = Math.max(mostMoves.current, moves.length);
  const label = classLabel(data, data.classes[towards]);
  return (
    <div class="steps" role="table" aria-label="Reasons">
      <div role="row" class="muted">
        <span role="columnheader" class="name">
          Reasons for P({label})
        </span>
        <span aria-hidden="true" />
        <span role="columnheader" class="amount">
          {inOdds ? 'log odds' : 'points'}
        </span>
      </div>
      <Line
        total
        label={`Base: ${percent(inOdds ? probabilityOf(base) : base, 1)}`}
        title="Where the model starts, before this row’s own values"
        amount={amount(base)}
      >
        <line x1={at(base)} x2={at(base)} y1="10" y2="24" />
        <circle cx={at(base)} cy="10" r="3" />
      </Line>
      {moves.map(({ contribution, ...words }, i) => (
        <Line {...words} amount={amount(contribution, '+')}>
          <line x1={at(ends[i + 1])} x2={at(ends[i + 1])} y1="4" y2={i + 1 < moves.length ? 24 : 30} />
          <rect
            x={at(Math.min(ends[i], ends[i + 1]))}
            width={share(Math.abs(contribution))}
            y="4"
            height="12"
            rx="1"
            fill={colorOf(contribution)}
          />
        </Line>
      ))}
      <Line total label={`This row: ${percent(probabilities[towards], 1)}`} amount={amount(score)}>
        <circle cx={at(score)} cy="10" r="3" />
      </Line>
      {range(mostMoves.current - moves.length).map(() => (
        <Line />
      ))}
    </div>
  );
}
