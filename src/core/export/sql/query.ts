// A fitted model as one SELECT, which scores a table's rows as `predict` does.
import { TIED_ODDS, tiedThreshold } from '../../metrics/ties';
import { titleOf } from '../../models/identity';
import { modelSql } from '../../models/sql';
import { modelShape, type FittedModel } from '../../predict/fitted-model';
import type { ModelInputs } from '../../predict/inputs';
import { caseKey } from '../../table/text';
import { quote, shortened } from '../../text/wording';
import { addedNames, probabilityNames } from '../scored-rows';
import { comment, lines } from '../source/lines';
import { sqlCase, sqlSum } from '../source/sql';
import { sqlColumnsOf } from './columns';
import { sqlDialect, type SqlDialect } from './dialect';
import { refuseSteps } from './limits';
import { sqlStatement } from './statement';
import { SqlSteps } from './steps';
import { sqlTable } from './table';
import { defaultTableName, refuseRowsInSql, SQL_TITLES, tableNameParts, type SqlTarget } from './target';

/** Below this, PostgreSQL's exp, or a share of its result, could underflow. */
const LEAST_LOG = -700;

function fromLogOdds(steps: SqlSteps, { positive, threshold }: FittedModel, [first, second]: string[]): string[] {
  const { number } = steps.dialect;
  const gap = () => [second, first].map((log) => steps.named('score', log)).join(' - ');
  const odds = steps.named('log odds', first === number(0) ? second : gap());
  const tie = tiedThreshold(threshold ?? 0.5);
  const tied = positive === 0 ? [tie, 1 - tie] : [1 - tie, tie];
  const offTie = tie === 0.5 ? odds : `${odds} - ${number(Math.log(tied[1] / tied[0]))}`;
  const shareAgainst = (log: string, k: number) =>
    sqlCase(
      [
        [`abs(${offTie}) <= ${number(TIED_ODDS)}`, number(tied[k])],
        [`${log} > ${-LEAST_LOG}`, number(0)],
        [`${log} < ${LEAST_LOG}`, number(1)],
      ],
      `1 / (1 + exp(${log}))`,
    );
  return [odds, `-${odds}`].map(shareAgainst);
}

/** As `softmax`. */
function fromLogs(steps: SqlSteps, model: FittedModel, expressions: string[]): string[] {
  if (expressions.length === 1) return [steps.dialect.number(1)];
  if (expressions.length === 2) return fromLogOdds(steps, model, expressions);
  const { number, greatest } = steps.dialect;
  const logs = expressions.map((log) => steps.named('score', log));
  const top = steps.named('top', `${greatest}(${logs.join(', ')})`);
  const shares = logs.map((log) =>
    steps.named(
      'share',
      sqlCase(
        [
          [`${top} - ${log} <= ${number(TIED_ODDS)}`, number(1)],
          [`${log} - ${top} < ${LEAST_LOG}`, number(0)],
        ],
        `exp(${log} - ${top})`,
      ),
    ),
  );
  const total = steps.named('shares', sqlSum(shares));
  return shares.map((share) => `${share} / ${total}`);
}

/** As `decide`. */
function predictedOf(steps: SqlSteps, { classes, positive, threshold }: FittedModel, p: string[]): string {
  const { number, text, greatest } = steps.dialect;
  const labels = classes.map(text);
  if (positive !== null)
    return sqlCase([[`${p[positive]} > ${number(threshold ?? 0.5)}`, labels[positive]]], labels[1 - positive]);
  const top = steps.named('top', `${greatest}(${p.join(', ')})`);
  return sqlCase(labels.map((label, k) => [`${p[k]} = ${top}`, label]));
}

function headComment(model: FittedModel, inputs: ModelInputs, file: string, { name: dialect }: SqlDialect): string {
  const { classes, positive, threshold } = model;
  const rule =
    positive === null
      ? 'the likeliest class'
      : `${quote(classes[positive])} where its probability is over ${threshold}`;
  const text = lines(
    dialect === 'postgres' && [
      comment('Run SET jit = off first: on a large table, compiling this query can take far longer than running it.'),
      '#',
    ],
    comment(
      `${titleOf(model.name)} for ${shortened(inputs.response)}, fitted on ${shortened(file)} by Classify CSV, as a query for ${SQL_TITLES[dialect]}.`,
      `It keeps the table's columns, and adds the prediction and each class's probability. It predicts ${rule}.`,
    ),
    '#',
    comment(
      'The first steps read each column: as stored, trimmed, as text that is NULL if missing, then clean. A number is then filled and centred, and a label is given its level. The model follows.',
    ),
    '#',
    comment(
      "The table needs the training file's column names, units and labels. The columns may have any type.",
      'Missing cells and new labels are scored as in any other file. A row with a cell that the query cannot read gets NULL.',
      'Unlike Classify CSV, it cannot refuse a column in another unit or with other labels, so first score a sample of the table there.',
      inputs.form.dialect.decimal === ',' && 'Numbers in text have a decimal comma.',
      inputs.derived?.sources.some(({ type }) => type === 'date') &&
        "A date is taken as the database stored it, in the session's time zone. Load it as text to have it read as in training.",
      dialect === 'sqlite' && 'It needs SQLite 3.38 or later, with its math functions.',
    ),
  );
  // Spark fills in ${name} even in a comment, and carries one on past a backslash at the end of its line.
  return text.replace(/^#/gm, '--').replaceAll('${', '$ {').replace(/\\$/gm, '\\.');
}

/** `file` is the name of the training file. */
export function sqlQuery(model: FittedModel, inputs: ModelInputs, file: string, target: SqlTarget): string {
  refuseRowsInSql(model.name);
  const dialect = sqlDialect(target.dialect);
  const table = sqlTable(dialect, tableNameParts(target.table ?? defaultTableName(file), dialect.name), inputs);
  const steps = new SqlSteps(dialect);
  const scores = modelSql(model.name)(
    model.parameters,
    { ...modelShape(model), positive: model.positive },
    sqlColumnsOf(steps, table, model, inputs),
  );
  const own = ('logs' in scores ? fromLogs(steps, model, scores.logs) : scores.probabilities).map((p) =>
    steps.named('p', p),
  );
  const probabilities = model.classes.map((_, k) => own[model.present.indexOf(k)] ?? dialect.number(0));
  let expressions = [predictedOf(steps, model, probabilities), ...probabilities];

  const doubts = steps.doubtsBehind(expressions);
  if (doubts.length > 0) {
    const unreadable = steps.named(
      'unreadable',
      sqlCase(
        doubts.map((test) => [test, '1']),
        '0',
      ),
    );
    expressions = expressions.map((expression) => sqlCase([[`${unreadable} = 0`, expression]]));
  }
  const needed = steps.stepsFor(expressions);
  refuseSteps(dialect.name, needed);
  const rules = { ...dialect, nameKey: (name: string) => caseKey(dialect.nameKey(name)) };
  const names = addedNames(inputs.form, ['predicted', ...probabilityNames(model.classes)], rules).map(
    dialect.identifier,
  );
  const results = expressions.map((expression, i) => ({ name: names[i], expression }));
  return `${headComment(model, inputs, file, dialect)}\n${sqlStatement(dialect, table.from, needed, results)}\n`;
}
