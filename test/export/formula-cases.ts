import { changed, csv, packaged, patients } from './tables';

const table = (content) => ({ 'table.csv': content });
const cv = { response: 'outcome', validation: { method: 'cv', folds: 3 } };
const gapped = patients(300, { gaps: true });
const smarket = { files: table(packaged('smarket')) };
const lags = { response: 'Direction', models: 'logistic' };

const two = (number) => String(number).padStart(2, '0');
const dayOf = (i) => new Date(Date.UTC(2023, 10, (i * 37) % 200));
const dated = changed(patients(300), (_, i) => ({
  seen: i % 50 ? `${dayOf(i).getUTCDate()}/${dayOf(i).getUTCMonth() + 1}/${dayOf(i).getUTCFullYear()}` : '',
  left:
    i === 7
      ? '3 Mar 2025'
      : `${dayOf(i + (i % 7))
          .toISOString()
          .slice(0, 10)} ${two(i % 24)}:30`,
  clock: `${1 + (i % 12)}:${two(i % 60)} ${i % 5 < 2 ? 'AM' : 'PM'}`,
}));

const NAME = 'a`b"\\ # );';
const LABEL = `it's "x"); stop("ran") #\\`;

export const FORMULA_CASES = {
  'formulas: a number crossed with a category': {
    files: table(packaged('default')),
    config: {
      response: 'default',
      features: 'balance*student',
      models: 'logistic',
      validation: { method: 'training' },
    },
  },
  'formulas: a derived ratio on filtered rows': {
    files: table(packaged('default')),
    config: {
      ...{ derive: { burden: 'log(balance / income)' }, filter: "student == 'Yes' & balance > 0" },
      ...{ response: 'default', features: 'burden', models: 'logistic', validation: { method: 'training' } },
    },
  },
  'formulas: a response cut at the median': {
    files: table(csv(gapped)),
    config: { ...cv, derive: { old: 'age > median(age)' }, response: 'old', exclude: 'site' },
  },
  'formulas: test rows by position, past an empty row': {
    files: table(String(packaged('smarket')).replace(/\n(?=2002)/, '\n,,,,,,,,\n')),
    config: { ...lags, features: ['Lag1', 'Lag2'], validation: { method: 'split', where: 'row() > 1000' } },
  },
  'formulas: a logarithm, a square, a product and a spline': {
    ...smarket,
    config: {
      ...lags,
      features: ['Lag1', 'log(Volume)', 'Lag2^2', 'Lag1:Lag2', 'ns(Lag3, 4)'],
      validation: { method: 'split', where: 'Year > 2004' },
    },
  },
  'formulas: bases and crossings with gaps, in every model': {
    files: table(csv(gapped)),
    config: {
      ...cv,
      features: ['poly(age, 3)', 'ward*ns(site, 2)', 'visits:sqrt(dose)', 'cut(dose, c(-Inf, 0, 1000, Inf))'],
    },
  },
  'formulas: every operation, with incomplete rows dropped': {
    files: table(csv(gapped, { delimiter: ';' }).replaceAll('.', ',')),
    config: {
      ...cv,
      missing: 'drop',
      models: ['logistic', 'knn'],
      derive: {
        band: "cut(age, c(20, 40, 60, 80), c('young', 'mid', 'old'), right = FALSE, include.lowest = TRUE)",
        mix: "ifelse(!is.na(dose) & ward %in% c('east', 'north') | site %% 4 == 1, -2^2 + abs(dose) / 1000, pmin(age, 50) / 10)",
        zone: 'floor(site / 8) - 1',
        odd: "ifelse(band == 'mid', NA, ifelse(zone != 0, 'far', 'near'))",
        sick: "ifelse(outcome == 'yes', 100000, 0.5)",
      },
      categorical: 'zone',
      filter: '!(age > quantile(age, 0.95)) | is.na(age)',
      response: 'sick',
      features: [
        'band',
        'mix',
        'zone',
        'is.na(odd)',
        'I((site > 5) * log1p(age))',
        'poly(site, 2, raw = TRUE)',
        'ns(age, knots = 45)',
      ],
    },
  },
  'formulas: dates and times of day': {
    files: table(csv(dated)),
    config: {
      response: 'outcome',
      models: ['lda', 'knn'],
      derive: { stay: 'days(seen, left)', when: 'year(left) + hour(left) / 24' },
      filter: "is.na(seen) | seen >= '2023-11-10'",
      features: ['age', 'stay', 'when', 'month(seen)', 'weekday(left)', 'poly(hour(clock), 2)'],
      validation: { method: 'time', column: 'seen' },
    },
  },
  'formulas: derived groups, and a column that the filter makes a number': {
    files: table(csv(gapped)),
    config: {
      ...{ response: 'outcome', models: 'lda', derive: { region: 'site %% 5' }, filter: "visits != '3+'" },
      ...{ features: ['. - site', 'age:visits'], validation: { method: 'groups', column: 'region' } },
    },
  },
  'formulas: a test file': {
    files: {
      ...table(csv(gapped)),
      'test.csv': csv(changed(patients(150, { seed: 5, gaps: true }), ({ ward }) => ({ ward: ward.toUpperCase() }))),
    },
    config: {
      derive: { high: 'dose > mean(dose)', east: "ward == 'east'" },
      filter: 'site != 3',
      response: 'high',
      features: ['east*age', 'outcome'],
      models: ['logistic', 'bayes'],
      validation: { method: 'file', test: 'test.csv' },
    },
  },
  "formulas: users' text stays text": {
    files: table(
      csv(
        patients(200).map(({ age, ward, outcome }) => ({ [NAME]: age, ward: ward === 'east' ? LABEL : ward, outcome })),
      ),
    ),
    config: {
      ...cv,
      models: ['logistic', 'bayes'],
      derive: { [`${LABEL}\nquit()`]: `ifelse(ward == ${JSON.stringify(LABEL)},\n ${JSON.stringify(LABEL)}, '{x}')` },
      features: ['.', `ward:log(\`${NAME.replace(/[`\\]/g, '\\$&')}\`)`],
    },
  },
};
