import { describe, expect, it } from 'vitest';
import { MODEL_NAMES } from '../../../src/core/models/registry';
import { predict, unseenIn } from '../../../src/core/predict/fitted-model';
import { modelFromJson } from '../../../src/core/predict/model-json';
import { Fault } from '../../../src/core/problem';
import { gap, mixedTable, times } from './analysed';
import { FEW_TREES, finalOf, wideTable } from './fitted';

const numbers = (...cells) => ({ type: 'numeric', values: Float64Array.from(cells) });
const labels = (levels, ...codes) => ({ type: 'categorical', levels, codes: Int32Array.from(codes) });
const scored = (model, features) =>
  Array.from(predict(model, { features, rows: Int32Array.of(0, 1) }, () => {}).probabilities);

/** The path to each value in some JSON. Of a list, only to the first and last items. */
function pathsIn(json) {
  if (json === null || typeof json !== 'object') return [];
  const keys = Array.isArray(json) ? [...new Set([0, json.length - 1])].filter((i) => i in json) : Object.keys(json);
  return keys.flatMap((key) => [[key], ...pathsIn(json[key]).map((path) => [key, ...path])]);
}

function changed(json, path, change) {
  const copy = structuredClone(json);
  change(
    path.slice(0, -1).reduce((inner, key) => inner[key], copy),
    path.at(-1),
  );
  return copy;
}

const setTo = (value) => (parent, key) => (parent[key] = value);
const remove = (parent, key) => (Array.isArray(parent) ? parent.splice(key, 1) : delete parent[key]);
const repeat = (parent, key) => Array.isArray(parent) && parent.push(parent[key]);

describe.each(MODEL_NAMES)('a fitted %s', (name) => {
  const features = ['a', 'b', 'c'];

  it('fills a number with the training median, and matches levels by their text', async () => {
    const table = { ...mixedTable(1, 40), a: times(40, (i) => ((i * 7) % 40) ** 2) };
    const { model } = await finalOf(name, table, { features });
    expect(model.codings[0].fill).toBe((19 ** 2 + 20 ** 2) / 2);
    const [a, b] = [numbers(3, 900), numbers(0, 1)];
    const reordered = [a, b, labels(['r', 'new', 'p'], 2, 0, 1)];
    expect(scored(model, reordered)).toEqual(scored(model, [a, b, labels(['p', 'q', 'r'], 0, 2)]));
    expect([0, 1, 2].map(unseenIn(model, reordered))).toEqual([[], [], [2]]);
  });

  it('writes more for many rows than for few only if it is KNN or made of trees', async () => {
    const valuesAt = async (rows) => JSON.stringify((await finalOf(name, mixedTable(1, rows))).json).split(',').length;
    expect((await valuesAt(800)) > (await valuesAt(200))).toBe(['knn', 'tree', 'forest', 'boost'].includes(name));
  });

  it.each([
    ['a mixed table', mixedTable(1, 40), features],
    ['more terms than rows', wideTable(), times(14, (j) => `x${j}`)],
  ])('with any part of its JSON damaged gives a Fault or probabilities, on %s', async (_, table, features) => {
    const { json, scoresBy } = await finalOf(name, table, { features, ...FEW_TREES });
    const changes = [remove, repeat, ...[null, 'text', [], {}, -1, 0, 2 ** 31, 1e308].map(setTo)];
    for (const path of pathsIn(json)) {
      for (const change of changes) {
        let model;
        try {
          model = modelFromJson(changed(json, path, change));
        } catch (error) {
          expect(error, path.join('.')).toBeInstanceOf(Fault);
          continue;
        }
        // A list of columns that is changed but whole asks for another table.
        if (model.codings.length !== features.length) continue;
        expect(
          scoresBy(model).filter((p) => !(p >= 0 && p <= 1)),
          path.join('.'),
        ).toEqual([]);
      }
    }
  });
});

it.each([
  ['logistic', ['parameters', 'terms', 0, 'coefficients', 0], remove, 'parameters.terms.0.coefficients is not valid'],
  ['logistic', ['parameters', 'terms', 0], repeat, 'a term of "a" is repeated or out of order'],
  ['lda', ['parameters', 'terms', 2, 'level'], setTo('z'), 'the level "z" is unknown'],
  ['lda', ['classes', 0], setTo('maybe'), "the parameters' classes are not the model's"],
  ['lda', ['threshold'], setTo(null), 'go with exactly two classes'],
  ['qda', ['parameters', 'classes', 0, 'covariance', 0, 0], setTo(-1), 'not symmetric and positive definite'],
  ['qda', ['parameters', 'classes', 0, 'prior'], setTo(0.9), 'the priors do not sum to 1'],
  ['knn', ['parameters', 'points', 0], remove, "the points' rows do not add up"],
  ['knn', ['parameters', 'k'], setTo(121), 'k is more than the rows'],
  ['bayes', ['parameters', 'numbers', 0], repeat, 'the column "a" is listed twice'],
  ['bayes', ['parameters', 'numbers', 0, 'column'], setTo('c'), 'the column "c" is not numeric'],
  ['bayes', ['parameters', 'numbers', 0, 'standardDeviations', 0], setTo(0), 'standardDeviations.0 is not valid'],
  ['bayes', ['parameters', 'categories', 0, 'levels', 0], remove, "does not list that column's levels"],
  ['tree', ['parameters', 'nodes', 1], repeat, 'a node is listed twice'],
  ['tree', ['parameters', 'nodes', 0], remove, 'node 1 is missing'],
  ['tree', ['parameters', 'nodes', 1, 'node'], setTo(1000), 'node 2 is missing'],
  ['tree', ['parameters', 'nodes', 0, 'splits'], setTo(undefined), 'no split leads to node 2'],
  ['tree', ['parameters', 'nodes', 1, 'rows'], setTo([0, 0]), 'node 2 has no rows'],
  ['tree', ['parameters', 'nodes', 0, 'splits', 0, 'column'], setTo('c'), 'the column "c" is not numeric'],
  ['tree', ['parameters', 'nodes', 0, 'splits', 0], setTo({ column: 'c', left: ['p'], right: ['p'] }), '"p" twice'],
  ['forest', ['parameters', 'trees', 0, 'nodes', 0], setTo(-1), 'tree 1 do not make a tree'],
  ['forest', ['parameters', 'trees', 0, 'leafRows', 0], setTo(1000), "a leaf's counts do not add up"],
  ['boost', ['parameters', 'trees', 1, 'nodes', 0], setTo(1e6), 'tree 2 do not make a tree'],
  ['boost', ['parameters', 'splits', 0], setTo({ column: 'a', levels: ['p'] }), 'the level "p" is unknown'],
])('%s refuses a change at %j', async (name, path, change, cause) => {
  const { json } = await finalOf(name, mixedTable(1), { features: ['a', 'b', 'c'], positive: 'yes' });
  expect(() => modelFromJson(changed(json, path, change))).toThrow(cause);
});

// Axes that followed the rows' order would start with the first row, and give away the rest with the covariances.
it("a wide QDA's axes depend only on the space that the rows span", async () => {
  const table = wideTable();
  const upended = Object.fromEntries(Object.entries(table).map(([name, cells]) => [name, cells.toReversed()]));
  const axesOf = async (rows) => (await finalOf('qda', rows)).json.parameters.axes.map((axis) => axis.coefficients);
  expect(gap(await axesOf(upended), await axesOf(table))).toBeLessThan(1e-9);
});
