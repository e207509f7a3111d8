import type { ComponentChildren } from 'preact';
import { TABS, type Tab } from '../state';
import { moveFocus } from './keys';

/** Arrow keys move the focus and Enter opens a tab, since opening one may start a long computation. */
export function Tabs({ tab, open, children }: { tab: Tab; open(tab: Tab): void; children: ComponentChildren }) {
  return (
    <>
      <div
        role="tablist"
        aria-label="Details"
        onKeyDown={(event) => moveFocus(event, { ArrowRight: 1, ArrowLeft: -1 })}
      >
        {TABS.map((name) => (
          <button
            role="tab"
            id={`tab-${name}`}
            aria-selected={name === tab}
            aria-controls="details"
            tabIndex={name === tab ? 0 : -1}
            onClick={() => open(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div role="tabpanel" id="details" aria-labelledby={`tab-${tab}`} class="stack">
        {children}
      </div>
    </>
  );
}
