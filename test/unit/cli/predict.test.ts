import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { folderOf, packaged } from './folder';

/** x has the median 4.5, and the commonest town is Bern. */
const TRAINING = {
  'train.csv': `x,town,y\n${'1,Bern,no\n2,Bern,yes\n3,Genf,no\n4,Bern,no\n5,Genf,yes\n7,Bern,no\n9,Genf,yes\n40,Bern,yes\n'.repeat(3)}`,
  'train.classify.json': { response: 'y', model: 'lda' },
};

function score(rows, files = {}) {
  const folder = folderOf({ ...TRAINING, 'new.csv': rows, ...files });
  const run = folder.classify('predict train.csv new.csv --out out.csv');
  expect(run.status, run.stderr).toBe(0);
  return { ...run, bytes: folder.bytes('out.csv') };
}
const records = (rows, files) => parse(score(rows, files).bytes, { columns: true });

test("one row's numbers with the model's unit settle its decimal mark", () => {
  const rows = Array.from({ length: 24 }, (_, i) => `${i}.5 mm,${i % 3 && i > 8 ? 'yes' : 'no'}\n`);
  const files = { 'train.csv': `x,y\n${rows.join('')}` };
  const chanceOf = (text, delimiter) =>
    parse(score(text, files).bytes, { columns: true, delimiter })[0].p_yes.replace(',', '.');
  expect(chanceOf('id\tx\nA\t20,5 mm\n', '\t')).toBe(chanceOf('id,x\nA,20.5\n', ','));
});

test('scoring the training table, under any name, says that its figures flatter the model', () => {
  const table = TRAINING['train.csv'];
  const folder = folderOf({ ...TRAINING, 'copy.csv': table, 'other.csv': table.replace('40,', '41,') });
  folder.classify('fit train.csv --save a.model.json');
  for (const model of ['train.csv', 'a.model.json']) {
    expect(folder.classify(`predict ${model} copy.csv`).stderr).toContain(
      'This is the table that the model learnt from',
    );
    expect(folder.classify(`predict ${model} other.csv`).stderr).toMatch(/^(?![^]*learnt from, so)[^]*Accuracy/);
  }
});

// MASS::lda and MASS::qda with method = "mle", on the 426 training rows: P(M) of the first five test rows.
test.each([
  [
    'lda',
    [0.729998977652, 0.445950870113, 0.256779288365, 0.733163851004, 0.149488700056],
    /B +80 +1\n +M +16 +45/,
    0.976725,
  ],
  [
    'qda',
    [0.999990606741, 0.980589671786, 0.471125402873, 0.999235428472, 0.340316246539],
    /B +74 +7\n +M +9 +52/,
    0.967416,
  ],
])("the test rows, scored as a new file, get R's %s posteriors", (model, posteriors, matrix, auc) => {
  const lines = packaged('wdbc-lecture').split('\n');
  const folder = folderOf({
    'wdbc.csv': lines.join('\n'),
    'new.csv': lines.filter((line) => !line.includes('"train"')).join('\n'),
    'wdbc.classify.json': {
      response: 'diagnosis',
      [model]: { method: 'mle' },
      validation: { method: 'split', column: 'set', test: ['test'] },
    },
  });
  const { stdout, stderr } = folder.classify(`predict wdbc.csv new.csv --model ${model}`);
  const rows = parse(stdout, { columns: true });
  expect(rows).toHaveLength(142);
  posteriors.forEach((posterior, i) => expect(Number(rows[i].p_M)).toBeCloseTo(posterior, 10));
  expect(stderr).toMatch(matrix);
  expect(Number(/ROC AUC +(.*)/.exec(stderr)[1])).toBeCloseTo(auc, 3);
});

describe('cells', () => {
  test('columns match by name, and all are kept as written', () => {
    const rows = records('id,town,memo,x\n007,Genf,"a, ""b""\nc",5.50\n008,Bern,,2\n');
    expect(Object.keys(rows[0])).toEqual(['id', 'town', 'memo', 'x', 'predicted', 'p_no', 'p_yes', 'note']);
    expect(rows[0]).toMatchObject({ id: '007', memo: 'a, "b"\nc', x: '5.50', note: '' });
    expect(rows[0].p_yes).toBe(records('x,town\n5.5,Genf\n1,Bern\n')[0].p_yes);
  });

  test('the header keeps its spaces, as the rows do', () => {
    expect(score('x, town\n5, Genf\n2, Bern\n').bytes.toString()).toMatch(/^x, town,predicted,.*\n5, Genf,/);
  });

  test('a missing number is the training median, and an unseen level the commonest', () => {
    const [plain, ...others] = records('x,town\n4.5,Bern\n,Bern\n4.5,Rom\n4.5,\n');
    for (const row of others) expect(Number(row.p_yes)).toBeCloseTo(Number(plain.p_yes), 12);
    expect(others.map(({ note }) => note)).toEqual([
      expect.stringMatching(/median: x\./),
      expect.stringMatching(/Unseen level.*town=Rom/),
      expect.stringMatching(/commonest level: town/),
    ]);
  });

  test("the added columns give way to the file's own", () => {
    const [row] = records('x,town,Note,predicted,predicted_2\n1,Bern,a,b,c\n2,Genf,d,e,f\n');
    expect(Object.keys(row).slice(2)).toEqual([
      'Note',
      'predicted',
      'predicted_2',
      'predicted_3',
      'p_no',
      'p_yes',
      'note_2',
    ]);
  });

  test('formulas stay text, and negative numbers stay numbers', () => {
    const train = TRAINING['train.csv'].replaceAll('no', '=no()');
    const [row] = records('x,town,@memo\n-50,Bern,=1+1\n1,Bern,a\n', { 'train.csv': train });
    expect(row).toMatchObject({ x: '-50', "'@memo": "'=1+1", predicted: "'=no()" });
  });

  test('only rows of a known class count in the metrics', () => {
    const { stdout, bytes } = score('x,town,y\n1,Bern,no\n90,Genf,no\n1,Bern,\n1,Bern,maybe\n');
    expect(stdout).toMatch(/no +1 +1\n +yes +0 +0/);
    expect(parse(bytes, { columns: true })[3].note).toMatch(/Unseen class.*maybe/);
  });
});

describe('dialects', () => {
  const latin = { 'train.classify.json': { response: 'y', model: 'lda', csv: { encoding: 'windows-1252' } } };

  test('semicolons, decimal commas, CRLF and the encoding are kept', () => {
    const { bytes } = score(Buffer.from('sep=;\r\nx;town;Größe\r\n1,5;Bern;é\r\n2;Bern;a\r\n', 'latin1'), latin);
    expect(bytes.toString('latin1')).toMatch(
      /^sep=;\r\nx;town;Größe;predicted;p_no;p_yes;note\r\n1,5;Bern;é;no;0,\d+;0,\d+;\r\n/,
    );
  });

  test('title lines are left out, and the summary says so', () => {
    const { bytes, stdout } = score('Spring intake\n\nx,town\n1,Bern\n2,Genf\n');
    expect(String(bytes)).toMatch(/^x,town,predicted/);
    expect(stdout).toMatch(/scored 2 rows at threshold 0\.50\..*Skipped/s);
  });

  test.each(['utf8', 'utf16le'])('a byte order mark is kept in %s', (encoding) => {
    const { bytes } = score(Buffer.from('\uFEFFx\ttown\n1\tBern\n2\tGenf\n', encoding));
    expect(bytes.toString(encoding)).toMatch(/^\uFEFFx\ttown\tpredicted\t/);
  });

  test('an encoding that cannot spell a class gives way to UTF-8, and says so', () => {
    const train = `\uFEFF${TRAINING['train.csv'].replaceAll('no', '否')}`;
    const { bytes, stdout } = score(Buffer.from('x,town,é\n1,Bern,a\n2,Bern,b\n', 'latin1'), {
      ...latin,
      'train.csv': train,
    });
    expect(String(bytes)).toMatch(/^\uFEFFx,town,é,predicted,p_yes,p_否,note\n/);
    expect(stdout).toContain('UTF-8');
  });
});

test.each([
  ['predict train.csv short.csv --out out.csv', /"town"/],
  ['predict train.csv new.csv --out new.csv', /overwrite the input new\.csv/],
  ['predict train.csv new.csv --out ./train.csv', /overwrite the input train\.csv/],
])('"classify %s" is refused, and writes nothing', (line, message) => {
  const files = { ...TRAINING, 'new.csv': 'x,town\n1,Bern\n', 'short.csv': 'x,z\n1,2\n' };
  const folder = folderOf(files);
  expect(folder.classify(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(folder.list()).toEqual(Object.keys(files).sort());
  for (const name of ['new.csv', 'train.csv']) expect(String(folder.bytes(name))).toBe(files[name]);
});
