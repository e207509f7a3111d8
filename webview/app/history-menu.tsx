import { MANY_TRIES, type Unlike } from '../../src/core/report/trial';
import { fixed } from '../../src/core/text/format';
import { counted } from '../../src/core/text/wording';
import type { HistoryView } from '../../src/protocol/panel-messages';
import { useEditor } from '../components/context';
import { Icon } from '../components/icon';
import { Menu } from '../components/menu';

const UNLIKE: Record<Unlike, string> = {
  response: 'another response',
  table: 'the table has changed',
  rows: 'other rows or folds',
  training: 'training error',
};

/** The time for today's fits, and the day for older ones. */
function whenText(when: number): string {
  const date = new Date(when);
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString(undefined, { hour: 'numeric', minute: '2-digit' })
    : date.toLocaleDateString(undefined, { day: 'numeric', month: 'short' });
}

function FitRow({ what, model, among, auc, when, isCurrent, unlike }: HistoryView['fits'][number]) {
  return (
    <span class={`past-fit${isCurrent ? ' current' : ''}${unlike ? ' unlike' : ''}`}>
      <span>
        {what} {isCurrent && <span class="variant">On show</span>}
        {unlike && <small>Not comparable: {UNLIKE[unlike]}</small>}
      </span>
      <span>
        {model} {among > 1 && <small>of {among} models</small>}
      </span>
      <span>{fixed(auc)}</span>
      <span>{whenText(when)}</span>
    </span>
  );
}

/** Absent until there is a fit to go back to, or something to warn of. */
export function HistoryMenu({ history: { fits, tries } }: { history: HistoryView }) {
  const { post } = useEditor();
  const isMany = tries >= MANY_TRIES;
  if (!isMany && fits.every(({ isCurrent }) => isCurrent)) return null;
  const heading = (
    <>
      {isMany && (
        <p class="flattered">
          <Icon name="warning" />
          <span>
            After {counted(tries, 'try', 'tries')} on the same rows, the best AUC is flattered: part of its lead is
            luck. Prefer the simplest fit that is about as good. Then measure it once on rows that took no part, with
            Export → Predict on another CSV.
          </span>
        </p>
      )}
      <span class="past-fit head" aria-hidden="true">
        <span>Click a fit to restore its config</span>
        <span>Model</span>
        <span>AUC</span>
        <span>When</span>
      </span>
    </>
  );
  const items = fits.map((fit) => ({ label: <FitRow {...fit} />, run: () => post({ type: 'restore', id: fit.id }) }));
  const clear = { label: 'Clear this table’s history', apart: true, run: () => post({ type: 'clearHistory' }) };
  return (
    <div class="history">
      <Menu
        secondary
        label="History"
        face={
          isMany ? (
            <>
              <Icon name="warning" />
              {tries} tries
            </>
          ) : undefined
        }
        heading={heading}
        items={[...items, clear]}
      />
    </div>
  );
}
