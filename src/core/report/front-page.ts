/** A page without rows hides a label of fewer rows than this, which could single them out. */
export const FEWEST_LABEL_ROWS = 5;

/** A share of some rows, drawn as so many dots of a hundred. */
export interface Score {
  title: string;
  share: number;
  /** The class whose colour it takes. */
  class?: number;
  /** The counts behind the share. */
  detail: string;
  /** What the same share is with no model. */
  without?: { label: string; share: number };
}

/** A column that the classes go with, as the table's own rows show it. */
export interface Driver {
  feature: string;
  direction: string;
  /** The rates that bear the direction out. */
  text: string;
  /** The class that the sentences are about. */
  class: number;
  /** The decimals that its percentages need. */
  digits: number;
  /** Each with its share of that class. */
  groups: { label: string; rows: number; share: number }[];
}

/** The HTML report's first page, for a reader who is no statistician. */
export interface FrontPage {
  question: string;
  /** The rows, the classes and the model. */
  setting: string;
  answer: {
    grade: 'good' | 'mixed' | 'poor';
    headline: string;
    /** How it was tested, and what the scores do not show. */
    text: string;
    scores: Score[];
  };
  drivers: Driver[];
  /** How to read the drivers, or why there are none. */
  driversText: string;
  caveats: { title: string; text: string }[];
}
