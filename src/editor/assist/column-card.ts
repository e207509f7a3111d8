import * as vscode from 'vscode';
import type { FormulaFunction } from '../../core/formula/functions';
import type { ColumnOutline } from '../../core/table/outline';
import { brief, percent } from '../../core/text/format';
import { countText, shortened } from '../../core/text/wording';
import { columnKind } from '../config/column-text';

const MOST_VALUES = 8;

/** Every mark that Markdown could act on is escaped, so that a table's text shows as it is. */
const plain = (text: string) => text.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');

const ONLY = {
  features: 'Only as a term in `features`.',
  'not features': 'For a response, a filter or a split, but never a feature.',
};

export function functionCard({ signature, description, only }: FormulaFunction): vscode.MarkdownString {
  return new vscode.MarkdownString(
    [`\`${signature}\``, plain(description), ...(only ? [ONLY[only]] : [])].join('\n\n'),
  );
}

/** A column's summary, for a hover or a completion. */
export function columnCard(column: ColumnOutline, rows: number): vscode.MarkdownString {
  const { name, range, values, distinct, distinctAtLeast, leftOut, formula, barredBy } = column;
  const blocks = [`**${plain(name)}**: ${plain(columnKind(column))}`];
  if (formula) blocks.push(plain(`= ${formula}`));
  if (range && distinct > MOST_VALUES) blocks.push(`Median ${brief(range.median)}.`);
  else {
    const lines = values
      .slice(0, MOST_VALUES)
      .map(
        ({ label, count }) => `| ${plain(shortened(label))} | ${countText(count)} | ${plain(percent(count / rows))} |`,
      );
    const more = `| ${distinctAtLeast ? 'over ' : ''}${countText(distinct - lines.length)} more | | |`;
    if (lines.length > 0 && distinct > lines.length) lines.push(more);
    if (lines.length > 0)
      blocks.push(['| value | &emsp;&emsp;rows | &emsp;share |', '| :-- | --: | --: |', ...lines].join('\n'));
  }
  if (barredBy) blocks.push(`Never a feature, since it is made with ${barredBy}().`);
  else if (leftOut) blocks.push(`Not a feature unless \`features\` names it: ${plain(leftOut)}.`);
  return new vscode.MarkdownString(blocks.join('\n\n'));
}
