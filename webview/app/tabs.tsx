import { moveFocus } from '../components/keys';
import type { Tab } from '../state/state';

export const TAB_PANEL = 'tab-panel';

/** Arrow keys move the focus and Enter opens a tab, since opening one may start a long computation. */
export function Tabs({ tabs, tab, open }: { tabs: readonly Tab[]; tab: Tab; open(tab: Tab): void }) {
  return (
    <div role="tablist" aria-label="Views" onKeyDown={(event) => moveFocus(event, { ArrowRight: 1, ArrowLeft: -1 })}>
      {tabs.map((name) => (
        <button
          role="tab"
          id={`tab-${name}`}
          aria-selected={name === tab}
          aria-controls={TAB_PANEL}
          tabIndex={name === tab ? 0 : -1}
          onClick={() => open(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
