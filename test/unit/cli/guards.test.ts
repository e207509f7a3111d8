import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { folderOf } from './folder';

/** x runs from 1 to 9, and half of the rows are yes. */
const TRAIN = `x,town,y\n${'1,Köln,no\n2,Köln,yes\n3,Genf,no\n4,Köln,no\n5,Genf,yes\n7,Köln,no\n9,Genf,yes\n8,Köln,yes\n'.repeat(5)}`;
const ROWS = 'x,town\n1,Köln\n9,Genf\n9,Genf\n8,Genf\n';
const latin = (text) => Buffer.from(text, 'latin1');
const scoresOf = ({ stdout }) => parse(stdout, { columns: true }).map((row) => row.p_yes);

test('a note names at most 50 far columns', () => {
  const line = (cell, last) => `${Array.from({ length: 60 }, (_, j) => cell(j))},${last}\n`;
  const header = line((j) => `x${j}`, 'y');
  const rows = Array.from({ length: 20 }, (_, i) => line((j) => (i * (j + 2)) % 67, i % 2));
  const folder = folderOf({ 'train.csv': header + rows.join(''), 'new.csv': header + line(() => 5000, 0) });
  const { stdout } = folder.classify('predict train.csv new.csv --response y --model bayes');
  expect(parse(stdout, { columns: true })[0].note).toMatch(/^Far outside.* x49 \(0 to \d+\) and 10 more\.$/);
});

describe.each(['train.csv', 'train.model.json'])('scoring with %s', (model) => {
  function trained(files, csv = {}) {
    const folder = folderOf({ 'train.csv': TRAIN, 'train.classify.json': { response: 'y', csv }, ...files });
    if (model.endsWith('.json')) folder.classify(`fit train.csv --save ${model}`);
    return { ...folder, predict: (rest) => folder.classify(`predict ${model} ${rest}`) };
  }

  test('a column in another unit is refused until it is forced', () => {
    const { predict, list } = trained({ 'new.csv': `x,town\n${'30,Köln\n270,Genf\n'.repeat(6)}` });
    const refused = predict('new.csv --out out.csv');
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringMatching(/30 to 270.*1 to 9.*--force/s) });
    expect(list()).not.toContain('out.csv');
    expect(predict('new.csv --force').stderr).toMatch(/x, mean +4\.875 +150\.0/);
  });

  test('so is one in a much larger unit, though it lies near the range', () => {
    const { predict } = trained({ 'new.csv': 'x,town\n0.001,Köln\n0.0095,Genf\n0.0042,Genf\n' });
    expect(predict('new.csv')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/0\.001 to 0\.0095.*1 to 9/s),
    });
  });

  test('and one whose labels have lost their accents', () => {
    const { predict } = trained({ 'new.csv': `x,town\n${'1,Koln\n9,Genf\n'.repeat(3)}` });
    expect(predict('new.csv')).toMatchObject({ status: 2, stderr: expect.stringMatching(/"Koln".*"Köln".*--force/s) });
  });

  test('a currency sign in the wrong encoding is told from a bad cell', () => {
    const euros = (text, sign) => text.replace(/^\d/gm, `$&${sign}`);
    const files = { 'train.csv': latin(euros(TRAIN, '\x80')), 'new.csv': euros(ROWS, '€') };
    const { predict } = trained(files, { encoding: 'windows-1252' });
    expect(predict('new.csv').stderr).toMatch(/"€" became "â‚¬".*--encoding/s);
    expect(scoresOf(predict('new.csv --encoding utf-8'))).toHaveLength(4);
  });

  test('one far cell gets a note, and the summary gives both shares', () => {
    const { stdout, stderr } = trained({ 'new.csv': 'x,town\n1,Köln\n17,Genf\n18,Genf\n9,Genf\n' }).predict('new.csv');
    const notes = parse(stdout, { columns: true }).map(({ note }) => note);
    expect(notes).toEqual(['', '', 'Far outside the training range: x (1 to 9).', '']);
    expect(stderr.replace(/\s+/g, ' ')).toContain('"yes" for 75.0% (truly 50.0% of the training rows)');
  });

  test('a Western European file can be scored by a model of a UTF-8 table', () => {
    const { predict } = trained({ 'clean.csv': ROWS, 'new.csv': latin(ROWS) });
    const { status, stderr } = predict('new.csv');
    expect([status, stderr.includes('--encoding'), stderr.includes('csv.encoding')]).toEqual([2, true, false]);
    expect(scoresOf(predict('new.csv --encoding windows-1252'))).toEqual(scoresOf(predict('clean.csv')));
  });

  test('and the other way round', () => {
    const files = { 'train.csv': latin(TRAIN), 'same.csv': latin(ROWS), 'new.csv': ROWS };
    const { predict } = trained(files, { encoding: 'windows-1252' });
    expect(predict('new.csv')).toMatchObject({ status: 2, stderr: expect.stringMatching(/"Köln" became "KÃ¶ln"/) });
    const scores = scoresOf(predict('same.csv'));
    expect(scores).toHaveLength(4);
    expect(scoresOf(predict('new.csv --encoding utf-8'))).toEqual(scores);
  });
});

test('saving says which labels have one row each, and fit takes no saved model', () => {
  const named = TRAIN + [...'ABCDEF'].map((name) => `5,${name},yes\n`).join('');
  const { classify } = folderOf({ 'named.csv': named, 'plain.csv': TRAIN });
  expect(classify('fit named.csv -r y --save a.model.json').stderr).toContain('6 labels of town');
  expect(classify('fit plain.csv -r y --save b.model.json').stderr).not.toContain('labels');
  expect(classify('fit a.model.json')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is a saved model'),
  });
});

test.each([
  [TRAIN, latin(TRAIN), {}, /same encoding as train\.csv/],
  [TRAIN.replaceAll('ö', 'o'), latin(TRAIN), {}, /Set csv\.encoding/],
  [latin(TRAIN), TRAIN, { encoding: 'windows-1252' }, /both files in one encoding/],
])(
  'a test file in another encoding is refused, with advice that spares the training file, %#',
  (train, other, csv, advice) => {
    const config = { response: 'y', csv, validation: { method: 'file', test: 'test.csv' } };
    const folder = folderOf({ 'train.csv': train, 'test.csv': other, 'train.classify.json': config });
    expect(folder.classify('fit train.csv')).toMatchObject({ status: 2, stderr: expect.stringMatching(advice) });
  },
);
