// A reason and its words. The panel uses this, so it imports no fitter.
import { definitionOf, MODEL_TITLES, type ModelName } from '../models/registry';
import type { CellValue } from '../table/column';
import { counted, listed, shortened } from '../text/wording';

export interface Reason {
  /** The column that names it, and that column's value in the row. */
  column: string;
  value: CellValue;
  /** True for a level that no training row had. */
  unseen: boolean;
  /** The other columns that it counts. */
  related: string[];
  /** True when no one value speaks for it, so that none is given. */
  joint: boolean;
  contribution: number;
}

/** How many a held-out row is given. */
export const ROW_REASONS = 3;

/** Why no model of this kind gives reasons, if none does. */
export function kindRefusal(name: ModelName): string | undefined {
  if (!definitionOf(name).lacksReasons) return undefined;
  return `${MODEL_TITLES[name]} gives no reasons, since its score is no sum over the columns. Choose another model.`;
}

/** "tenure = 2" */
export function reasonCell({ column, value, unseen, joint }: Reason): string {
  if (joint) return shortened(column);
  const text = typeof value === 'number' ? numberText(value) : shortened(value ?? '(missing)');
  return `${shortened(column)} = ${text}${unseen ? ' (unseen)' : ''}`;
}

/** As the file has it, unless a formula has left it with many digits. */
function numberText(value: number): string {
  const text = String(value);
  return text.length > 12 && !Number.isInteger(value) ? String(Number(value.toPrecision(6))) : text;
}

/** ", counted with TotalCharges", or " and TotalCharges together" */
export function relatedText({ related, joint }: Reason): string {
  if (related.length === 0) return '';
  const others = related.length > 1 ? counted(related.length, 'related column') : shortened(related[0]);
  return joint ? ` and ${others} together` : `, counted with ${others}`;
}

/** Names the related columns, where `relatedText` only counts them. */
export function relatedNames({ related }: Reason): string | undefined {
  return related.length > 1
    ? `Counts ${listed(
        related.map((name) => shortened(name)),
        20,
      )} too`
    : undefined;
}

/** "tenure = 2, counted with TotalCharges (+)". The minus is ASCII, so that a file in any encoding can hold it. */
export function reasonText(reason: Reason): string {
  return `${reasonCell(reason)}${relatedText(reason)} (${reason.contribution > 0 ? '+' : '-'})`;
}
