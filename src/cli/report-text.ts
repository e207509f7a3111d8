import { sum } from '../core/math/vector';
import { diagnosticsOf } from '../core/models/registry';
import { ruleText } from '../core/report/glossary';
import { groupTables } from '../core/report/group-tables';
import { gapText } from '../core/report/groups';
import { leadingModel, rankingMetrics, rankingTable } from '../core/report/ranking';
import type { FittedReport, Report } from '../core/report/report';
import type { Scoring } from '../core/report/scoring';
import { scoringMetricsTable, scoringVerdict, shiftsTable } from '../core/report/scoring-tables';
import { summaryTables, type SummaryTable } from '../core/report/summary-tables';
import { comparisonTable, confusionTable, leaderTestsTable, metricsTable, perClassTable } from '../core/report/tables';
import { depthOf, predictionText, ruleOfLeaf, treeCaption } from '../core/report/tree-text';
import { fittedModels, headline, modelTitle, notesBeside, rowKind, verdict } from '../core/report/verdict';
import { fixed, thresholdText } from '../core/text/format';
import { counted, countText } from '../core/text/wording';
import { figureColumns, text, type PlainTable } from '../core/text/plain-table';
import { fixLines, type Terminal } from './terminal';

function notesText(report: Report, model: FittedReport, terminal: Terminal): string[] {
  const lines = notesBeside(report, model).flatMap(({ severity, message, fixes }) => [
    severity === 'warning'
      ? terminal.paragraph(message, 'yellow', '  ! ')
      : terminal.paragraph(message, undefined, '  · '),
    ...fixLines(fixes, '    '),
  ]);
  return lines.length > 0 ? [[terminal.paragraph('Notes', 'bold'), ...lines].join('\n')] : [];
}

function verdictText(report: Report, model: FittedReport, terminal: Terminal): string {
  const rule = report.thresholdRule ? ` (${ruleText(report.thresholdRule)})` : '';
  const threshold = model.threshold === null ? '' : ` at threshold ${thresholdText(model.threshold)}${rule}`;
  const lines = [terminal.paragraph(modelTitle(model) + threshold, 'bold'), terminal.paragraph(verdict(report, model))];
  const better = model.betterThreshold;
  if (better) lines.push(terminal.paragraph(better.message, 'yellow'));
  return lines.join('\n');
}

/** The tree as an outline, if the model is one. */
function treeText({ data }: Report, { fit }: FittedReport, terminal: Terminal): string[] {
  const { tree } = diagnosticsOf(fit);
  if (!tree) return [];
  const lines = tree.nodes.map((node) => {
    const { condition, counts, rule } = node;
    const words = rule ? ruleOfLeaf({ ...node, rule: condition }) : condition;
    const line = `${words}: ${counted(sum(counts), 'row')}, ${predictionText(data, tree, node)}${rule ? ' *' : ''}`;
    return terminal.paragraph(line, rule ? undefined : 'dim', '  '.repeat(depthOf(node) + 1));
  });
  const note = terminal.paragraph(`* A leaf. ${treeCaption(tree)}`, 'dim', '  ');
  return [[terminal.paragraph('The tree', 'bold'), ...lines, note].join('\n')];
}

function groupsText(report: Report, model: FittedReport, terminal: Terminal): string[] {
  const { groups, threshold } = model;
  if (!groups) return [];
  const heading = terminal.paragraph(`${modelTitle(model)}, by group`, 'bold');
  return [
    `${heading}\n${terminal.paragraph(gapText(report.data, groups))}`,
    ...groupTables(report, groups, threshold).map((table) => terminal.table(table)),
  ];
}

const SHOWN_TERMS = 20;

/** A table of many terms, cut to its first few. */
function abridged(table: SummaryTable): PlainTable {
  if (!table.terms) return table;
  const all = [...new Set(table.terms.filter(Boolean))];
  const rest = `The other ${countText(all.length - SHOWN_TERMS)} are left out: --json gives them all.`;
  const shown = new Set([undefined, ...all.slice(0, SHOWN_TERMS)]);
  return { ...table, rows: table.rows.filter((_, i) => shown.has(table.terms![i])), note: `${table.note} ${rest}` };
}

/** The report of one fitted model, in blocks. */
export function fitText(report: Report, terminal: Terminal): string[] {
  const [model] = fittedModels(report);
  const tables = [
    confusionTable(report.data.classes, model.confusion),
    metricsTable(report, model),
    ...(report.data.positive === null ? [perClassTable(report, model)] : []),
  ];
  const summaries = summaryTables(report, model).filter(({ detail }) => !detail);
  return [
    terminal.paragraph(headline(report), 'bold'),
    verdictText(report, model, terminal),
    ...notesText(report, model, terminal),
    ...tables.map((table) => terminal.table(table)),
    ...groupsText(report, model, terminal),
    ...summaries.map((table) => terminal.table(abridged(table))),
    ...treeText(report, model, terminal),
  ];
}

/** The decision and the ranking come first, and the 28 pairs of eight models are left to the JSON. */
export function comparisonText(report: Report, terminal: Terminal): string[] {
  const [metric] = rankingMetrics(report);
  const shown = leadingModel(report)!;
  const unfitted = report.models.flatMap((model) => {
    if (model.status === 'ok') return [];
    if (model.status === 'not-run') return terminal.paragraph(model.message, 'yellow');
    return `${terminal.paragraph(`${modelTitle(model)} failed`, 'bold')}\n${terminal.paragraph(model.error, 'yellow')}`;
  });
  const tables = [leaderTestsTable(report), comparisonTable(report)].filter(({ rows }) => rows.length > 0);
  return [
    terminal.paragraph(headline(report), 'bold'),
    ...(report.choice ? [terminal.paragraph(report.choice.message)] : []),
    verdictText(report, shown, terminal),
    terminal.table(rankingTable(report, metric)),
    ...unfitted,
    ...notesText(report, shown, terminal),
    ...tables.flatMap((table) => terminal.splitToWidth(table)).map((table) => terminal.table(table)),
    ...groupsText(report, shown, terminal),
  ];
}

export function heldOutText(report: Report, terminal: Terminal): string[] {
  return fittedModels(report).map((model) =>
    terminal.table({
      title: `${modelTitle(model)}: probabilities of the ${rowKind(report)} rows`,
      columns: figureColumns('Row', report.data.classes),
      rows: (model.heldOut ?? []).map(({ row, probabilities }) => [
        text(String(row)),
        ...probabilities.map((probability) => text(fixed(probability, 4))),
      ]),
    }),
  );
}

export function scoringText(scoring: Scoring, terminal: Terminal): string[] {
  const { classes, performance, top, remark = '' } = scoring;
  const summary = terminal.paragraph(`${scoringVerdict(scoring)} ${remark}`.trim());
  const tables = [
    shiftsTable(scoring),
    ...(performance && !top ? [confusionTable(classes, performance.confusion)] : []),
    ...(performance ? [scoringMetricsTable(performance, scoring)] : []),
  ];
  return [summary, ...tables.filter(({ rows }) => rows.length > 0).map((table) => terminal.table(table))];
}
