import { Command, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { SQL_DIALECTS } from '../core/export/sql/target';
import { parseTop, TOP_FORMS, type Top } from '../core/export/top-list';
import { nameInSentence } from '../core/models/identity';
import { MODEL_NAMES } from '../core/models/registry';
import { listed } from '../core/text/wording';
import { describeCommand } from './describe';
import { exportCommand } from './export';
import { compareCommand, fitCommand } from './fit';
import { predictCommand } from './predict';

const EXAMPLES = `
Examples:
  classify describe churn.csv --response Churn
  classify fit churn.csv --response Churn
  classify compare churn.csv --response Churn --html report.html
  classify predict churn.csv new.csv --response Churn --out scored.csv
  classify fit churn.csv --response Churn --save churn.model.json
  classify predict churn.model.json new.csv --top 1000 --reasons 3
  classify export churn.csv --response Churn --to r --out churn.R
  classify export churn.model.json --to sql --dialect duckdb --table customers

The settings for churn.csv come from churn.classify.json beside it, if there is one.`;

const anyCase = (option: Option, choices: readonly string[]) => {
  const check = option.choices(choices).parseArg!;
  return option.argParser((value, previous) => check(value.toLowerCase(), previous));
};
const modelOption = (description: string) =>
  new Option('-m, --model <name>', `${description}: ${MODEL_NAMES.join(', ')}, or a variant's name`);

function topOption(typed: string): Top {
  const top = parseTop(typed);
  if (!top) throw new InvalidArgumentError(`Give ${TOP_FORMS}.`);
  return top;
}

const MOST_REASONS = 100;

function reasonsOption(typed: string): number {
  if (/^\d+$/.test(typed) && Number(typed) <= MOST_REASONS) return Number(typed);
  throw new InvalidArgumentError(`Give a whole number up to ${MOST_REASONS}, such as 3.`);
}

function withReportOptions(command: Command): Command {
  return command
    .option('--json', 'print the report as JSON')
    .option('--held-out', "add each held-out row's probabilities")
    .option('--html <file>', 'also write the report as one page that opens offline')
    .option('--html-rows', 'let that page show rows of the table')
    .option('--save <file>', 'also save the model, or the suggested one, to predict with later');
}

export function program(): Command {
  const classify = new Command('classify')
    .description(
      `Fit and compare ${listed(MODEL_NAMES.map(nameInSentence), Infinity)} on a CSV, Excel or Parquet file.`,
    )
    .version(version)
    .addHelpText('after', EXAMPLES)
    .showHelpAfterError('Add --help to see the options.')
    .exitOverride();
  const command = (name: string, description: string, data = 'the table to learn from') =>
    classify
      .command(name)
      .description(description)
      .argument('<data>', data)
      .option('-c, --config <file>', 'the config, in place of the one beside the table')
      .option('-r, --response <column>', "the column to predict, in place of the config's")
      .option('-s, --sheet <name>', 'the sheet to read from a workbook');

  command('describe', 'summarise the columns, by class if there is a response', 'the table to describe')
    .option('--json', 'print the summary as JSON')
    .action(describeCommand);

  withReportOptions(
    command('fit', 'fit one model, and say how well it does').addOption(modelOption('the model to fit')),
  ).action(fitCommand);

  withReportOptions(command('compare', 'compare the models on the same folds')).action(compareCommand);

  command('predict', 'add predictions to the rows of another table', 'the table to learn from, or a saved .model.json')
    .argument('<new>', 'the table to score')
    .addOption(modelOption('the model to score with'))
    .option('-o, --out <file>', 'write to this file, not to standard output')
    .option('--top <rows>', 'write only the likeliest rows, best first: a count such as 1000, or 10%', topOption)
    .option('--class <label>', 'the class that --top ranks by, in place of the positive one')
    .option('--reasons <count>', "add each written row's strongest reasons, such as 3", reasonsOption)
    .option('--json', 'print the summary as JSON')
    .option('--encoding <name>', 'the encoding of the CSV to score, such as windows-1252')
    .option('--data-sheet <name>', 'the sheet to learn from, where --sheet is the one to score')
    .option('--force', 'score a column that is far outside its training range, or has no known level')
    .action(predictCommand);

  command(
    'export',
    'write the analysis as an R or Python script, or a model as SQL',
    'the table to learn from, or for SQL a saved .model.json',
  )
    .addOption(anyCase(new Option('-t, --to <language>', 'the language'), ['r', 'python', 'sql']).makeOptionMandatory())
    .addOption(anyCase(new Option('--dialect <database>', 'for SQL, the database'), SQL_DIALECTS))
    .option('--table <name>', "for SQL, the table to score, such as sales.churn (default: the training file's name)")
    .addOption(modelOption('export this model alone'))
    .option('-o, --out <file>', 'write to this file, not to standard output')
    .action(exportCommand);

  return classify;
}
