import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { exportAndRun, interpret, LANGUAGES } from './run-script';
import { changed, csv, patients } from './tables';

const config = { response: 'outcome', models: ['logistic', 'lda'], validation: { folds: 3 } };
const withTestFile = { ...config, validation: { method: 'file', test: 'new.csv' } };
const table = (change, count = 300, seed = 1) => csv(changed(patients(count, { seed, classes: ['0', '1'] }), change));
const percent = ({ age }) => `${age}%`;
const fraction = ({ age }) => (age / 100).toFixed(3);

const coded = (row, i) => ({
  age: i % 17 ? row.age : ['.', '#DIV/0!', '-999', '9999'][i % 4],
  dose: i % 41 ? row.dose : '-3.4028235e+38',
  ward: i % 19 ? row.ward : ['.', '#REF!', '(missing)'][i % 3],
  outcome: i % 29 ? row.outcome : ['.', '#NULL!', '-99'][i % 3],
});

const CASES = {
  'codes for missing cells': { files: { 'table.csv': table(coded) }, config },
  'the same, with those rows dropped': { files: { 'table.csv': table(coded) }, config: { ...config, missing: 'drop' } },
  'numbers that the config makes missing': {
    files: { 'table.csv': table((row, i) => ({ age: i === 5 ? 4e6 : row.age, site: i % 5 })) },
    config: { ...config, categorical: ['site'], missing: 'drop', csv: { missingNumbers: { age: [4e6], site: [0] } } },
  },
  'accounting zeros, mixed percentages and codes': {
    files: {
      'table.csv': table((row, i) => ({
        age: i % 50 === 7 ? -999 : i % 3 ? percent(row) : fraction(row),
        dose: row.dose < 0 ? ' $-   ' : ` $${row.dose} `,
        site: ['01002', '02139', '10027', '19104'][row.site % 4],
        store_id: 8 + (i % 5),
      })),
    },
    config,
  },
  'units after a typeset minus, spaced thousands and exponents': {
    files: {
      'table.csv': table((row) => ({
        dose: `${row.dose} °C`.replace('-', '−'),
        age: `${Math.round(row.age)}\u202f250 kg`,
        visits: `${(row.site / 100).toExponential(2)} mole`,
        site: row.visits,
      })),
    },
    config,
  },
  'a test file with fractions, and a code of its own': {
    files: {
      'table.csv': table((row) => ({ age: percent(row) })),
      'new.csv': table((row, i) => ({ age: fraction(row), site: i % 9 ? row.site : -999 }), 90, 5),
    },
    config: withTestFile,
  },
  'a test file with percentages': {
    files: {
      'table.csv': table((row) => ({ age: fraction(row) })),
      'new.csv': table((row) => ({ age: percent(row) }), 90, 5)
        .replaceAll(',', ';')
        .replaceAll('.', ','),
    },
    config: withTestFile,
  },
  'a header of three rows': {
    files: {
      'table.csv': table(() => ({})).replace('\n', '\n"How\nold?",Dose?,Ward?,Visits?,Site?,Well?\nyears,mg,,,,\n'),
    },
    config,
  },
};

describe.each(Object.keys(LANGUAGES))('the %s script reads cells as the report does', (language) => {
  test.concurrent.for(Object.entries(CASES))('%s', async ([, spec], { expect }) => {
    const { report, models, stderr } = await exportAndRun(language, spec);
    expect(stderr).toBe('');
    expect(report.data.classes).toHaveLength(2);
    for (const [i, { confusion, metrics }] of report.models.entries()) {
      expect(models[i].confusion).toEqual(confusion);
      for (const name of ['roc_auc', 'mn_log_loss']) {
        expect(Math.abs(models[i].metrics[name] - metrics[name]), name).toBeLessThan(1e-4);
      }
    }
  });
});

describe('a script finds its table', () => {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'classify home ')));
  const [exported, moved, empty, decoy] = ['exported', 'moved', 'empty', 'decoy'].map((name) => path.join(root, name));
  const env = { ...process.env, HOME: root, USERPROFILE: root };
  const cli = path.resolve(import.meta.dirname, '../../dist/cli.js');
  const run = async (language, code, cwd) =>
    (await interpret(language, [language === 'r' ? '-e' : '-c', code], { cwd, env })).stdout;
  const pathOf = (folder, language) => JSON.stringify(path.join(folder, LANGUAGES[language].file));

  beforeAll(() => {
    for (const folder of [exported, empty, decoy]) fs.mkdirSync(folder);
    const patientsIn = (folder, count) => fs.writeFileSync(path.join(folder, 'table.csv'), csv(patients(count)));
    patientsIn(exported, 120);
    for (const [language, { file }] of Object.entries(LANGUAGES)) {
      const options = ['--response', 'outcome', '--to', language, '--out', file];
      execFileSync(process.execPath, [cli, 'export', 'table.csv', ...options], { cwd: exported, env, stdio: 'pipe' });
    }
    fs.cpSync(exported, moved, { recursive: true });
    patientsIn(moved, 130);
    patientsIn(decoy, 140);
  });
  afterAll(() => fs.rmSync(root, { recursive: true }));

  const inR = (call) => `${call}; cat("read", nrow(data), "in", basename(getwd()))`;
  const inPython = (call) => `import os; ${call}; print("read", len(data), "in", os.path.basename(os.getcwd()))`;
  const text = `open(${pathOf(moved, 'python')}, encoding="utf-8").read()`;

  test.each([
    ['under source()', 'r', inR(`source(${pathOf(moved, 'r')})`), decoy, 'read 130 in decoy'],
    ['under source(chdir)', 'r', inR('source("../moved/analysis.R", chdir = TRUE)'), empty, 'read 130 in empty'],
    ['line by line', 'r', inR(`eval(parse(${pathOf(moved, 'r')}))`), empty, 'read 120 in empty'],
    ['in a notebook beside it', 'python', inPython(`exec(${text})`), moved, 'read 130 in moved'],
    ['in a notebook elsewhere', 'python', inPython(`exec(${text})`), empty, 'read 120 in empty'],
    [
      'as a file',
      'python',
      inPython(`import runpy; data = runpy.run_path(${pathOf(moved, 'python')})["data"]`),
      decoy,
      'read 130 in decoy',
    ],
  ])('%s', async (_, language, code, cwd, expected) => {
    expect(await run(language, code, cwd)).toContain(expected);
  });
});
