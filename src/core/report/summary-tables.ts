import { brief, count, fixed, NO_VALUE, oddsRatioText, pValue, significant } from '../text/format';
import { figureCell, figureColumns, interval, text, type Cell, type PlainTable } from '../text/plain-table';
import { shortened } from '../text/wording';
import type { Coefficient, KnnSummary, LdaSummary, LogisticSummary, QdaSummary } from './fit-summary';
import { className } from './glossary';
import type { FittedReport, Report } from './report';

type Data = Report['data'];

/** The shown model's summary, in the order that R prints it. */
export function summaryTables({ data }: Report, { fit }: FittedReport): PlainTable[] {
  switch (fit.kind) {
    case 'logistic':
      return [coefficientTable(data, fit), devianceTable(fit), ...residualTables(fit)];
    case 'lda':
      return ldaTables(fit);
    case 'qda':
      return qdaTables(data, fit);
    case 'knn':
      return [knnTable(fit)];
  }
}

/** "Reference levels: sex = female, island = Biscoe." */
function referenceLevels({ references }: LogisticSummary): string {
  const levels = references.map(({ feature, level }) => `${feature} = ${shortened(level)}`);
  return levels.length ? `Reference level${levels.length > 1 ? 's' : ''}: ${levels.join(', ')}.` : '';
}

const estimate = (value: number | null) => figureCell(value, significant);

function coefficientTable(data: Data, fit: LogisticSummary): PlainTable {
  const tested = fit.penalty === 0;
  const cells = (term: Coefficient): Cell[] => {
    const odds = term.unbounded ? text(NO_VALUE) : figureCell(term.oddsRatio, oddsRatioText);
    if (!tested) return [estimate(term.estimate), odds];
    const { stdError, z, p } = term.asGlm ?? term;
    const limit = term.asGlm ? significant(term.estimate) : `${term.estimate < 0 ? '-' : '+'}∞`;
    return [
      term.unbounded ? text(`${limit} (unbounded)`) : estimate(term.estimate),
      estimate(stdError),
      figureCell(z, fixed),
      figureCell(p, pValue),
      odds,
      interval(term.oddsInterval, oddsRatioText, ' – '),
    ];
  };
  const labels = tested
    ? ['Estimate', 'Std. error', 'z', 'Pr(>|z|)', 'Odds ratio', '95% interval']
    : ['Estimate', 'Odds ratio'];
  const multinomial = data.positive === null;
  const columns = figureColumns('Term', labels);
  const notes = [
    data.positive === null
      ? `Log odds of each class against ${className(data, fit.against)}.`
      : `Log odds of ${className(data, data.positive)}.`,
    tested ? '' : `A ridge fit (λ = ${brief(fit.penalty)}) has no standard errors or p-values.`,
    referenceLevels(fit),
  ];
  return {
    title: 'Coefficients',
    columns: multinomial ? [{ label: 'Class', align: 'left' }, ...columns] : columns,
    rows: fit.coefficients.map((term) => [
      ...(term.class === undefined ? [] : [text(term.class)]),
      text(term.term),
      ...cells(term),
    ]),
    note: notes.filter(Boolean).join(' '),
  };
}

function devianceTable(fit: LogisticSummary): PlainTable {
  const format = (deviance: number) => fixed(deviance, fit.nullDeviance < 1000 ? 2 : 1);
  const row = (label: string, value: number | null, degrees: number | null, asGlm?: number) => [
    text(label),
    figureCell(value, format),
    degrees === null ? text('') : figureCell(degrees, count),
    ...(fit.asGlm ? [figureCell(asGlm ?? value, format)] : []),
  ];
  const capped = fit.asGlm ? ' R’s glm caps log odds beyond ±30, so its figures differ from the exact ones.' : '';
  return {
    title: 'Goodness of fit',
    columns: figureColumns('Measure', ['Value', 'Degrees of freedom', ...(fit.asGlm ? ['In R'] : [])]),
    rows: [
      row('Null deviance', fit.nullDeviance, fit.nullDegrees),
      row('Residual deviance', fit.deviance, fit.residualDegrees, fit.asGlm?.deviance),
      ...(fit.aic === null ? [] : [row('AIC', fit.aic, null, fit.asGlm?.aic)]),
    ],
    note: `Newton iterations: ${fit.iterations}.${capped}`,
  };
}

function residualTables({ residuals, asGlm }: LogisticSummary): PlainTable[] {
  if (!residuals) return [];
  const row = (label: string, values: number[]) => [
    text(label),
    ...values.map((v) => figureCell(v, (x) => fixed(x, 4))),
  ];
  return [
    {
      title: 'Deviance residuals',
      columns: figureColumns('Figures', ['Min', '1Q', 'Median', '3Q', 'Max']),
      rows: [row('Exact', residuals), ...(asGlm ? [row('In R', asGlm.residuals)] : [])],
    },
  ];
}

function matrixTable(title: string, corner: string, rows: string[], columns: string[], values: number[][]): PlainTable {
  return {
    title,
    columns: figureColumns(corner, columns),
    rows: values.map((row, i) => [text(rows[i]), ...row.map(estimate)]),
  };
}

function priorsAndMeans(fit: LdaSummary | QdaSummary): PlainTable[] {
  const { classes } = fit;
  const quadratic = fit.kind === 'qda';
  const priors = fit.priors.map((prior, k) => (quadratic ? [prior, fit.logDeterminants[k]] : [prior]));
  const means = fit.terms.map((_, j) => fit.means.map((mean) => mean[j]));
  const regularized = fit.regularization ? `, regularized by ${brief(fit.regularization)}` : '';
  return [
    {
      ...matrixTable('Prior probabilities', 'Class', classes, quadratic ? ['Prior', 'log det Σ'] : ['Prior'], priors),
      note: `Covariances by the ${fit.method} method${regularized}.`,
    },
    matrixTable('Group means', 'Term', fit.terms, classes, means),
  ];
}

function ldaTables(fit: LdaSummary): PlainTable[] {
  const names = fit.trace.map((_, d) => `LD${d + 1}`);
  const trace = fit.trace.map((share, d) => `${names[d]} ${fixed(share, 4)}`).join(', ');
  return [
    ...priorsAndMeans(fit),
    {
      ...matrixTable('Coefficients of linear discriminants', 'Term', fit.terms, names, fit.scaling),
      note: names.length > 1 ? `Proportion of trace: ${trace}.` : undefined,
    },
    ...(fit.covariance ? [covarianceTable('Pooled covariance', fit.terms, fit.covariance)] : []),
  ];
}

function qdaTables(data: Data, fit: QdaSummary): PlainTable[] {
  const covariances = (fit.covariances ?? []).map((matrix, k) =>
    covarianceTable(`Covariance of ${className(data, fit.classes[k])}`, fit.terms, matrix),
  );
  return [...priorsAndMeans(fit), ...covariances];
}

/** A larger matrix is folded away in the panel, and left out of the terminal. */
const OPEN_TERMS = 8;

function covarianceTable(title: string, terms: string[], matrix: number[][]): PlainTable {
  return { ...matrixTable(title, 'Term', terms, terms, matrix), detail: terms.length > OPEN_TERMS };
}

function knnTable({ k, tuned, scale }: KnnSummary): PlainTable {
  return {
    title: 'Nearest neighbours',
    columns: figureColumns('Setting', ['Value']),
    rows: [
      [text('k'), figureCell(k, count)],
      [text('Chosen by'), text(tuned ? 'held-out Brier score' : 'the config')],
      [text('Distance'), text(scale ? 'Euclidean, numbers standardised' : 'Euclidean, numbers as they are')],
    ],
  };
}
