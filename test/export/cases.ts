import { changed, csv, packaged, patients } from './tables';

const table = (content) => ({ 'table.csv': content });
const outcome = { response: 'outcome', exclude: ['site'], validation: { method: 'cv', folds: 4 } };
const plain = table(csv(patients(240, { gaps: true })));
const three = patients(240, { classes: ['low', 'mid', 'top'], gaps: true });
const european = (value) => value.toLocaleString('de-DE');

const AWKWARD = [
  'a"b\\c',
  "it's `x` $y {z}",
  'outcome',
  '# coding: latin-1\n"); stop("ran"); raise SystemExit(3) #',
  'größe 日本 🙂',
];
const awkward = patients(160, { classes: ['"); quit() #', 'näh\\n'], gaps: true }).map((row) => [
  row.age,
  row.dose,
  row.ward && `${row.ward} "é" \\ %s`,
  row.visits,
  row.site % 2 ? 'TRUE' : 'T',
  row.outcome,
]);

/** Subjects of uneven size, with some rows that have none, and one id spelt in two ways. */
const subjectOf = (i) => (i % 17 === 0 ? '' : `${i === 200 ? 'p' : 'P'}${Math.floor(Math.sqrt(i * 9))}`);
const visits = table(csv(changed(three, (_, i) => ({ patient_id: subjectOf(i) }))));
const copied = [...patients(200, { gaps: true }), ...patients(60, { gaps: true })];

/** A case that learns the outcome from the ward in year 1, and tests on year 2. */
const byWard = (rows, config) => ({
  files: table(csv(rows)),
  config: {
    response: 'outcome',
    features: ['ward'],
    validation: { method: 'split', column: 'year', test: [2] },
    ...config,
  },
});

/** In year 1, each ward but every fourth has as many ill as well. */
const evenWards = Array.from({ length: 24 }, (_, w) =>
  Array.from({ length: 2 * w + 13 }, (_, i) => ({
    ward: `ward ${'abcdefghijklmnopqrstuvwx'[w]}`,
    year: i < 3 ? 2 : 1,
    outcome: i % (w % 4 ? 2 : 3) ? 'well' : 'ill',
  })),
).flat();

/** In year 1, a quarter of each ward but every fourth is ill. */
const quarterWards = Array.from({ length: 12 }, (_, w) =>
  Array.from({ length: 4 * w + 15 }, (_, i) => ({
    ward: `ward ${'abcdefghijkl'[w]}`,
    year: i < 3 ? 2 : 1,
    outcome: (i + w) % (w % 4 ? 4 : 2) ? 'well' : 'ill',
  })),
).flat();

/** In year 1, two of each ward's three outcomes are equally common. */
const tiedWards = Array.from({ length: 12 }, (_, w) =>
  ['ill', 'same', 'well'].flatMap((outcome, k) =>
    Array.from({ length: k === w % 3 ? 3 : w + 6 }, (_, i) => ({
      ward: `ward ${'abcdefghijkl'[w]}`,
      year: i ? 1 : 2,
      outcome,
    })),
  ),
).flat();

/** Rows that are out of order, several to a day. */
const dated = (write) =>
  table(
    csv(changed(patients(240), (_, i) => ({ when: i % 60 ? write(new Date(Date.UTC(2023, 10, (i * 37) % 90))) : '' }))),
  );
const latest = { ...outcome, validation: { method: 'time', column: 'when' } };

/** Makes scikit-learn's LDA and QDA divide the covariance by n, as some of its versions do. */
const OTHER_DIVISOR = `
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as LDA, QuadraticDiscriminantAnalysis as QDA
fit_lda, fit_qda = LDA.fit, QDA.fit
def lda(self, X, y):
    return fit_lda(self.set_params(solver="lsqr"), X, y)
def qda(self, X, y):
    fit_qda(self, X, y)
    self.scalings_ = [s * (1 - 1 / (y == k).sum()) for k, s in zip(self.classes_, self.scalings_)]
    return self
LDA.fit, QDA.fit = lda, qda
`;

/** `unbounded` marks a case with estimates that have no finite value, so that its log loss depends on where a fit stops. */
export const CASES = {
  'numbers only': { files: table(packaged('wdbc-lecture')), config: { response: 'diagnosis' } },
  'three classes, separated': { files: table(packaged('iris')), config: { response: 'Species' } },
  'penguins, with every remedy': {
    files: table(packaged('penguins')),
    config: { response: 'species', exclude: ['fold'] },
  },
  'thirty features, separated': { files: table(packaged('wdbc')), config: { response: 'diagnosis' } },
  'categories and missing cells': { files: plain, config: { ...outcome, seed: -7 } },
  'three classes, categories and missing cells': { files: table(csv(three)), config: outcome },
  'dropped rows, and the first class positive': {
    files: table(
      `${csv(changed(patients(200, { gaps: true }), (_, i) => (i < 3 ? { outcome: ['', 'NA', 'lone'][i] } : {})))},,,,,\n`,
    ),
    config: { ...outcome, missing: 'drop', positive: 'no', threshold: 0.3 },
  },
  'aliased and constant terms': {
    files: table(csv(changed(patients(200), (row) => ({ months: row.age * 12, wing: `${row.ward}!`, one: 1 })))),
    config: { ...outcome, features: ['age', 'one', 'months', 'ward', 'wing', 'dose'] },
  },
  'many levels, some unseen': {
    files: table(
      csv(changed(patients(900, { gaps: true }), (_, i) => ({ zip: i % 97 ? (i * i + (i >> 3)) % 61 : 100 + i }))),
    ),
    config: { ...outcome, categorical: ['zip'], logistic: { penalty: 2 } },
  },
  'codes that are equal as numbers': {
    files: table(csv(changed(patients(200), (_, i) => ({ ward: ['250.1', '250.10', '25', '25.0', 'V45'][i % 5] })))),
    config: outcome,
  },
  'a level seen in one class': {
    files: table(
      csv(changed(patients(600), (row, i) => (row.outcome === 'no' && i % 20 === 0 ? { ward: 'annex' } : {}))),
    ),
    config: { ...outcome, models: ['logistic'] },
    unbounded: true,
  },
  'more terms than rows': {
    files: table(
      csv(
        changed(patients(24), (_, i) =>
          Object.fromEntries(patients(30, { seed: 50 + i * 977 }).map(({ dose }, j) => [`g${j}`, dose])),
        ),
      ),
    ),
    config: outcome,
  },
  'explicit settings': {
    files: table(csv(three)),
    config: {
      ...outcome,
      logistic: { penalty: 3 },
      lda: { regularization: 0.4, priors: { low: 1, mid: 1, top: 2 } },
      qda: { regularization: 0.25, method: 'mle' },
      knn: { k: 4, scale: false },
      bayes: { laplace: 2.5 },
    },
  },
  'priors and maximum likelihood covariances': {
    files: table(csv(patients(120))),
    config: {
      ...outcome,
      features: ['age', 'dose'],
      lda: { method: 'mle', priors: { no: 0.3, yes: 0.7 } },
      qda: { priors: { no: 0.6, yes: 0.4 } },
      knn: { k: 5 },
    },
  },
  "whatever scikit-learn's divisor": {
    files: { ...table(csv(patients(60))), 'sitecustomize.py': OTHER_DIVISOR },
    config: { ...outcome, features: ['age', 'dose'], models: ['lda', 'qda'] },
    env: { PYTHONPATH: '.' },
  },
  'classes that a Windows pipe cannot spell': {
    files: table(csv(patients(120, { classes: ['否', 'так'] }))),
    config: { ...outcome, models: ['lda'] },
    env: { PYTHONIOENCODING: 'cp1252' },
  },
  'run from another folder': { files: plain, config: { ...outcome, models: ['lda'] }, afar: true },
  'quoted cells beside inch marks': {
    files: table(
      csv(changed(patients(120), (row, i) => ({ memo: i % 2 ? 'a, b' : `${i}~ x ${i}~` }))).replaceAll('~', '"'),
    ),
    config: { ...outcome, exclude: ['memo'], models: ['lda'] },
  },
  'one category': { files: plain, config: { ...outcome, features: ['ward'] } },
  'levels whose training rows are exactly half positive': byWard(evenWards, { models: ['logistic'] }),
  'levels whose share is the threshold': byWard(quarterWards, {
    positive: 'ill',
    threshold: 0.25,
    models: ['logistic', 'bayes'],
    bayes: { laplace: 0 },
  }),
  'levels whose training rows tie between two of three classes': byWard(tiedWards, { models: ['logistic', 'bayes'] }),
  'one number, one model': { files: plain, config: { ...outcome, features: ['age'], models: ['logistic'] } },
  'a class that is never predicted': {
    files: table(csv(three)),
    config: { ...outcome, models: ['lda'], lda: { priors: { low: 0.4999, mid: 0.0002, top: 0.4999 } } },
  },
  'LDA alone': { files: table(csv(three)), config: { ...outcome, models: ['lda'] } },
  'the tree alone': { files: table(csv(three)), config: { ...outcome, models: ['tree'] } },
  "rpart's own tree, with its limits": {
    files: table(csv(changed(patients(240), (row, i) => (i % 7 ? {} : { ward: '' })))),
    config: { ...outcome, models: ['tree'], tree: { cp: 0.005, minLeaf: 4, maxDepth: 5 } },
  },
  'the forest alone': { files: table(csv(three)), config: { ...outcome, models: ['forest'] } },
  'boosting alone': { files: plain, config: { ...outcome, models: ['boost'] } },
  'naive Bayes alone': { files: table(csv(three)), config: { ...outcome, models: ['bayes'] } },
  'naive Bayes unsmoothed, where a class lacks a level and a spread': {
    files: table(
      csv(
        changed(patients(240), (row, i) =>
          row.outcome === 'no' ? { ward: i % 20 ? row.ward : 'annex', falls: 0 } : { falls: (i % 7) * 0.5 },
        ),
      ),
    ),
    config: { ...outcome, models: ['bayes'], bayes: { laplace: 0 } },
  },
  'multinomial alone': {
    files: table(csv(three)),
    config: { ...outcome, features: ['dose', 'visits'], models: ['logistic'] },
  },
  'a threshold rule': { files: plain, config: { ...outcome, threshold: { minSensitivity: 0.8 } } },

  holdout: {
    files: plain,
    config: { ...outcome, validation: { method: 'holdout', testFraction: 0.3 }, threshold: { maximize: 'mcc' } },
  },
  split: {
    files: table(packaged('smarket')),
    config: {
      response: 'Direction',
      features: ['Lag1', 'Lag2'],
      validation: { method: 'split', column: 'Year', test: [2005] },
    },
  },
  'split by a feature': {
    files: table(csv(three)),
    config: {
      response: 'outcome',
      features: ['age', 'site'],
      validation: { method: 'split', column: 'site', test: [2, 3, 5, 7, 11] },
    },
  },
  'many groups': {
    files: table(csv(changed(three, (_, i) => (i % 50 === 0 ? { site: '' } : {})))),
    config: { response: 'outcome', validation: { method: 'groups', column: 'site', folds: 5 } },
  },
  'few groups': { files: plain, config: { ...outcome, validation: { method: 'groups', column: 'visits' } } },
  'together: subjects': { files: visits, config: outcome },
  'together: subjects in a holdout': { files: visits, config: { ...outcome, validation: { method: 'holdout' } } },
  'together: subjects that are a feature': {
    files: visits,
    config: { ...outcome, features: ['age', 'dose', 'patient_id'], models: ['knn'] },
  },
  'together: copies': { files: table(csv(copied)), config: outcome },
  'together: copies, two kinds of subject and a placeholder': {
    files: table(
      csv(changed(copied, (_, i) => ({ patient_id: 100 + (i >> 1), account_no: i % 5 < 3 ? 0 : 500 + (i >> 3) }))),
    ),
    config: outcome,
  },
  'together: a named column, with no header': {
    files: table(csv(patients(200), { header: false })),
    config: { response: 'V6', validation: { folds: 30, keepTogether: 'V5' }, models: ['lda'] },
  },
  "time: the file's order": {
    files: plain,
    config: { ...outcome, validation: { method: 'time' }, threshold: { maximize: 'j_index' } },
  },
  'time: ISO dates': { files: dated((date) => date.toISOString().slice(0, 10)), config: latest },
  'time: day first': { files: dated((date) => date.toLocaleDateString('en-GB', { timeZone: 'UTC' })), config: latest },
  'time: numbers': { files: dated((date) => (date - Date.UTC(2023, 10, 1)) / 864e5), config: latest },
  'time: a feature': {
    files: plain,
    config: { response: 'outcome', features: ['age', 'dose'], validation: { method: 'time', column: 'age' } },
  },
  'a class in one group': {
    files: table(csv(changed(patients(200), (row, i) => (row.visits === '2' && i % 2 ? { outcome: 'other' } : {})))),
    config: { ...outcome, validation: { method: 'groups', column: 'visits' }, logistic: { penalty: 1 } },
  },
  'a test file in another dialect': {
    files: {
      ...plain,
      'new.csv': csv(
        changed(patients(90, { seed: 5, gaps: true }), (_, i) => (i % 9 ? {} : { ward: 'annex' })),
        {
          delimiter: '\t',
          columns: ['outcome', 'visits', 'ward', 'dose', 'age'],
        },
      ),
    },
    config: { ...outcome, validation: { method: 'file', test: 'new.csv' } },
  },
  'leave one out': {
    files: table(csv(patients(50))),
    config: { ...outcome, features: ['age', 'dose'], validation: { method: 'loo' } },
  },
  training: { files: plain, config: { ...outcome, validation: { method: 'training' } } },

  'awkward names, in the C locale': {
    files: table(csv([[...AWKWARD, 'y"\\'], ...awkward], { header: false })),
    config: { response: 'y"\\', validation: { folds: 3 } },
    env: { LC_ALL: 'C' },
  },
  "names and labels like the scripts' own": {
    files: table(
      csv(
        patients(160, { classes: ['F', 'T'], gaps: true }).map(({ age, dose, ward, site, outcome }) => ({
          '.': age,
          '..2': dose,
          ward: ward.replace('east', '(missing)'),
          'ward=west': site,
          outcome,
        })),
      ),
    ),
    config: { response: 'outcome', validation: { folds: 3 } },
  },
  'a European spreadsheet': {
    files: table(
      Buffer.from(
        `sep=;\r\nÜbersicht;;;;;\r\n\r\n${csv(
          changed(patients(200, { classes: ['gesund', 'übel'] }), (row) => ({
            age: european(row.age),
            dose: `${european(row.dose)} £`,
          })),
          { delimiter: ';', record_delimiter: '\r\n' },
        )}`,
        'latin1',
      ),
    ),
    config: { ...outcome, csv: { encoding: 'windows-1252' } },
  },
  'UTF-16 with tabs': {
    files: table(Buffer.from(`\uFEFF${csv(three, { delimiter: '\t' })}`, 'utf16le')),
    config: outcome,
  },
  'typed by hand': {
    files: table(
      `\uFEFF${csv(
        changed(patients(240), (row, i) => ({
          age: i % 40 === 7 ? ['unknown', 'n/a', 'Inf'][i % 3] : row.age,
          dose: row.dose < 0 ? `($${(-row.dose).toLocaleString('en-US')})` : `$${row.dose.toLocaleString('en-US')}`,
          ward: i % 30 === 0 ? ` ${row.ward.toUpperCase()} ` : i % 11 === 0 ? '?' : row.ward,
          outcome: i % 25 === 0 ? row.outcome.toUpperCase() : row.outcome,
        })),
      )}`,
    ),
    config: outcome,
  },
  'no header, and spaces after the commas': {
    files: table(csv(patients(200, { gaps: true }), { header: false }).replaceAll(',', ', ')),
    config: { response: 'V6', validation: { folds: 3 } },
  },
  "R's row names": {
    files: table(csv(patients(150), { quoted_string: true }).replace(/\n(?=.)/g, (_, at) => `\n"r${at}",`)),
    config: outcome,
  },
  'inch marks': {
    files: table(csv(changed(patients(150), (row) => ({ ward: `${row.ward} 5~` }))).replaceAll('~', '"')),
    config: outcome,
  },
};
