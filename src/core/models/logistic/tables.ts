import { brief, fixed, NO_VALUE, oddsRatioText, pValue, significant } from '../../text/format';
import { figureCell, figureColumns, interval, text, type Cell, type PlainTable } from '../../text/plain-table';
import { countText, listed, shortened } from '../../text/wording';
import type { ClassWording } from '../definition';
import type { Coefficient } from '../diagnostics';
import type { LogisticSummary } from './definition';

export function logisticTables(fit: LogisticSummary, wording: ClassWording): PlainTable[] {
  return [coefficientTable(fit, wording), devianceTable(fit), ...residualTables(fit)];
}

const MOST_REFERENCES = 40;

/** "Reference levels: sex = female, island = Biscoe." */
function referenceLevels({ references }: LogisticSummary): string {
  const levels = references.map(({ feature, level }) => `${feature} = ${shortened(level)}`);
  return levels.length
    ? `Reference level${levels.length > 1 ? 's' : ''}: ${levels.length > MOST_REFERENCES ? listed(levels, MOST_REFERENCES) : levels.join(', ')}.`
    : '';
}

const estimate = (value: number | null) => figureCell(value, significant);

function coefficientTable(fit: LogisticSummary, { positive, className }: ClassWording): PlainTable {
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
  const multinomial = positive === null;
  const columns = figureColumns('Term', labels);
  const notes = [
    positive === null
      ? `Log odds of each class against ${className(fit.against)}.`
      : `Log odds of ${className(positive)}.`,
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
    degrees === null ? text('') : figureCell(degrees, countText),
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
    note: `Iterations: ${fit.iterations}.${capped}`,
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
