import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseConfig } from '../../../src/core/config/parse';
import { configJsonSchema } from '../../../src/core/config/schema';
import { Fault } from '../../../src/core/problem';
import { findConfig } from '../../../src/platform/find-config';
import { disk } from '../../../src/platform/node/disk';
import { problemOf } from '../table/tables';

const withKeys = (keys) => parseConfig(`{\n"response": "y",\n${keys}\n}`);

test('only the response is needed; comments and trailing commas are allowed', () => {
  expect(parseConfig('// churn\n{ "$schema": "s.json", "response": "y", /* more */ }')).toMatchObject({
    response: 'y',
    threshold: 0.5,
    model: 'logistic',
    validation: { method: 'cv', folds: 10, keepTogether: 'auto', checkOrder: true },
    knn: { k: 'auto', scale: true },
    bayes: { laplace: 'auto' },
    tree: { cp: 'auto' },
    missing: 'impute',
    seed: 1,
  });
});

test('labels may be numbers, booleans or __proto__, and one item stands for a list', () => {
  const config = withKeys('"positive": true, "features": 2020, "lda": {"priors": {"__proto__": 1, "b": 3}}');
  expect(structuredClone(config)).toMatchObject({
    positive: 'true',
    features: ['2020'],
    lda: {
      priors: [
        { label: '__proto__', prior: 1 },
        { label: 'b', prior: 3 },
      ],
    },
  });
});

test.each([
  ['"treshold": 0.3', /"treshold".*"threshold"/, [{ path: ['threshold'], value: 0.3 }, { path: ['treshold'] }]],
  ['"k": 5', /"knn\.k"/, [{ path: ['knn', 'k'], value: 5 }, { path: ['k'] }]],
  ['"threshold": 75', /threshold must be a probability/, [{ path: ['threshold'], value: 0.75 }]],
  ['"threshold": {"maximize": "mc"}', /one of "j_index"/, [{ path: ['threshold', 'maximize'], value: 'mcc' }]],
  ['"model": "LDA"', /Did you mean "lda"/, [{ path: ['model'], value: 'lda' }]],
  ['"validation": {"method": "holdot"}', /"holdout"/, [{ path: ['validation', 'method'], value: 'holdout' }]],
  ['"validation": {"method": "loo", "folds": 3}', /does not go with/, [{ path: ['validation', 'folds'] }]],
  ['"validation": {"method": "split"}', /needs "validation\.column"/, undefined],
  ['"csv": {"delimiter": "tab"}', /csv\.delimiter/, [{ path: ['csv', 'delimiter'], value: '\t' }]],
  ['"response": "z"', /sets response twice/, undefined],
  ['"__proto__": {}', /unknown key/, [{ path: ['__proto__'] }]],
  ["'seed': 2", /double quotes/, undefined],
])('%s is refused at its line', async (keys, pattern, edits) => {
  const { message, place, fixes } = await problemOf(() => withKeys(keys));
  expect(message).toMatch(pattern);
  expect(place).toMatchObject({ file: 'config', line: 3 });
  expect(fixes?.[0].edits).toEqual(edits);
});

test('the schema lists every method and rule outside the branches, where the editor always finds them', () => {
  const { validation, threshold } = configJsonSchema().properties;
  expect(validation.properties.method.enum).toEqual(validation.oneOf.map(({ properties }) => properties.method.const));
  expect(Object.keys(threshold.properties)).toEqual(threshold.anyOf.flatMap(({ required }) => required ?? []));
  for (const rule of threshold.examples)
    expect(withKeys(`"threshold": ${JSON.stringify(rule)}`).threshold).toEqual(rule);
});

test('every key of the schema has a description', () => {
  const keysOf = (branch) => [
    ...Object.entries(branch.properties ?? {}).flatMap(([key, child]) => [[key, child.description], ...keysOf(child)]),
    ...(branch.anyOf ?? branch.oneOf ?? []).flatMap(keysOf),
  ];
  const keys = keysOf(configJsonSchema());
  expect(keys.map(([key]) => key)).toContain('falseNegative');
  expect(keys.filter(([, description]) => !description)).toEqual([]);
});

test('any text gives a config or one of our own messages', () => {
  const key = fc.constantFrom(
    ...'threshold costs validation method test lda priors knn k csv models features x'.split(' '),
  );
  const values = [fc.constantFrom('cv', 'split', 'auto', '', 0, 0.5, -1, 75, true, null)];
  const shaped = fc.dictionary(key, fc.anything({ key, values, maxDepth: 2, maxKeys: 2 }), { maxKeys: 2 });
  const texts = fc.oneof(
    fc.string({ unit: fc.constantFrom(...'{}[]":,/*\\\n1', '"response"') }),
    fc.json(),
    shaped.map((keys) => JSON.stringify({ response: 'y', ...keys })),
    fc.constant(`{"response": ${'['.repeat(3000)}${']'.repeat(3000)}}`),
    fc.constant('['.repeat(100_000)),
  );
  const property = fc.property(texts, (text) => {
    try {
      expect(typeof parseConfig(text).response).toBe('string');
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      expect(error.message).not.toMatch(/Invalid|Too (big|small)|undefined/);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

describe('finding a config', () => {
  const at = (name) => path.resolve('data', name);
  const found = async (files) =>
    (await findConfig(at('churn.csv'), { files: disk, readConfig: async (file) => files[path.basename(file)] }))?.path;

  test("prefers the file's own to the folder's", async () => {
    expect(await found({ 'churn.classify.json': '', '.classify.json': '{}' })).toBe(at('churn.classify.json'));
    expect(await found({ '.classify.json': '{"data": "./churn.csv"' })).toBe(at('.classify.json'));
  });

  test("passes over a folder's config that names another file", async () => {
    expect(await found({ '.classify.json': '{"data": "other.csv"}' })).toBeUndefined();
  });
});
