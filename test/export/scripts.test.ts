import { beforeAll, describe, test } from 'vitest';
import { MODEL_TITLES } from '../../src/core/models/registry';
import { CASES } from './cases';
import { FORMULA_CASES } from './formula-cases';
import { exportAndRun, interpret, LANGUAGES } from './run-script';

const COUNT_METRICS = ['accuracy', 'bal_accuracy', 'sensitivity', 'specificity', 'precision', 'f_meas', 'kap', 'mcc'];
const SCORE_METRICS = ['roc_auc', 'mn_log_loss', 'brier_class'];

/** The scripts print four decimals. */
const TOLERANCE = 1e-4;
/** For a model whose figures the script calls only close. The tables are small, so two such fits differ by chance. */
const CLOSE = { accuracy: 0.12, roc_auc: 0.12, brier_class: 0.05 };

describe.each(Object.keys(LANGUAGES))('the %s script agrees with the report', (language) => {
  beforeAll(() => interpret(language, ['--version']));

  test.concurrent.for(Object.entries({ ...CASES, ...FORMULA_CASES }))('%s', async ([, spec], { expect }) => {
    const { report, script, models, stderr } = await exportAndRun(language, spec);
    expect(report.models.map(({ status }) => status)).not.toContain('failed');
    expect(models.map(({ title }) => title)).toEqual(
      report.models.map(({ name }) => MODEL_TITLES[name].replace(' ', '')),
    );
    // yardstick rightly warns of a class that is never predicted.
    if (!stderr.includes('no predicted events')) expect(stderr).toBe('');

    for (const [i, { name, confusion, metrics }] of report.models.entries()) {
      const onlyClose = script.includes(`# ${MODEL_TITLES[name]}: these figures can only be close`);
      if (!onlyClose) expect(models[i].confusion, name).toEqual(confusion);
      for (const metric of onlyClose ? Object.keys(CLOSE) : [...COUNT_METRICS, ...SCORE_METRICS]) {
        if (metrics[metric] === null || (metric === 'roc_auc' && report.validation.separateCurves)) continue;
        if (metric === 'mn_log_loss' && name === 'logistic' && spec.unbounded) continue;
        const gap = Math.abs(models[i].metrics[metric] - metrics[metric]);
        expect.soft(gap, `${name} ${metric}`).toBeLessThan(onlyClose ? CLOSE[metric] : TOLERANCE);
      }
    }
  });
});
