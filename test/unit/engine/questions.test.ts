import { describe, expect, it } from 'vitest';
import { analysed, BY_FOLD, gap, mixedTable, probabilitiesOf, TRAINING } from './analysed';

const table = mixedTable(1, 201);

describe('the rows of a cell', () => {
  it('come most confident first, with their lines', async () => {
    const { model, ask } = await analysed(table, { models: ['lda'], validation: BY_FOLD });
    const missed = probabilitiesOf(model)
      .map(([, probability], row) => ({ probability, line: row + 2 }))
      .filter(({ probability, line }) => probability <= 0.3 && table.y[line - 2] === 'yes')
      .sort((a, b) => a.probability - b.probability);
    const { rows, total } = await ask('cellRows', { truth: 1, predicted: 0, threshold: 0.3, limit: 3 });
    expect(total).toBe(missed.length);
    expect(rows).toMatchObject(missed.slice(0, 3));
  });
});

describe("KNN's curve", () => {
  it('has the errors of leaving one out and of training, and auto takes its least Brier score', async () => {
    const tied = { a: table.a.map((a) => Math.round(4 * a) / 4), c: table.c, y: table.y };
    const fit = async (k, validation) => analysed(tied, { models: ['knn'], knn: { k, scale: false }, validation });
    const curve = await (await fit('auto', TRAINING)).ask('tuningCurve');
    const briers = [];
    const chosenAt = curve.k.indexOf(curve.chosen);
    for (const k of [curve.chosen, curve.k.at(chosenAt - 1), curve.k[chosenAt + 1] ?? 1, 1, 9, 101]) {
      const { metrics, trainingError } = (await fit(k, { method: 'loo' })).model;
      const at = curve.k.indexOf(k);
      const found = [curve.heldOutError[at], curve.trainingError[at]];
      expect(gap(found, [metrics.error_rate, trainingError])).toBeLessThan(1e-12);
      briers.push(metrics.brier_class);
    }
    expect(briers[0]).toBe(Math.min(...briers));
  });
});

describe("LDA's projection", () => {
  it("is predict.lda's", async () => {
    const { ask } = await analysed('iris.csv', { response: 'Species', models: ['lda'], validation: TRAINING });
    const first = (await ask('projection')).points.rows.find(({ line }) => line === 2);
    expect(gap([Math.abs(first.x), Math.abs(first.y)], [8.0618, 0.30042])).toBeLessThan(1e-4);
  });
});
