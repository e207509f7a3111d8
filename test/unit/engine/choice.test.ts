import { describe, expect, it } from 'vitest';
import { choiceOf } from '../../../src/core/report/build/choice';

/**
 * The choice among models with these AUCs, each ± `margin` on 1,000 rows a class. `clear` lists the pairs whose test
 * is significant, as "winner>loser".
 */
function chosen(
  aucs,
  { clear = [], method = 'corrected-t', margin = 0.02, rows = 1000, inSample = false, p = 0.001, others = [] } = {},
) {
  const names = Object.keys(aucs);
  const reports = names.map((name) => ({
    name,
    status: 'ok',
    metrics: { roc_auc: aucs[name] },
    intervals: { roc_auc: [aucs[name] - margin, aucs[name] + margin] },
    curves: [{ positives: rows, negatives: rows }],
  }));
  const comparisons = names.flatMap((a, i) =>
    names.slice(i + 1).map((b) => {
      const lead = +clear.includes(`${a}>${b}`) - +clear.includes(`${b}>${a}`);
      return { a, b, method, difference: lead || aucs[a] - aucs[b], p: lead ? p : 0.3 };
    }),
  );
  return choiceOf(
    [...reports, ...others].map((report) => ({ ...report, model: report.name })),
    comparisons,
    inSample,
  );
}

describe('the suggestion', () => {
  it.each([
    [
      'a clear leader',
      chosen({ logistic: 0.8, lda: 0.8, knn: 0.9 }, { clear: ['knn>logistic', 'knn>lda'] }),
      { model: 'knn', tooCloseToCall: false },
      'Use KNN. It has the best AUC (0.900) and is clearly ahead of Logistic and LDA.',
    ],
    [
      'a simpler model that is close',
      chosen({ knn: 0.9, qda: 0.899, lda: 0.89, logistic: 0.88 }),
      { model: 'lda', leader: 'knn', tooCloseToCall: true },
      'Use LDA. It is simpler than KNN and not clearly worse: its AUC (0.890) is within 0.01 of the best (KNN, 0.900).',
    ],
    [
      'a close model that is clearly beaten',
      chosen({ logistic: 0.895, qda: 0.9 }, { clear: ['qda>logistic'] }),
      { model: 'qda', tooCloseToCall: false },
      'Use QDA. It has the best AUC (0.900) and is clearly ahead of Logistic.',
    ],
    [
      'a wide lead that is not significant',
      chosen({ logistic: 0.9, lda: 0.92, knn: 0.96 }),
      { model: 'knn', tooCloseToCall: true },
      'Use KNN. It has the best AUC (0.960). It is not clearly ahead of the simpler LDA (0.920), but a gap of over 0.01 is too much to give up.',
    ],
    [
      'a tie',
      chosen({ knn: 0.7, qda: 0.8, lda: 0.9 + 1e-15, logistic: 0.9 }),
      { model: 'logistic', leader: 'logistic' },
      'Use Logistic. It shares the best AUC (0.900). It is not clearly ahead of the others, but it is simpler.',
    ],
    [
      'a leader in AUC that is clearly the less accurate',
      chosen({ lda: 0.895, qda: 0.9 }, { method: 'mcnemar', clear: ['lda>qda'] }),
      { model: 'lda', leader: 'qda' },
      'Use LDA. It is simpler than QDA and not clearly less accurate: its AUC (0.895) is within 0.01 of the best (QDA, 0.900).',
    ],
    [
      'training error',
      chosen({ lda: 0.8, knn: 1 }, { inSample: true }),
      { model: null, leader: 'knn' },
      'No model is suggested. Training error flatters the flexible ones. Set validation.method to "cv".',
    ],
  ])('with %s', (_, choice, expected, message) => {
    expect(choice).toMatchObject({ ...expected, message });
  });

  it('adjusts for the pairs of the leader alone', () => {
    // Five models make ten pairs, four of them with the leader: 4 × 0.01 is clear, and 10 × 0.01 would not be.
    const aucs = { logistic: 0.895, lda: 0.8, bayes: 0.7, qda: 0.6, knn: 0.9 };
    const { model, tests } = chosen(aucs, { clear: ['knn>logistic'], p: 0.01 });
    expect(model).toBe('knn');
    expect(tests.find((test) => test.model === 'logistic')).toMatchObject({ p: 0.01, pAdjusted: 0.04 });
    expect(chosen(aucs, { clear: ['knn>logistic'], p: 0.013 }).model).toBe('logistic');
  });

  it('says when a model was not run', () => {
    const { message } = chosen({ lda: 0.9, qda: 0.8 }, { others: [{ name: 'knn', status: 'not-run' }] });
    expect(message).toMatch(/^Use LDA\. .* KNN was not run, and might do better\.$/);
  });

  it('asks more of the best of four models than of the best of two', () => {
    // Random scores on 1,600 rows a class have a standard error of 0.0102, so 0.522 has a one-sided p of 0.016.
    const sure = { rows: 1600 };
    expect(chosen({ lda: 0.522, qda: 0.5 }, sure).model).toBe('lda');
    expect(chosen({ logistic: 0.5, lda: 0.522, qda: 0.5, knn: 0.5 }, sure)).toMatchObject({
      model: null,
      message:
        'No model is suggested. The best AUC (LDA, 0.522) is not clearly above what chance gives the best of 4 models.',
    });
  });

  it('needs an interval that lies above chance', () => {
    expect(chosen({ lda: 0.6, qda: 0.5 }, { margin: 0.11 }).model).toBeNull();
  });

  it('does not trust a short interval from a few rows', () => {
    // Random scores on 4 rows a class have a standard error of √(9 / 192) = 0.217.
    expect(chosen({ lda: 0.9, qda: 0.5 }, { rows: 4, margin: 0.2 }).model).toBeNull();
  });
});
