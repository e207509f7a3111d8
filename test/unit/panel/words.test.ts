import { describe, expect, it } from 'vitest';
import { explanations, ruleText } from '../../../src/core/report/glossary';
import { headline, verdict } from '../../../src/core/report/verdict';
import {
  brief,
  fixed,
  oddsRatioText,
  percent,
  percentRange,
  pValue,
  significant,
  thresholdText,
} from '../../../src/core/text/format';
import { shortNames } from '../../../src/core/text/short-names';
import { madeReport } from './made-report';

describe('figures', () => {
  it.each([
    [percent(0.554), '55%'],
    [percent(0.996), '99.6%'],
    [percent(0.99996), '>99.99%'],
    [percent(0.0004), '0.04%'],
    [percent(1, 1), '100%'],
    [percent(null), '–'],
    [fixed(-0.0001), '0.000'],
    [significant(123456.7), '123457'],
    [significant(9999.6), '10000'],
    [significant(0.000012345), '1.234e-5'],
    [brief(2.5), '2.5'],
    [pValue(1e-300), '<2e-16'],
    [oddsRatioText(Math.exp(3.033e-6)), '1.00000303'],
    [oddsRatioText(Math.exp(-0.005737)), '0.99428'],
    [oddsRatioText(0.52374), '0.5237'],
    [oddsRatioText(1), '1.000'],
    [oddsRatioText(1 + Number.EPSILON), '1.000'],
    [oddsRatioText(1 - Number.EPSILON), '1.000'],
    [percentRange([0.0021, 0.0051]), '0.2–0.5%'],
    [percentRange([0.5951, 0.6006]), '59.5–60.1%'],
    [percentRange([0.60012, 0.60038]), '60.01–60.04%'],
    [percentRange([0.97, 0.999999]), '97% to >99.99%'],
    [ruleText({ minSensitivity: 0.975 }), 'a sensitivity of at least 97.5%'],
    [thresholdText(0.5), '0.50'],
    [thresholdText(0.0123456), '0.01235'],
    [thresholdText(0.999999), '0.999999'],
  ])('%s', (text, expected) => expect(text).toBe(expected));
});

describe('the verdict', () => {
  const said = (...made) => {
    const { report, model } = madeReport(...made);
    return verdict(report, model);
  };
  const CHURN = [
    [270, 30],
    [40, 60],
  ];

  it('gives sensitivity, precision and accuracy beside the baseline', () => {
    // prop.test(60, 100, correct = FALSE) gives 0.502 to 0.691.
    expect(said(CHURN)).toBe(
      'Finds 60% of Yes (50–69%) and is right 67% of the time it says Yes. Accuracy 83%; always saying No gives 75%.',
    );
    expect(headline(madeReport(CHURN).report)).toBe('churn.csv · Churn = Yes · 400 rows · 10-fold CV');
  });

  it('gives a narrow interval and its estimate the digits that part its ends', () => {
    // 0.6 ± 1.96 × √(0.6 × 0.4 / 100,000) is 0.597 to 0.603.
    expect(said(CHURN.map((row) => row.map((rows) => 1000 * rows)))).toContain('Finds 60.0% of Yes (59.7–60.3%)');
  });

  it('says when the positive class is never predicted, and shows a decimal near the baseline', () => {
    expect(
      said([
        [967, 0],
        [33, 0],
      ]),
    ).toBe('Never says Yes at this threshold, so it finds none. Accuracy 96.7%; always saying No gives 96.7%.');
  });

  it('ends a perfect score’s interval at 100%', () => {
    // prop.test(150, 150, correct = FALSE) gives 0.975 to 1.
    for (const rows of [150, 151, 152, 153])
      expect(
        said([
          [90, 10],
          [0, rows],
        ]),
      ).toContain('Finds 100% of Yes (98–100%)');
  });

  it('counts each file’s own rows under a test file', () => {
    const { report } = madeReport(CHURN, undefined, { validation: { method: 'file', label: 'tested on later.csv' } });
    expect(headline({ ...report, data: { ...report.data, testRows: 100 } })).toBe(
      'churn.csv · Churn = Yes · 300 rows · tested on later.csv, 100 rows',
    );
  });

  it('gives both figures when the latest rows are clearly harder', () => {
    const { report, model } = madeReport(CHURN);
    const later = (worse) => verdict(report, { ...model, laterRows: { roc_auc: 0.6, column: 'day', worse } });
    expect(later(true)).toContain('But AUC falls from 0.80 to 0.60 on the latest rows by day.');
    expect(later(false)).not.toContain('AUC');
  });

  it('does not let a number pass for a count', () => {
    expect(said(CHURN, ['0', '1'])).toContain('Finds 60% of Churn = 1 ');
  });

  it('names the weakest of several classes, and what it is taken for', () => {
    expect(
      said(
        [
          [10, 0, 0],
          [1, 6, 3],
          [0, 2, 8],
        ],
        ['a', 'b', 'c'],
      ),
    ).toBe('Accuracy 80%; always saying a gives 33%. The hardest class is b: 60% found, and 3 rows taken for c.');
  });

  it('never passes training error off as held out', () => {
    expect(said(CHURN, undefined, { validation: { method: 'training' } })).toMatch(
      /Training accuracy 83%.*No rows were held out/,
    );
  });

  it('explains metrics in the table’s class names', () => {
    const { specificity, precision } = explanations(madeReport(CHURN, ['ham', 'spam']).report);
    expect(specificity).toBe('Of the rows that are ham, the share that it calls ham.');
    expect(precision).toBe('Of the rows that it calls spam, the share that are.');
  });
});

it.each([
  [
    ['Yes', 'No'],
    ['Yes', 'No'],
  ],
  [
    ['Customer who stayed', 'Customer who left', 'Prospect of some kind'],
    ['…stayed', '…left', 'Prospect…'],
  ],
  [
    ['aaaaaaaaaaaab', 'aaaaaaaaaaaac'],
    ['…b', '…c'],
  ],
  [
    ['the same long name', 'the same long name'],
    ['the same…', 'the same…'],
  ],
])('shortens %j so that they still differ', (names, expected) => expect(shortNames(names, 10)).toEqual(expected));

it('rounds a share to the same digits as a percentage and as a decimal', () => {
  for (let right = 1000; right < 3990; right++) {
    expect(percent(right / 4000, 1).replace(/\D/g, '')).toBe(fixed(right / 4000).slice(2));
  }
});
