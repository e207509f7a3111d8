import type { Interval, MetricName, Metrics } from '../metrics/metrics';
import { definitionOf, MODEL_TITLES, type ModelName } from '../models/registry';
import { counted, listed, shortened } from '../text/wording';
import type { FormulasInUse } from './formulas-in-use';

/** `units` are the signs and the unit that the cells bear. `loneLevels` counts the levels that have one row. */
export type SavedFeature =
  | { name: string; type: 'numeric'; units: string[]; range: [low: number, high: number] }
  | { name: string; type: 'categorical'; levels: string[]; loneLevels: number }
  | { name: string; type: 'date'; hasDays: boolean };

/** What a saved model is, and how it did. */
export interface SavedModelSummary {
  model: ModelName;
  /** The name that the config gave it, if it is a variant. */
  variantName?: string;
  /** Such as "ridge, λ = 3.2" or "k = 15". */
  variant?: string;
  response: string;
  classes: string[];
  /** Null with more than two classes, like `threshold`. */
  positive: string | null;
  threshold: number | null;
  features: SavedFeature[];
  /** Absent when it has none. */
  formulas?: FormulasInUse;
  /** When it was saved, in ISO 8601. */
  date: string;
  /** The table's name without its folder, its SHA-256, and the rows that the model is fitted on. */
  table: { file: string; hash: string; rows: number };
  /** `label` is such as "10-fold CV". The figures are of `rows` rows, which are `heldOut` unless it is training error. */
  validation: { label: string; rows: number; heldOut: boolean };
  /** [truth][predicted], in the order of the classes. */
  confusion: number[][];
  metrics: Partial<Metrics>;
  intervals: Partial<Record<MetricName, Interval>>;
}

/** What to say before saving a model whose file holds the training rows. Undefined for any other model. */
export function holdsRowsText(model: ModelName): string | undefined {
  if (!definitionOf(model).holdsRows) return undefined;
  return `A saved ${MODEL_TITLES[model]} model holds the features and class of every training row. Share it only as you would the table.`;
}

/** A few labels of one row are ordinary. More may be names. */
const MOST_LONE_LABELS = 4;

/** What a saved file gives away of single rows, if anything. */
export function disclosureText({ model, features }: SavedModelSummary): string | undefined {
  const lone = features.flatMap((one) =>
    one.type === 'categorical' && one.loneLevels > MOST_LONE_LABELS
      ? `${counted(one.loneLevels, 'label')} of ${shortened(one.name)}`
      : [],
  );
  const text = `The file lists ${listed(lone)} that one row each has, and may give away those rows' classes. If they name people, leave the column out and save again.`;
  return holdsRowsText(model) ?? (lone.length > 0 ? text : undefined);
}
