import { describe, expect, it } from 'vitest';
import { editedText } from '../../../src/core/config/edit-text';
import { parseConfig } from '../../../src/core/config/parse';
import { schemaFindings, unknownColumns, unknownLabels } from '../../../src/editor/problems/findings';
import { withDerived } from '../../../src/editor/config/formula-at';
import { columnMentions, spanOf } from '../../../src/editor/config/names';
import { starterConfig } from '../../../src/editor/config/starter';
import { slotAt } from '../../../src/editor/config/suggestions';

const column = (name, labels = [], more = {}) => ({
  name,
  type: labels.length ? 'categorical' : 'numeric',
  missing: 0,
  distinct: labels.length || 50,
  values: labels.map((label) => ({ label, count: 5 })),
  ...more,
});
const columns = [
  column('id', [], { leftOut: 'row numbers' }),
  column('age'),
  column('a "b"'),
  column('set', ['train', 'test']),
  column('y', ['no', 'yes']),
];
const outline = { dialect: { decimal: '.' }, rows: 50, columns, responses: [4, 3] };

describe('starterConfig', () => {
  it.each([
    [['age', 'a "b"', 'set'], { exclude: [] }],
    [['age', 'set'], { exclude: ['a "b"'] }],
    [['a "b"'], { features: ['a "b"'] }],
    [['id', 'age', 'a "b"', 'set'], { features: ['id', 'age', 'a "b"', 'set'] }],
  ])('asks for the features %j', (features, expected) => {
    const config = parseConfig(
      starterConfig(outline, { response: 'y', features, model: 'qda', csv: { decimal: ',' } }),
    );
    expect(config).toMatchObject({ response: 'y', model: 'qda', csv: { decimal: ',' }, ...expected });
    expect(config.features).toEqual(expected.features);
  });
});

it('starts a config that splits a number at its median', () => {
  const split = { name: 'age01', formula: 'age > median(age)' };
  const text = starterConfig(outline, { response: 'age', split, features: ['a "b"', 'set', 'y'], model: 'lda' });
  expect(parseConfig(text)).toMatchObject({ derive: { age01: split.formula }, response: 'age01', exclude: [] });
});

describe('completion within a formula, at ¦', () => {
  const completed = (marked, choice) => {
    const text = marked.replace('¦', '');
    const table = withDerived(text, { ...outline, columns: [...columns, column('mass (kg)')] });
    const { start, end, suggest } = slotAt(text, marked.indexOf('¦'), table.columns);
    const chosen = suggest(table).find((one) => one.text === choice);
    return chosen && JSON.parse(text.slice(0, start) + (chosen.written ?? JSON.stringify(choice)) + text.slice(end));
  };

  it.each([
    ['1 < ag¦', 'age', '1 < age'],
    ['a¦g > 1', 'a "b"', '`a "b"` > 1'],
    ['`ma¦ > 1', 'mass (kg)', '`mass (kg)` > 1'],
    ['set == "é" & ¦', 'log', 'set == "é" & log()'],
    ['lo¦g(age)', 'log2', 'log2(age)'],
    ['set == ¦', 'test', "set == 'test'"],
    ["set == '¦ & y == 'no'", 'test', "set == 'test' & y == 'no'"],
    ['set != "t¦r"', 'train', "set != 'train'"],
    ["set %in% c('train', ¦)", 'test', "set %in% c('train', 'test')"],
    ['month(id) == ¦', 'Jan', "month(id) == 'Jan'"],
    ['set == ¦', 'age', undefined],
    ['¦', 'poly', undefined],
  ])('%s takes %s', (filter, choice, expected) => {
    expect(completed(JSON.stringify({ filter }), choice)?.filter).toBe(expected);
  });

  it.each([
    ['age*¦', 'mass (kg)', ['age*`mass (kg)`']],
    ['mass (¦', 'mass (kg)', ['mass (kg)']],
    ['p¦', 'poly', ['poly()']],
    ['log(¦)', 'old', ['log(old)']],
    ['log(¦)', 'median', undefined],
  ])('the feature %s takes %s', (entry, choice, expected) => {
    expect(completed(JSON.stringify({ derive: { old: 'age' }, features: [entry] }), choice)?.features).toEqual(
      expected,
    );
  });

  it('offers a derived column as the response, but not within itself', () => {
    expect(completed('{"derive": {"old": "age > 60"}, "response": "¦"}', 'old').response).toBe('old');
    expect(completed('{"derive": {"old": "¦"}}', 'old')).toBeUndefined();
  });
});

describe('completion at |', () => {
  const slotOf = (marked) => slotAt(marked.replace('|', ''), marked.indexOf('|'));

  it.each([
    ['{"response": "|"}', ['y', 'set', 'id', 'age', 'a "b"']],
    ['{"response": "y", "features": ["age", |]}', ['id', 'a "b"', 'set']],
    ['{"response": "y", "exclude": ["ag|e"]}', ['id', 'age', 'a "b"', 'set']],
    ['{"response": "y", "by": ["set", "|"]}', ['id', 'age', 'a "b"']],
    ['{"categorical": ["|"]}', ['id', 'age', 'a "b"']],
    ['{"response": "Y", "positive": |}', ['no', 'yes']],
    ['{"response": "y", "lda": {"priors": {"|"}}}', ['no', 'yes']],
    ['{"validation": {"method": "split", "column": "set", "test": ["|"]}}', ['train', 'test']],
    ['{"validation": {"method": "file", "test": "|"}}', undefined],
    ['{"validation": {"keepTogether": "|"}}', ['id', 'age', 'a "b"', 'set', 'y']],
    ['{"csv": {"fractions": {"|"}}}', ['id', 'age', 'a "b"', 'set', 'y']],
    ['{"resp|onse": "y"}', undefined],
  ])('%s', (marked, expected) => {
    const offered = slotOf(marked)
      ?.suggest(outline)
      .filter(({ called }) => !called);
    expect(offered?.map(({ text }) => text)).toEqual(expected);
  });

  it('replaces a whole string, but not what follows an open quote', () => {
    expect(slotOf('{"response": "a|ge"}')).toMatchObject({ start: 13, end: 18 });
    expect(slotOf('{"features": ["a|]}')).toMatchObject({ start: 14, end: 16 });
  });
});

describe('places in a config', () => {
  const text = '{"response": "y", "exclude": "id", "features": ["age", 7], "validation": {"column": "set"}}';

  it('finds every column that is named', () => {
    expect(columnMentions(text).map(({ name }) => name)).toEqual(['y', 'age', '7', 'id', 'set']);
  });

  it.each([
    [['features', 0], '"age"'],
    [['features'], '"features"'],
    [['validation', 'folds'], '"validation"'],
    [['knn', 'k'], '{'],
  ])('underlines %j at %s', (path, expected) => {
    const { start, end } = spanOf(text, path);
    expect(text.slice(start, end)).toBe(expected);
  });
});

describe('the first fix, with no fit', () => {
  const findings = (text) => [
    ...unknownColumns(text, 't.csv', outline),
    ...unknownLabels(text, outline),
    ...schemaFindings(text),
  ];

  it.each([
    ['"seeed": 2', '"seed": 2'],
    ['"model": "logistc"', '"model": "logistic"'],
    ['"positive": "yess"', '"positive": "yes"'],
    ['"lda": {"priors": {"no": 1, "yess": 3}}', '"lda": {"priors": {"no": 1, "yes": 3}}'],
    [
      '"validation": {"method": "split", "column": "set", "test": ["tset"]}',
      '"validation": {"method": "split", "column": "set", "test": ["test"]}',
    ],
    ['"csv": {"missingNumbers": {"agee": [9]}}', '"csv": {"missingNumbers": {"age": [9]}}'],
  ])('mends %s', (wrong, right) => {
    const [before, after] = [wrong, right].map((entry) => `{"response": "y", ${entry}}`);
    expect(editedText(before, findings(before)[0].fixes[0].edits)).toBe(after);
    expect(findings(after)).toEqual([]);
  });

  it.each([
    ['"auto"', 0],
    ['false', 0],
    ['"id"', 0],
    ['"idd"', 1],
  ])('takes keepTogether %s for %i unknown columns', (value, count) => {
    expect(unknownColumns(`{"validation": {"keepTogether": ${value}}}`, 't.csv', outline)).toHaveLength(count);
  });

  it('takes neither a derived column nor a term for a misspelt name', () => {
    const config = { derive: { old: 'age > 60' }, response: 'old', features: ['.', 'log(age)', 'agee'] };
    expect(findings(JSON.stringify(config)).map(({ place }) => place.path)).toEqual([['features', 2]]);
  });

  it('doubts no label of a column whose values it has not all seen', () => {
    expect(findings('{"response": "age", "positive": 3}')).toEqual([]);
  });
});
