// The part of the Python script that reads the table.
import { blocks, comment, literal, type Lines } from '../source/lines';
import { list, pythonCall } from '../source/python';
import type { FileReading } from './file-reading';
import { pythonLocate } from './locating';
import { featureKinds } from './prose';
import type { ScriptPlan } from './script-plan';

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

function readCall(table: string, file: FileReading): string {
  const { positions, missing } = file;
  // pandas counts records here, so a header of several lines is one.
  const skip = file.recordsAbove - (positions ? 0 : 1);
  const encoding = encodingOf(file);
  return pythonCall(`${table} = pd.read_csv(`, [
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
}

function numberLines(table: string, { numberEdits, strays }: FileReading): Lines {
  const cells = `${table}[numbers]`;
  return [
    numberEdits.map(([from, to]) => `${cells} = ${cells}.replace(${literal(from)}, ${literal(to)}, regex=True)`),
    strays && comment('A cell that is not a number counts as missing.'),
    `${cells} = ${cells}${strays ? '.apply(pd.to_numeric, errors="coerce")' : ''}.astype(float)`,
  ];
}

function readLines(table: string, file: FileReading, script: ScriptPlan): Lines {
  const { positions, missing } = file;
  const column = (name: string) => `${table}[${literal(name)}]`;
  return [
    readCall(table, file),
    positions && [list('positions = ', positions), `${table} = ${table}[positions].set_axis(columns, axis=1)`],
    file.padded && `${table} = ${table}.apply(lambda column: column.str.strip())`,
    file.padded && missing.length > 0 && list(`${table} = ${table}.mask(${table}.isin(`, missing, '))'),
    file.rescalings.length > 0 && comment('Percentages and fractions, on one scale.'),
    file.rescalings.map(
      ({ name, pattern, replacement }) =>
        `${column(name)} = ${column(name)}.replace(${literal(pattern)}, ${literal(replacement)}, regex=True)`,
    ),
    file.respellings.length > 0 && comment('Other spellings of the same value, or of a missing cell.'),
    file.respellings.map(({ name, from, to }) =>
      list(`${column(name)} = ${column(name)}.replace(`, from, `, ${to === null ? 'np.nan' : literal(to)})`),
    ),
    `${table} = ${table}[${table}[response].isin(classes)].copy()`,
    script.numbers.length > 0 && numberLines(table, file),
    script.plan.missing === 'drop' && `${table} = ${table}.dropna(subset=features)`,
  ];
}

function nameLines(script: ScriptPlan): Lines {
  const { plan, files, markers } = script;
  const [fewer, more] = featureKinds(script);
  const extra = markers.map((name) => `, ${literal(name)}`).join('');
  return [
    `response = ${literal(plan.response)}`,
    list('classes = ', plan.classes),
    plan.positive !== null && `positive = classes.index(${literal(plan.classes[plan.positive])})`,
    list(
      'features = ',
      plan.features.map(({ name }) => name),
    ),
    fewer.names.length === 0
      ? `${more.variable} = features`
      : [
          list(`${fewer.variable} = `, fewer.names),
          `${more.variable} = [name for name in features if name not in ${fewer.variable}]`,
        ],
    files.some(({ positions }) => positions) && `columns = [response, *features${extra}]`,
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
    orders.length > 0 && comment('These levels sort by value, not as text.'),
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
  const reads = script.files.map((file, i) => readLines(i === 0 ? 'data' : 'test_data', file, script));
  return blocks(nameLines(script), pythonLocate(script.files[0]), ...reads, [rowLines(script), levelLines(script)]);
}
