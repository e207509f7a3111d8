// The part of the R script that reads the table.
import { isTextFile } from '../../table/file-kind';
import { blocks, literal, type Lines } from '../source/lines';
import { rCall, vector } from '../source/r';
import { columnLists } from './column-lists';
import type { FileReading } from './file-reading';
import type { InputsReading, ScriptFormulas } from './formula-inputs';
import { rLocate } from './locating';
import { BY_VALUE, INPUTS, RESCALED, RESPELT, UNDER_TABLE } from './prose';
import { rDerived, rJoined, rRowNumbers, rVariables } from './r-derive';
import { rFormulaFunctions } from './r-formulas';
import { formulasIn, labelledTypes } from './script-design';
import type { ScriptPlan } from './script-plan';
import { rAsText, rTypedRead } from './typed-reading';

/** iconv's names, where they differ from the web's. */
const ENCODINGS = new Map([
  ['utf-8', 'UTF-8-BOM'],
  ['shift_jis', 'CP932'],
  ['euc-kr', 'CP949'],
  ['windows-874', 'CP874'],
  ['x-mac-cyrillic', 'MAC-CYRILLIC'],
]);

function encodingOf({ encoding, bom, ascii }: FileReading): string | false {
  if (encoding.startsWith('utf-16')) return bom ? 'UTF-16' : encoding.toUpperCase();
  return (bom || (!ascii && encoding !== 'utf-8')) && (ENCODINGS.get(encoding) ?? encoding.toUpperCase());
}

function readCall(table: string, file: FileReading): Lines {
  if (file.typed) return rTypedRead(table, file, file.typed);
  const { positions, missing } = file;
  const skip = (positions ? file.firstDataLine : file.headerLine) - 1;
  const encoding = encodingOf(file);
  const [path, isPacked] = [`locate(${literal(file.path)})`, !isTextFile(file.path)];
  const call = rCall(`${table} <- read.csv(`, [
    isPacked ? `gzfile(${path}${encoding ? `, encoding = ${literal(encoding)}` : ''})` : path,
    file.delimiter !== ',' && `sep = ${literal(file.delimiter)}`,
    encoding && !isPacked && `fileEncoding = ${literal(encoding)}`,
    skip > 0 && `skip = ${skip}`,
    positions ? `header = FALSE, col.names = 1:${file.width}` : 'check.names = FALSE',
    file.quoting.strayQuotes && !file.quoting.quotedCells && 'quote = ""',
    'colClasses = "character"',
    missing.length > 0 && !file.padded ? vector('na.strings = ', missing) : 'na.strings = NULL',
  ]);
  if (!file.rowsAboveFoot) return call;
  return [
    call,
    UNDER_TABLE,
    `filled <- rowSums(is.na(${table}) | trimws(as.matrix(${table})) != "") > 0`,
    `${table} <- ${table}[cumsum(filled) <= ${file.rowsAboveFoot}, ]`,
  ];
}

/** `numbers` is the variable that names the columns. */
function numberLines(table: string, { numberEdits, strays }: FileReading, numbers: string): Lines {
  if (numberEdits.length === 0 && !strays) return `${table}[${numbers}] <- lapply(${table}[${numbers}], as.numeric)`;
  return [
    `${table}[${numbers}] <- lapply(${table}[${numbers}], function(x) {`,
    numberEdits.map(([pattern, replacement]) => `  x <- gsub(${literal(pattern)}, ${literal(replacement)}, x)`),
    strays ? '  suppressWarnings(as.numeric(x))  # A cell that is not a number counts as missing.' : '  as.numeric(x)',
    '})',
  ];
}

/** From the cells as read to one spelling of each value. `columns` is the variable that names the columns. */
function cellLines(table: string, file: FileReading, columns: string, selects: boolean): Lines {
  const { positions, missing } = file;
  const column = (name: string) => `${table}[[${literal(name)}]]`;
  return [
    positions
      ? [
          vector(
            'positions <- ',
            positions.map((position) => position + 1),
          ),
          `${table} <- setNames(${table}[positions], ${columns})`,
        ]
      : selects && `${table} <- ${table}[${columns}]`,
    file.padded && `${table}[] <- lapply(${table}, trimws${file.ascii ? '' : ', whitespace = "[\\\\h\\\\v]"'})`,
    file.padded &&
      missing.length > 0 && [
        vector('missing_words <- ', missing),
        `${table}[] <- lapply(${table}, function(x) replace(x, x %in% missing_words, NA))`,
      ],
    file.rescalings.length > 0 && RESCALED,
    file.rescalings.map(
      ({ name, pattern, replacement }) =>
        `${column(name)} <- sub(${literal(pattern)}, ${literal(replacement)}, ${column(name)})`,
    ),
    file.respellings.length > 0 && RESPELT,
    file.respellings.map(
      ({ name, from, to }) =>
        `${vector(`${column(name)}[${column(name)} %in% `, from)}] <- ${to === null ? 'NA' : literal(to)}`,
    ),
  ];
}

function inputLines(file: InputsReading, script: ScriptPlan, formulas: ScriptFormulas): Lines {
  const { sources, nameOf } = formulas;
  const numbers = sources.filter(({ type }) => type === 'numeric').map(nameOf);
  return [
    INPUTS,
    readCall('inputs', file),
    rRowNumbers(script, file),
    sources.length > 0 && [
      vector('input_columns <- ', sources.map(nameOf)),
      cellLines('inputs', file, 'input_columns', true),
    ],
    numbers.length > 0 && [vector('input_numbers <- ', numbers), numberLines('inputs', file, 'input_numbers')],
    rDerived(formulas, file),
  ];
}

function readLines(table: string, file: FileReading, script: ScriptPlan): Lines {
  const { plan, formulas, numbers } = script;
  const { writtenNumbers: read, variables } = columnLists(script);
  const complete = variables ? vector('', variables) : 'features';
  return [
    readCall(table, file),
    cellLines(table, file, 'columns', script.files.length > 1),
    formulas && rJoined(table, script, formulas),
    `${table} <- ${table}[${table}[[response]] %in% classes, ]`,
    read.length > 0 && numberLines(table, file, read.length < numbers.length ? 'setdiff(numbers, derived)' : 'numbers'),
    rVariables(table, script),
    plan.missing === 'drop' && `${table} <- ${table}[complete.cases(${table}[${complete}]), ]`,
  ];
}

function nameLines(script: ScriptPlan): Lines {
  const { plan, files, markers } = script;
  const { features, fewer, more, derived } = columnLists(script);
  const extra = markers.map((name) => `, ${literal(name)}`).join('');
  const columns = `c(response, features${extra})`;
  return [
    `response <- ${literal(plan.response)}`,
    vector('classes <- ', plan.classes),
    plan.positive !== null && `positive <- ${literal(plan.classes[plan.positive])}`,
    vector('features <- ', features),
    fewer.names.length === 0
      ? `${more.variable} <- features`
      : [vector(`${fewer.variable} <- `, fewer.names), `${more.variable} <- setdiff(features, ${fewer.variable})`],
    derived.length > 0 && vector('derived <- ', derived),
    (files.length > 1 || files[0].positions) &&
      `columns <- ${derived.length > 0 ? `setdiff(${columns}, derived)` : columns}`,
  ];
}

function rowLines({ plan, files }: ScriptPlan): Lines {
  return [
    files.length > 1 && [
      'test <- rep(c(FALSE, TRUE), c(nrow(data), nrow(test_data)))',
      'data <- rbind(data, test_data)',
    ],
    files.some(({ quoting }) => quoting.strayQuotes && quoting.quotedCells) &&
      `stopifnot(nrow(data) == ${plan.rows.length})  # read.csv loses rows after a stray quotation mark.`,
    'y <- factor(data[[response]], classes)',
  ];
}

function levelLines({ orders, categories, missingLevel, words }: ScriptPlan): Lines {
  return [
    orders.length > 0 && BY_VALUE,
    orders.map(({ name, levels }) => {
      const column = `data[[${literal(name)}]]`;
      return levels ? `${vector(`${column} <- factor(${column}, `, levels)})` : `${column} <- as.numeric(${column})`;
    }),
    categories.length > 0 && !missingLevel && 'data[categories] <- lapply(data[categories], factor)',
    missingLevel && [
      'data[categories] <- lapply(data[categories], function(x) {',
      '  x <- addNA(factor(x), ifany = TRUE)',
      `  levels(x)[is.na(levels(x))] <- "${words.missing}"`,
      '  x',
      '})',
    ],
  ];
}

export function rTable(script: ScriptPlan): string {
  const { formulas, inputs } = script;
  const reads = script.files.flatMap((file, i) => [
    formulas && inputLines(inputs[i], script, formulas),
    readLines(i === 0 ? 'data' : 'test_data', file, script),
  ]);
  const functions = rFormulaFunctions(formulasIn(script), labelledTypes(script).has('number'));
  return blocks(nameLines(script), rLocate(script.files[0]), rAsText(script.files), functions, ...reads, [
    rowLines(script),
    levelLines(script),
  ]);
}
