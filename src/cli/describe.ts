import type { Distribution, TableAnswer, TableQuestion, TableTopic } from '../core/explore/exploration';
import {
  countsTable,
  exploredColumnsTable,
  filledBars,
  numbersTable,
  omittedText,
  strongestTable,
} from '../core/explore/exploration-tables';
import { Fault } from '../core/problem';
import { counted, listed, quote } from '../core/text/wording';
import { withProgressBar } from './progress';
import { runCommand, type CommandSetup } from './run-command';
import type { ConfigOptions } from './settings';
import { jsonText, Terminal } from './terminal';

/** The text gives a table to at most so many columns. The JSON has them all. */
const MOST_TABLES = 50;

interface Description {
  exploration: TableAnswer<'columns'>;
  alone: TableAnswer<'aucs'>;
  correlations: TableAnswer<'correlations'>;
  /** The columns whose `distributions` these are. */
  described: { name: string }[];
  distributions: TableAnswer<'distributions'>;
}

function summaryJson(distribution: Distribution) {
  const { missing, scale, summaries } = distribution;
  const edges = scale?.time?.labels ?? scale?.edges;
  const counts = filledBars(distribution).map(({ label, counts }, i) =>
    edges ? { from: edges[i], to: edges[i + 1], counts } : { label, counts },
  );
  return { missingByClass: missing, summaries, [scale ? 'histogram' : 'levels']: counts };
}

function descriptionJson({ exploration, alone, correlations, distributions }: Description) {
  const { file, problem, reading, response, classes, classCounts, positive } = exploration;
  const { rowsRead, rowsShown, omitted } = exploration;
  const { numbers, searched, strongest } = correlations;
  const columns = reading.columns.map(({ name, type, missing, role, reason, formula }, j) => ({
    ...{ name, type, missing, role, reason, formula, aucAlone: alone.aucs[j] },
    ...(distributions[j] && summaryJson(distributions[j])),
  }));
  const rows = { rowsRead, rowsShown, omitted, aucRows: response === null ? null : (alone.sampled ?? rowsShown) };
  const split = { response, classes, classCounts, positive };
  const rest = { columns, correlations: { numbers, searched, strongest }, problem: problem?.message };
  return { file, ...rows, ...split, ...rest };
}

function printDescription(
  { exploration, alone, correlations, described, distributions }: Description,
  terminal: Terminal,
): void {
  const { file, problem, response, classes, classCounts } = exploration;
  const sizes = classes.map((label, k) => `${quote(label)} (${counted(classCounts[k], 'row')})`);
  const split = response === null ? 'Add --response to split them by class.' : `${response} is ${listed(sizes, 12)}.`;
  const tables = [
    exploredColumnsTable(exploration, alone),
    ...described.flatMap(({ name }, i) => {
      const one = distributions[i];
      return one ? (one.summaries ? numbersTable : countsTable)(exploration, name, one) : [];
    }),
    ...(correlations.strongest.length ? [strongestTable(exploration, correlations)] : []),
  ];
  const cut = `Only ${MOST_TABLES} columns have a table here. --json has them all.`;
  terminal.print([
    `${terminal.paragraph(file, 'bold')}\n${terminal.paragraph(`${omittedText(exploration)} ${split}`)}`,
    ...(problem ? [terminal.paragraph(`A fit would stop: ${problem.message}`, 'yellow')] : []),
    ...tables.flatMap((table) => terminal.splitToWidth(table)).map((table) => terminal.table(table)),
    ...(described.length === MOST_TABLES ? [terminal.paragraph(cut, 'dim')] : []),
  ]);
}

async function describe({ engine, job, configText }: CommandSetup, json?: boolean): Promise<void> {
  const ask = <T extends TableTopic>(question: TableQuestion<T>) =>
    withProgressBar((context) =>
      engine.explore({ session: 'describe', data: job.data, configText, question: question as TableQuestion }, context),
    ) as Promise<TableAnswer<T>>;
  const exploration = await ask({ topic: 'columns' });
  const { problem, reading, response } = exploration;
  // Without the classes or the formulas that were asked for, the figures would answer another question.
  const key = problem?.place?.file === 'config' ? problem.place.path[0] : undefined;
  if (problem && (response === null || key === 'derive' || key === 'filter' || key === 'validation'))
    throw new Fault(problem.message, problem);

  const alone = await ask({ topic: 'aucs' });
  const correlations = await ask({ topic: 'correlations' });
  const described = json
    ? reading.columns
    : reading.columns
        .map((column, j) => ({ ...column, j, rank: alone.aucs[j] ?? 0 }))
        .filter(
          ({ role, distinct, type }) =>
            role === 'feature' || (role !== 'response' && (type === 'numeric' || distinct <= 24)),
        )
        .sort((a, b) => b.rank - a.rank)
        .slice(0, MOST_TABLES)
        .sort((a, b) => a.j - b.j);
  const distributions = await ask({ topic: 'distributions', names: described.map(({ name }) => name) });

  const description = { exploration, alone, correlations, described, distributions };
  if (json) process.stdout.write(jsonText(descriptionJson(description)));
  else printDescription(description, new Terminal(process.stdout));
}

export function describeCommand(data: string, options: ConfigOptions & { json?: boolean }): Promise<void> {
  return runCommand(data, { ...options, responseOptional: true }, [], (setup) => describe(setup, options.json));
}
