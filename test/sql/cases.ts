// Tables to fit on and rows to score. Each table's first column, `id`, numbers its rows.
import { mapKeys } from 'es-toolkit';
import { dice, times } from '../unit/engine/analysed';

export const EVERY_MODEL = ['logistic', 'lda', 'qda', 'bayes', 'tree', 'forest', 'boost'];
const SMALL = { forest: { trees: 12 }, boost: { trees: 15 }, tree: { minSplit: 6, minLeaf: 2 } };

const numbered = (rows) => rows.map((row, i) => ({ id: i + 1, ...row }));
/** The first row with one cell changed, for each of the cells that are listed by column. */
const variations = ([row], cells) =>
  Object.entries(cells).flatMap(([name, values]) => values.map((value) => ({ ...row, [name]: value })));

/** In each level, two of the three classes are equally common. */
const tiedLevels = times(12, (level) =>
  ['low', 'mid', 'top'].flatMap((y, k) =>
    times(k === level % 3 ? 2 : level + 4, () => ({ g: 'abcdefghijkl'[level], y })),
  ),
).flat();

/** In each level, three rows in ten are "yes", but for the last. */
const levelsAtThreshold = times(12, (level) =>
  times(10 * (level + 1), (i) => ({ g: 'abcdefghijkl'[level], y: i % 10 < (level < 11 ? 3 : 6) ? 'yes' : 'no' })),
).flat();

function customers(seed, count, classes) {
  const { normal, uniform, pick } = dice(seed);
  const gappy = (cell, word = '') => (uniform() < 0.08 ? word : cell);
  return times(count, (i) => {
    const k = i % classes.length;
    const age = Math.round(45 + 8 * normal() + 6 * k);
    return {
      age: gappy(age),
      bill: gappy((2 * age + 10 * normal()).toFixed(2), ' '),
      rate: (normal() * (1 + k)).toFixed(3),
      senior: +(uniform() < 0.3 + 0.15 * k),
      partner: pick(['Yes', 'No', k ? 'No' : 'Yes']),
      lines: pick(['Yes', 'No', 'No phone', k ? 'Yes' : 'No']),
      city: gappy(pick(['Köln', 'New York', 'Москва', ['Köln', 'New York', 'Москва'][k]]), 'NA'),
      store_id: pick(['007', '012', '345', k ? '007' : '345']),
      y: classes[k],
    };
  });
}

const ODD_CELLS = {
  age: [-999, 999, 9999.9, 998, 99, -99, 'NA', 'n/a', '?', '#DIV/0!', 'unknown', ' 41 ', '4.1e1', '-3.4028235e+38'],
  bill: ['1,200.50', '+90', '90\u2003', '.5', 'NaN'],
  rate: [1e6, -1e6, 1e90, 1e-300, ''],
  senior: ['TRUE', 'no', ''],
  partner: ['true', ' no ', 'YES', 'maybe', ''],
  lines: ['FALSE', 'no phone', 'y'],
  city: [
    'KÖLN',
    'Ko\u0308ln',
    'new york\u00a0',
    'New\u00a0York',
    'New\u202fYork',
    '\u2009Köln\u2003',
    'Köln\v\x1a',
    'москва',
    'Paris',
    '',
    'null',
    '(missing)',
  ],
  store_id: [7, '12.0', 999],
};

function customerCase(name, classes, config) {
  const rows = customers(2, 150, classes);
  const blank = Object.fromEntries(Object.keys(rows[0]).map((column) => [column, '']));
  return {
    name,
    training: customers(1, 400, classes),
    rows: [...rows, ...variations(rows, ODD_CELLS), blank],
    config: { ...SMALL, ...config },
    models: EVERY_MODEL,
  };
}

function orders(seed, count) {
  const { normal, uniform, pick } = dice(seed);
  return times(count, (i) => {
    const time = new Date(Date.UTC(1968, 0, 1) + Math.floor(uniform() * 60 * 365 * 86_400) * 1000);
    const due = new Date(Date.UTC(2023, 0, 1 + Math.floor(uniform() * 800)));
    const x = normal() + (i % 2);
    return {
      x: uniform() < 0.05 ? '' : (x * (seed === 1 ? 1 : 2)).toFixed(3),
      z: pick([0, 1, 2, 3, 5, 8, -1]),
      g: pick(['a', 'b', 'c', '', i % 2 ? 'a' : 'c']),
      placed: uniform() < 0.05 ? '' : time.toISOString().slice(0, 19).replace('T', ' '),
      due: `${due.getUTCDate()}/${due.getUTCMonth() + 1}/${due.getUTCFullYear()}`,
      at: `${1 + (i % 12)}:${pick(['05', '30'])} ${pick(['AM', 'PM'])}`,
      y: i % 2 ? 'late' : 'on time',
    };
  });
}

/** Each step uses the one before three times, so that written out in place, the last would have 3^18 parts. */
const CHAIN = Object.fromEntries(
  times(18, (i) => [`c${i + 1}`, `ifelse(c${i} > 0, c${i}, -c${i})`.replaceAll('c0', 'x')]),
);

const AWKWARD = {
  labels: [
    "it's",
    'say "hi"',
    '"quoted"',
    'back\\slash\\',
    '`tick`',
    '${x}',
    'two\nlines',
    '-- */ ;',
    '100%_?',
    '😀',
    'Aa',
    'aa',
    'a|b',
  ],
  classes: ["o'k\\", 'A', 'a', '${spark.master}', 'new\nline */', `${'é'.repeat(40)}1`, `${'é'.repeat(40)}2`],
};

function awkward(seed, count) {
  const { normal, pick } = dice(seed);
  return times(count, (i) => ({
    'it\'s "a" `b`\\': (normal() + (i % 7)).toFixed(2),
    'select -- /* x': pick(AWKWARD.labels),
    'größe  😀\nin cm': normal().toFixed(2),
    [`${'long name '.repeat(8)}end`]: normal().toFixed(2),
    'a.b': normal().toFixed(2),
    true: pick(['u', 'v']),
    ' padded ': normal().toFixed(2),
    value: normal().toFixed(2),
    source_row: normal().toFixed(2),
    Predicted: pick(['u', 'v']),
    'y */ \\': AWKWARD.classes[i % 7],
  }));
}

function ledger(seed, count) {
  const { normal, uniform, pick } = dice(seed);
  const german = (value, digits) =>
    value.toLocaleString('de-DE', { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return times(count, (i) => {
    const amount = 1500 * normal() + 900 * (i % 2);
    return {
      amount: amount < 0 ? `(${german(-amount, 2)} €)` : `${german(amount, 2)} €`,
      share: `${german(20 + 60 * uniform(), 1)}%`,
      length: `${german(40 + 5 * normal(), 1)} mm`,
      plain: pick([german(normal() + (i % 2), 2), german(normal(), 2), '-1', 'keine', '77']),
      y: i % 2,
    };
  });
}

function wide(seed, count) {
  const { normal, pick } = dice(seed);
  return times(count, (i) => ({
    ...Object.fromEntries(times(16, (j) => [`x${j}`, (normal() + (i % 2)).toFixed(2)])),
    g: pick(['a', 'b']),
    y: i % 2 ? 'b' : 'a',
  }));
}

const rare = (seed) => {
  const { pick } = dice(seed);
  const kinds = times(60, (k) => `kind ${k}`);
  return times(400, (i) => ({
    kind: pick(kinds.slice(0, i % 2 ? 60 : 30)),
    flag: pick(['Yes', '']),
    y: i % 2 ? 'b' : 'a',
  }));
};

const respelt = (rows, names) => rows.map((row) => mapKeys(row, (_, name) => names[name] ?? name));

const withInches = (rows) => rows.map((row) => ({ ...row, g: `12" ${row.g}`.trim() }));

const clean = customers(3, 60, ['No', 'Yes']);

/**
 * `rows` are scored by each of the `models`. The last `unreadable` of them must get NULL. Spark is slow to plan a query,
 * so it takes only `inSpark` where that is given. `asLoaded` makes the changes that a loader might.
 */
export const CASES = [
  customerCase('two classes', ['No', 'Yes'], { positive: 'No', threshold: 0.4 }),
  { ...customerCase('three classes', ['low', 'mid', 'top']), inSpark: ['logistic', 'forest'] },
  {
    name: 'clean cells, which a loader gives other types',
    training: customers(1, 400, ['No', 'Yes']),
    rows: clean
      .filter(({ lines, bill }) => lines !== 'No phone' && bill !== ' ')
      .map((row) => ({ ...row, store_id: +row.store_id })),
    config: { threshold: { minSensitivity: 0.9 } },
    models: ['logistic'],
    table: 'sales.customers',
  },
  {
    name: 'names with capitals',
    training: respelt(customers(1, 400, ['No', 'Yes']), { age: 'Age', bill: 'MonthlyBill', city: 'City' }),
    rows: respelt(clean, { age: 'Age', bill: 'MonthlyBill', city: 'City' }),
    asLoaded: (rows) => respelt(rows, { Age: 'age', City: 'city' }),
    models: ['logistic'],
    inSpark: [],
  },
  {
    name: 'a threshold for the top share',
    training: customers(1, 400, ['No', 'Yes']),
    rows: clean,
    config: { ...SMALL, threshold: { topShare: 0.2 } },
    models: ['logistic', 'forest', 'tree'],
    inSpark: [],
  },
  {
    name: 'cells that the query cannot read',
    training: customers(1, 400, ['No', 'Yes']),
    rows: [...clean, ...variations(clean, { bill: ['12 lb', '1,20', '1.2.3', '$5'], city: [' "Köln"'] })],
    unreadable: 5,
    models: ['lda'],
  },
  {
    name: 'dates that the query cannot read',
    training: orders(1, 100),
    rows: [
      ...orders(2, 30),
      ...variations(orders(2, 1), { placed: ['2023-01-05 25:00', '2023-01-05 10:75', '2023-01-05-7'] }),
    ],
    unreadable: 3,
    config: { derive: { hour: 'hour(placed)' }, features: ['hour'] },
    models: ['logistic'],
    inSpark: [],
  },
  {
    name: 'labels that keep the quotes of the file',
    training: withInches(orders(1, 100)),
    rows: withInches(orders(2, 30)),
    asLoaded: (rows) => rows.map((row) => ({ ...row, g: `"${row.g.replaceAll('"', '""')}"` })),
    config: { features: ['g'] },
    models: ['logistic'],
    inSpark: [],
  },
  {
    name: 'a model too long for Spark to compile',
    training: customers(1, 400, ['No', 'Yes']),
    rows: clean,
    config: { forest: { trees: 30 } },
    models: ['forest'],
  },
  {
    name: 'votes that tie',
    training: customers(1, 60, ['low', 'mid', 'top']),
    rows: customers(2, 300, ['low', 'mid', 'top']),
    config: { forest: { trees: 6 }, tree: { cp: 0, minSplit: 4, minLeaf: 2 } },
    models: ['forest', 'tree'],
    inSpark: [],
  },
  {
    name: 'classes that tie in a level',
    training: tiedLevels,
    rows: tiedLevels,
    config: { features: ['g'] },
    models: ['logistic', 'bayes'],
  },
  ...Object.entries({ yes: 0.3, no: 0.7 }).map(([positive, threshold]) => ({
    name: `levels whose share of ${positive} is the threshold`,
    training: levelsAtThreshold,
    rows: levelsAtThreshold,
    config: { features: ['g'], positive, threshold, bayes: { laplace: 0 } },
    models: ['logistic', 'bayes'],
    inSpark: ['logistic'],
  })),
  {
    name: 'derived columns and dates',
    training: orders(1, 500),
    rows: orders(2, 300),
    config: {
      ...SMALL,
      derive: {
        ratio: 'x / z',
        band: 'cut(x, c(-Inf, 0, 1, 2.5))',
        big: "x > 0 & g != 'a'",
        month: 'month(placed)',
        day: 'weekday(due)',
        wait: 'days(placed, due) + year(placed) + hour(placed) * hour(at)',
        recent: "placed > '2000-02-29 12:00'",
        tenth: 'factor(z * 0.1)',
      },
      features: ['ratio', 'band', 'big', 'month', 'day', 'wait', 'recent', 'tenth'],
    },
    models: ['logistic', 'tree'],
    inSpark: ['logistic'],
  },
  {
    name: 'terms',
    training: orders(1, 500),
    rows: orders(2, 300),
    config: {
      ...SMALL,
      features: ['ns(x, 4)*g', 'poly(z, 3)', 'log(z)', 'poly(x * z, 2, raw = TRUE)', 'x:z', 'factor(z > 1)'],
    },
    models: ['logistic', 'bayes', 'boost'],
    inSpark: ['logistic'],
  },
  {
    name: 'a long chain of formulas',
    training: orders(1, 100),
    rows: orders(2, 30),
    config: { derive: CHAIN, features: ['c18'] },
    models: ['logistic'],
  },
  {
    name: 'awkward names',
    training: awkward(1, 400),
    rows: awkward(2, 80),
    config: { response: 'y */ \\', exclude: ['id'], csv: { caseSensitive: true } },
    models: ['lda'],
    table: '"the ""t"".`x`"',
  },
  {
    name: 'decimal commas, currency, percentages and units',
    training: ledger(1, 200),
    rows: [
      ...ledger(2, 60),
      ...variations(ledger(2, 1), {
        amount: [
          '- €',
          '€ -',
          '- €€',
          '1 200,50',
          '1\u202f200,50\u00a0€',
          '€   1.200,50',
          '€ (5,25)',
          '€-5,25',
          '+5,25€',
        ],
        share: ['45', '(4,5 %)'],
        length: ['-41,5mm', '(41,5)', ',5 mm', '(41,5) mm', '4 100 mm', '4,1e1 mm', '41,5  mm'],
      }),
      ...variations(ledger(2, 1), {
        amount: ['€€5', '5€5', '((5 €))', '(5) €', '- €5', '€+5'],
        share: ['%45', '45%%'],
        length: ['4 mm 1', 'mm 41', '41 mmmm', '−41,5 mm'],
      }),
    ],
    unreadable: 12,
    delimiter: ';',
    config: { csv: { missingValues: ['keine', '-1'], missingNumbers: { plain: [77] } } },
    models: ['logistic'],
  },
  { name: 'more terms than rows', training: wide(1, 14), rows: wide(2, 30), models: ['qda', 'logistic'], inSpark: [] },
  {
    name: 'rare levels',
    training: rare(1),
    rows: [...rare(2), { kind: 'new', flag: 'Yes', y: 'a' }],
    config: SMALL,
    models: ['bayes', 'tree'],
    inSpark: [],
  },
].map((one) => ({ ...one, training: numbered(one.training), rows: numbered(one.rows) }));
