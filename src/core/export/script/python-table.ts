// The part of the Python script that reads the table.
import { blocks, comment, literal, type Lines } from '../source/lines';
import { list, pythonCall } from '../source/python';
import { columnLists } from './column-lists';
import type { FileReading } from './file-reading';
import type { InputsReading, ScriptFormulas } from './formula-inputs';
import { pythonLocate } from './locating';
import { BY_VALUE, INPUTS, RESCALED, RESPELT, UNDER_TABLE } from './prose';
import { pythonDerived, pythonJoined, pythonRowNumbers, pythonVariables } from './python-derive';
import { pythonFormulaFunctions } from './python-formulas';
import { formulasIn, labelledTypes } from './script-design';
import type { ScriptPlan } from './script-plan';
import { pythonAsText, pythonTypedRead } from './typed-reading';

/** Python's names, where they differ from the web's. */
const ENCODINGS = new Map([
  ['shift_jis', 'cp932'],
  ['euc-kr', 'cp949'],
  ['windows-874', 'cp874'],
  ['x-mac-cyrillic', 'mac-cyrillic'],
]);

function encodingOf({ encoding, bom, ascii }: FileReading): string | false {
  if (encoding.startsWith('utf-16')) return bom ? 'utf-16' : encoding;
  return !ascii && encoding !== 'utf-8' && (ENCODINGS.get(encoding) ?? encoding);
}

function readCall(table: string, file: FileReading): Lines {
  if (file.typed) return pythonTypedRead(table, file, file.typed);
  const { positions, missing } = file;
  // pandas counts records here, so a header of several lines is one.
  const skip = file.recordsAbove - (positions ? 0 : 1);
  const encoding = encodingOf(file);
  const call = pythonCall(`${table} = pd.read_csv(`, [
    `locate(${literal(file.path)})`,
    file.delimiter !== ',' && `sep=${literal(file.delimiter)}`,
    encoding && `encoding=${literal(encoding)}`,
    skip > 0 && `skiprows=${skip}`,
    positions && `names=range(${file.width})`,
    file.padded && 'skipinitialspace=True',
    'dtype=str',
    'keep_default_na=False',
    missing.length > 0 && !file.padded && list('na_values=', missing),
  ]);
  if (!file.rowsAboveFoot) return call;
  return [
    call,
    UNDER_TABLE,
    `filled = ${table}.fillna("NA").apply(lambda x: x.str.strip() != "").any(axis=1)`,
    `${table} = ${table}[filled.cumsum() <= ${file.rowsAboveFoot}].copy()`,
  ];
}

/** `numbers` is the variable that names the columns. */
function numberLines(table: string, { numberEdits, strays }: FileReading, numbers: string): Lines {
  const cells = `${table}[${numbers}]`;
  return [
    numberEdits.map(([from, to]) => `${cells} = ${cells}.replace(${literal(from)}, ${literal(to)}, regex=True)`),
    strays && comment('A cell that is not a number counts as missing.'),
    `${cells} = ${cells}${strays ? '.apply(pd.to_numeric, errors="coerce")' : ''}.astype(float)`,
  ];
}

/** From the cells as read to one spelling of each value. `columns` is the variable that names the columns. */
function cellLines(table: string, file: FileReading, columns: string): Lines {
  const { positions, missing } = file;
  const column = (name: string) => `${table}[${literal(name)}]`;
  return [
    positions && [list('positions = ', positions), `${table} = ${table}[positions].set_axis(${columns}, axis=1)`],
    file.padded && `${table} = ${table}.apply(lambda column: column.str.strip())`,
    file.padded && missing.length > 0 && list(`${table} = ${table}.mask(${table}.isin(`, missing, '))'),
    file.rescalings.length > 0 && RESCALED,
    file.rescalings.map(
      ({ name, pattern, replacement }) =>
        `${column(name)} = ${column(name)}.replace(${literal(pattern)}, ${literal(replacement)}, regex=True)`,
    ),
    file.respellings.length > 0 && RESPELT,
    file.respellings.map(({ name, from, to }) =>
      list(`${column(name)} = ${column(name)}.replace(`, from, `, ${to === null ? 'np.nan' : literal(to)})`),
    ),
  ];
}

function inputLines(file: InputsReading, script: ScriptPlan, formulas: ScriptFormulas): Lines {
  const { sources, nameOf } = formulas;
  const numbers = sources.filter(({ type }) => type === 'numeric').map(nameOf);
  return [
    INPUTS,
    readCall('inputs', file),
    pythonRowNumbers(script, file),
    sources.length > 0 && [
      list('input_columns = ', sources.map(nameOf)),
      !file.positions && 'inputs = inputs[input_columns].copy()',
      cellLines('inputs', file, 'input_columns'),
    ],
    numbers.length > 0 && [list('input_numbers = ', numbers), numberLines('inputs', file, 'input_numbers')],
    pythonDerived(formulas, file),
  ];
}

function readLines(table: string, file: FileReading, script: ScriptPlan): Lines {
  const { plan, formulas, numbers } = script;
  const { writtenNumbers: read, variables } = columnLists(script);
  const complete = variables ? list('', variables) : 'features';
  return [
    readCall(table, file),
    cellLines(table, file, 'columns'),
    formulas && pythonJoined(table, script, formulas),
    `${table} = ${table}[${table}[response].isin(classes)].copy()`,
    read.length > 0 && read.length < numbers.length && 'written = [name for name in numbers if name not in derived]',
    read.length > 0 && numberLines(table, file, read.length < numbers.length ? 'written' : 'numbers'),
    pythonVariables(table, script),
    plan.missing === 'drop' && `${table} = ${table}.dropna(subset=${complete})`,
  ];
}

function nameLines(script: ScriptPlan): Lines {
  const { plan, files, markers } = script;
  const { features, fewer, more, derived } = columnLists(script);
  const extra = markers.map((name) => `, ${literal(name)}`).join('');
  const columns = `[response, *features${extra}]`;
  return [
    `response = ${literal(plan.response)}`,
    list('classes = ', plan.classes),
    plan.positive !== null && `positive = classes.index(${literal(plan.classes[plan.positive])})`,
    list('features = ', features),
    fewer.names.length === 0
      ? `${more.variable} = features`
      : [
          list(`${fewer.variable} = `, fewer.names),
          `${more.variable} = [name for name in features if name not in ${fewer.variable}]`,
        ],
    derived.length > 0 && list('derived = ', derived),
    files.some(({ positions }) => positions) &&
      `columns = ${derived.length > 0 ? `[name for name in ${columns} if name not in derived]` : columns}`,
  ];
}

function rowLines({ files }: ScriptPlan): Lines {
  return [
    files.length > 1 && 'data = pd.concat({"train": data, "test": test_data})',
    'y = pd.Index(classes).get_indexer(data[response])',
  ];
}

function levelLines({ orders, categories, missingLevel, words }: ScriptPlan): Lines {
  return [
    orders.length > 0 && BY_VALUE,
    orders.map(({ name, levels }) => {
      const column = `data[${literal(name)}]`;
      return levels
        ? list(`${column} = pd.Categorical(${column}, `, levels, ')')
        : `${column} = pd.to_numeric(${column})`;
    }),
    categories.length > 0 && !missingLevel && 'data[categories] = data[categories].astype("category")',
    missingLevel && [
      'for name in categories:',
      `    data[name] = data[name].astype("category").cat.add_categories("${words.missing}").fillna("${words.missing}")`,
    ],
  ];
}

export function pythonTable(script: ScriptPlan): string {
  const { formulas, inputs } = script;
  const reads = script.files.flatMap((file, i) => [
    formulas && inputLines(inputs[i], script, formulas),
    readLines(i === 0 ? 'data' : 'test_data', file, script),
  ]);
  const labelled = labelledTypes(script);
  const functions = pythonFormulaFunctions(formulasIn(script), labelled.has('number') || labelled.has('logical'));
  return blocks(nameLines(script), pythonLocate(script.files[0]), pythonAsText(script.files), ...functions, ...reads, [
    rowLines(script),
    levelLines(script),
  ]);
}
