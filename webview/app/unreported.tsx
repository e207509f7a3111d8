import { ExploreTab } from '../explore/explore-tab';
import { TABS, type State, type Tab } from '../state/state';
import { TAB_PANEL, Tabs } from './tabs';

/** The panel before its first report. The table can be explored while the fit runs, or after it has failed. */
export function Unreported({ state: { file, identity, tab }, open }: { state: State; open(tab: Tab): void }) {
  const hasTabs = identity !== undefined && identity.mode !== 'explore';
  return (
    <>
      <header>
        <div class="headline">
          <h1>{file ?? 'Classify CSV'}</h1>
        </div>
        {hasTabs && <Tabs tabs={TABS} tab={tab} open={open} />}
      </header>
      <div id={TAB_PANEL} tabIndex={-1} {...(hasTabs && { role: 'tabpanel', 'aria-labelledby': `tab-${tab}` })}>
        {tab === 'Explore' && <ExploreTab />}
      </div>
    </>
  );
}
