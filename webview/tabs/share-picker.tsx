import { useState } from 'preact/hooks';
import { className } from '../../src/core/report/glossary';
import type { FittedReport, Report } from '../../src/core/report/report';
import { exactPercent, percent } from '../../src/core/text/format';
import { gainAt } from '../charts/curves';
import { useEditor } from '../components/context';

/** The whole percent under the pointer, from 1 to 99. */
function shareAt({ clientX, currentTarget }: PointerEvent): number {
  const { left, width } = (currentTarget as HTMLElement).getBoundingClientRect();
  return Math.min(99, Math.max(1, Math.round((100 * (clientX - left)) / width))) / 100;
}

/** Lies over the gains chart. It reads the curve under the pointer, and a release there sets a `topShare` rule. */
export function SharePicker({ report: { data }, model }: { report: Report; model: FittedReport }) {
  const { edit } = useEditor();
  const [share, setShare] = useState<number>();
  const [curves] = model.curves;
  if (!curves?.positives || !curves.negatives) return null;
  return (
    <div
      class="share-picker"
      aria-hidden="true"
      onPointerDown={(event) => event.button === 0 && event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) => setShare(shareAt(event))}
      onPointerLeave={() => setShare(undefined)}
      onPointerUp={(event) => {
        if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
        edit([{ path: ['threshold'], value: { topShare: shareAt(event) } }]);
      }}
    >
      {share && (
        <>
          <hr style={{ left: exactPercent(share) }} />
          <output>
            Top {exactPercent(share)}: {percent(gainAt(curves, share))} of {className(data, data.positive!)}
          </output>
        </>
      )}
    </div>
  );
}
