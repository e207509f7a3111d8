/** What the user has chosen on the Explore tab. It outlives the tab, and is no part of the config. */
export interface ExploreView {
  part: 'Columns' | 'Two columns' | 'Correlations';
  search: string;
  sort: { by: 'file' | 'name' | 'missing' | 'auc' | 'use'; descending: boolean };
  /** The column that is shown large, in place of the list. */
  open?: string;
  /** The list's scroll position, and the column that last had the focus there. */
  scrolled: number;
  left?: string;
  x?: string;
  y?: string;
}

export const FIRST_VIEW: ExploreView = {
  part: 'Columns',
  search: '',
  sort: { by: 'file', descending: false },
  scrolled: 0,
};
