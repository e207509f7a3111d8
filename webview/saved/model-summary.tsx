import { MODEL_TITLES } from '../../src/core/models/registry';
import { className } from '../../src/core/report/glossary';
import { disclosureText, type SavedModelSummary } from '../../src/core/report/saved-summary';
import { thresholdText } from '../../src/core/text/format';
import { counted } from '../../src/core/text/wording';
import { matrixChart } from '../charts/confusion';
import { Figure } from '../components/figure';
import { Folded } from '../components/folded';
import { Notice } from '../components/notice';
import { TableCard } from '../components/table';
import { formulasTable, inputsTable, KEY_METRICS, measuredRows, savedMetricsTable } from './tables';

/** What a saved model is, and how it did. */
export function ModelSummary({ summary }: { summary: SavedModelSummary }) {
  const { model, variantName, variant, response, features, table, positive, threshold, validation } = summary;
  const rule =
    positive === null || threshold === null
      ? 'It gives each row its likeliest class.'
      : `It says ${className(summary, positive)} above a probability of ${thresholdText(threshold)}.`;
  const privacy = disclosureText(summary);
  return (
    <>
      <section class="lead">
        <p class="verdict">
          <strong>{variantName ?? MODEL_TITLES[model]}</strong>
          {variantName && ` (${MODEL_TITLES[model]})`} predicts {response} from {counted(features.length, 'column')},
          and was fitted on {counted(table.rows, 'row')} of {table.file}. {rule}{' '}
          {variant && <span class="variant">{variant}</span>}
        </p>
        {!validation.heldOut && (
          <Notice
            kind="warning"
            problem={{ message: 'These figures are of the rows it was fitted on, so they flatter it.' }}
          />
        )}
        {privacy && <Notice kind="info" problem={{ message: privacy }} />}
      </section>
      <div class="pair">
        <Figure chart={matrixChart(summary, summary.confusion, `${measuredRows(summary)} (${validation.label}).`)} />
        <TableCard table={savedMetricsTable(summary, KEY_METRICS)} />
      </div>
      <Folded title="All metrics">
        {() => (
          <div class="flow">
            <TableCard table={savedMetricsTable(summary)} />
          </div>
        )}
      </Folded>
      <TableCard table={inputsTable(summary)} />
      {summary.formulas && <TableCard table={formulasTable(summary.formulas)} />}
      <p class="note">
        SHA-256 of {table.file}: <code>{table.hash}</code>
      </p>
    </>
  );
}
