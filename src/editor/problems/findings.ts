import { parseConfig } from '../../core/config/parse';
import { looksLikeFormula } from '../../core/formula/tokens';
import { unlessFault, type Fix, type Problem } from '../../core/problem';
import { findColumn } from '../../core/table/find-column';
import { levelFinder } from '../../core/table/labels';
import type { Outline } from '../../core/table/outline';
import { nearest } from '../../core/text/nearest';
import { listed, quote } from '../../core/text/wording';
import { fileName } from '../../platform/locations';
import { columnMentions, labelMentions, type Mention } from '../config/names';
import { configValueAt } from '../config/value-at';
import type { Status } from '../fit/live-fit';

export interface Finding extends Problem {
  /** With none, it offers its fixes and is not listed. */
  severity?: 'error' | 'warning' | 'info';
  code?: string;
}

const MOST_LABELS = 5;

/** The Problems view takes a fit's fault, and whatever else has a fix. */
export function findingsOf(status: Extract<Status, { type: 'report' | 'problem' }>): Finding[] {
  if (status.type === 'problem') return [{ ...status.problem, severity: 'error' }];
  const failures = status.report.models.flatMap((model) =>
    model.status === 'failed' ? [{ message: model.error, fixes: model.fixes, severity: 'warning' as const }] : [],
  );
  return [...status.report.notes, ...failures].filter(({ fixes }) => fixes?.length);
}

/** A wrong key or value. The editor underlines it by the schema, but knows no fix. */
export function schemaFindings(text: string): Finding[] {
  const findings: Finding[] = [];
  unlessFault(
    () => parseConfig(text),
    (problem) => findings.push(problem),
  );
  return findings;
}

/** A fix for each of `names` that the mention could be changed to. A key cannot take the name of one beside it. */
function changes(text: string, { path: at, isKey }: Mention, names: string[]): Fix[] {
  return names.flatMap((name) => {
    const key = [...at.slice(0, -1), name];
    if (isKey && configValueAt(text, key) !== undefined) return [];
    const edits = isKey ? [{ path: key, value: configValueAt(text, at) }, { path: at }] : [{ path: at, value: name }];
    return [{ title: `Change to ${quote(name)}`, edits }];
  });
}

function unknown(message: string, { path: at }: Mention, fixes: Fix[]): Finding {
  return { message, severity: 'error', place: { file: 'config', path: at }, fixes };
}

export function unknownColumns(text: string, data: string, outline: Outline): Finding[] {
  const derived = Object.keys(configValueAt(text, ['derive']) ?? {}).map((name) => ({ name }));
  const known = { columns: [...outline.columns, ...derived] };
  const names = known.columns.map(({ name }) => name);
  // A formula is judged by the engine, which knows its columns' types. Other keys may name a term such as month(date).
  const features = [configValueAt(text, ['features']) ?? []].flat().map(String);
  const isTerm = ({ name }: Mention) => looksLikeFormula(name) && features.some((feature) => feature.includes(name));
  return columnMentions(text)
    .filter((mention) => !findColumn(known, mention.name) && !isTerm(mention))
    .map((mention) => {
      const { name, path: at, isKey } = mention;
      const near = nearest(name, names);
      const fixes = changes(text, mention, near === undefined ? [] : [near]);
      if (isKey || typeof at.at(-1) === 'number') fixes.push({ title: `Remove ${quote(name)}`, edits: [{ path: at }] });
      const wayOut = near === undefined ? 'Ctrl+Space lists its columns.' : `Did you mean ${quote(near)}?`;
      return unknown(`${fileName(data)} has no column ${quote(name)}. ${wayOut}`, mention, fixes);
    });
}

/** Only in a column whose every value the outline holds. */
export function unknownLabels(text: string, outline: Outline): Finding[] {
  return labelMentions(text).flatMap((mention) => {
    const { name } = mention;
    const column = findColumn(outline, mention.column);
    const labels = column?.values.map(({ label }) => label) ?? [];
    const isUnmade = column?.formula !== undefined && labels.length === 0;
    if (
      !column ||
      isUnmade ||
      labels.length < column.distinct ||
      levelFinder(labels, outline.dialect.decimal)(name) >= 0
    )
      return [];
    const near = nearest(name, labels);
    const message = `${column.name} has no value ${quote(name)}. Its values are ${listed(labels.map(quote), 12)}.`;
    return unknown(
      message,
      mention,
      changes(text, mention, near === undefined ? labels.slice(0, MOST_LABELS) : [near]),
    );
  });
}
