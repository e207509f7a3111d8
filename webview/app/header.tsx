import type { ComponentChildren } from 'preact';
import { titleOf, type ModelId } from '../../src/core/models/identity';
import { MODEL_NAMES } from '../../src/core/models/registry';
import { formulaCounts, formulaLines, formulasOf } from '../../src/core/report/formulas-in-use';
import { classLabel, negativeClass, ruleText, tunedByFold } from '../../src/core/report/glossary';
import type { Report } from '../../src/core/report/report';
import { headlineParts } from '../../src/core/report/verdict';
import type { ExportKind, HistoryView } from '../../src/protocol/panel-messages';
import { useEditor } from '../components/context';
import { Icon } from '../components/icon';
import { Menu } from '../components/menu';
import { Select } from '../components/select';
import { ThresholdControl, type Slider } from '../components/threshold-control';
import { swapEdits } from '../state/threshold-edits';
import { HistoryMenu } from './history-menu';

/** `ofModel` marks what one model makes, as against the whole analysis. */
const EXPORTS: { kind: ExportKind; label: string; apart?: boolean; ofModel?: boolean }[] = [
  { kind: 'html', label: 'HTML report' },
  { kind: 'r', label: 'R script', apart: true },
  { kind: 'python', label: 'Python script' },
  { kind: 'held-out', label: 'Held-out predictions', apart: true, ofModel: true },
  { kind: 'predict', label: 'Predict on another CSV', ofModel: true },
  { kind: 'sql', label: 'SQL query', ofModel: true },
  { kind: 'model', label: 'Save model', ofModel: true },
];

interface Props {
  report: Report;
  configName?: string;
  /** The chosen model, which a comparison has none of. */
  name?: ModelId;
  /** The names of the config's variants. */
  variants: ModelId[];
  /** The model whose predictions are exported. Absent when there is nothing to export. */
  exported?: ModelId;
  history?: HistoryView;
  slider?: Slider;
  choose(model: ModelId): void;
  /** The tabs. */
  children: ComponentChildren;
}

function Headline({ report, configName, slider }: Pick<Props, 'report' | 'configName' | 'slider'>) {
  const { edit } = useEditor();
  const { data } = report;
  const [file, target, rows, ...rest] = headlineParts(report);
  const formulas = formulasOf(data);
  const counts = formulaCounts(formulas);
  const written = formulaLines(formulas)
    .map((line) => line.join(': '))
    .join('\n');
  const swap = `Make ${classLabel(data, negativeClass(data))} the positive class`;
  return (
    <div class="headline">
      <h1>{file}</h1>
      {configName && <span>{configName}</span>}
      <span>
        {target}
        {data.positive !== null && (
          <button
            class="icon-button"
            aria-label={swap}
            title={swap}
            onClick={() => edit(swapEdits(report, slider?.value))}
          >
            <Icon name="swap" />
          </button>
        )}
      </span>
      <span title={data.filter && `Filter: ${data.filter.formula}`}>{rows}</span>
      {counts && <span title={written}>{counts}</span>}
      {rest.map((part) => (
        <span>{part}</span>
      ))}
    </div>
  );
}

export function Header({ report, configName, name, variants, exported, history, slider, choose, children }: Props) {
  const { post } = useEditor();
  const { thresholdRule } = report;
  // A variant that is being fitted for the first time is not yet among those of the report's config.
  const models = [...new Set([...MODEL_NAMES, ...variants, ...(name ? [name] : [])])].map(
    (one) => [one, titleOf(one)] as const,
  );
  const eachFold = tunedByFold(report);
  return (
    <header>
      <Headline report={report} configName={configName} slider={slider} />
      <div class="controls">
        {name && <Select label="Model" value={name} options={models} onChange={choose} />}
        {slider && (name || !thresholdRule) && <ThresholdControl {...slider} />}
        {thresholdRule && (
          <span class="tuned" title={`Tuned for ${ruleText(thresholdRule)}`}>
            {name
              ? eachFold
                ? 'for new rows; each fold tunes its own'
                : 'tuned on the training rows'
              : `Each model${eachFold ? ' and fold' : ''} tunes its own threshold`}
          </span>
        )}
        {history && <HistoryMenu history={history} />}
        {exported && (
          <Menu
            label="Export"
            items={EXPORTS.map(({ kind, label, apart, ofModel }) => ({
              label: `${label}${ofModel && !name ? ` (${titleOf(exported)})` : ''}…`,
              apart,
              run: () => post({ type: 'export', kind, model: exported }),
            }))}
          />
        )}
      </div>
      {children}
    </header>
  );
}
