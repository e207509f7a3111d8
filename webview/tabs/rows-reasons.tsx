import { useContext } from 'preact/hooks';
import { reasonCell, relatedNames, relatedText, type Reason } from '../../src/core/reasons/reason';
import type { Report } from '../../src/core/report/report';
import { classSeries } from '../charts/theme';
import { ThemeContext } from '../components/use-theme';

/** A contribution takes the colour of the class that it speaks for, and is grey where that is all the others. */
export function useContributionColor(data: Report['data'], towards: number): (contribution: number) => string {
  const { colors } = classSeries(data, useContext(ThemeContext)!);
  const against = data.positive === null ? 'var(--muted)' : colors[1 - towards];
  return (contribution) => (contribution > 0 ? colors[towards] : against);
}

export function ReasonWords({ reason }: { reason: Reason }) {
  return (
    <>
      {reasonCell(reason)}
      <span class={reason.joint ? undefined : 'muted'} title={relatedNames(reason)}>
        {relatedText(reason)}
      </span>
    </>
  );
}

interface Props {
  data: Report['data'];
  /** Absent until they are found. */
  reasons?: Reason[];
  predicted: number;
}

export function ReasonList({ data, reasons, predicted }: Props) {
  const colorOf = useContributionColor(data, data.positive === null ? predicted : data.classes.indexOf(data.positive));
  if (!reasons?.length) return <span class="muted">{reasons ? 'None' : '…'}</span>;
  return (
    <ul class="reasons">
      {reasons.map((reason) => (
        <li>
          <span class="sign" style={{ '--sign': colorOf(reason.contribution) }}>
            {reason.contribution > 0 ? '+' : '−'}
          </span>
          <ReasonWords reason={reason} />
        </li>
      ))}
    </ul>
  );
}
