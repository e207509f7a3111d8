import { useContext, useState } from 'preact/hooks';
import type { Interval } from '../../src/core/metrics/metrics';
import { MODEL_TITLES, type ModelName } from '../../src/core/models/registry';
import { METRIC_TITLES } from '../../src/core/report/glossary';
import type { Report } from '../../src/core/report/report';
import { padded } from '../charts/axes';
import { modelColor } from '../charts/theme';
import { Select } from '../components/select';
import { TableCard } from '../components/table';
import { ThemeContext } from '../components/use-theme';
import { ranked, rankingMetrics, rankingTable, type RankingMetric } from './ranking-table';

interface WhiskerProps {
  value: number;
  ends: Interval;
  domain: Interval;
  /** What guessing gives. It is marked where an interval reaches it. */
  chance: number;
  color: string;
}

/** An estimate and its interval, on a scale that the whole list shares. */
function Whisker({ value, ends, domain, chance, color }: WhiskerProps) {
  const at = (figure: number) => `${(100 * (figure - domain[0])) / (domain[1] - domain[0])}%`;
  return (
    <svg aria-hidden="true">
      <line class="track" x1={0} x2="100%" y1="50%" y2="50%" />
      {chance > domain[0] && chance < domain[1] && (
        <line class="chance" x1={at(chance)} x2={at(chance)} y1={-9} y2={23}>
          <title>Baseline</title>
        </line>
      )}
      <line x1={at(ends[0])} x2={at(ends[1])} y1="50%" y2="50%" stroke={color} stroke-width={2.5} opacity={0.65} />
      <circle cx={at(value)} cy="50%" r={4.5} fill={color} />
    </svg>
  );
}

interface Props {
  report: Report;
  /** The models that are compared but not in the report yet, each with why. */
  waiting?: [ModelName, string][];
  /** Absent in an HTML report. */
  choose?(model: ModelName): void;
}

export function Ranking({ report, waiting = [], choose }: Props) {
  const theme = useContext(ThemeContext)!;
  const metrics = rankingMetrics(report);
  const [chosen, setChosen] = useState<RankingMetric>('roc_auc');
  const metric = metrics.includes(chosen) || metrics.length === 0 ? chosen : metrics[0];
  const models = ranked(report, metric);
  const failed = report.models.flatMap(({ name, status }): [ModelName, string][] =>
    status === 'failed' ? [[name, 'Could not be fitted']] : [],
  );
  const table = rankingTable(report, metric, [...waiting, ...failed]);
  const domain = padded(models.flatMap(({ intervals }) => intervals[metric] ?? []));

  const cell = (row: number, column: number) => {
    const model = models[row];
    const ends = model?.intervals[metric];
    if (column === 2 && ends) {
      return (
        <span class="whisker">
          <Whisker
            value={model.metrics[metric]!}
            ends={ends}
            domain={domain}
            chance={report.baseline.metrics[metric] ?? NaN}
            color={modelColor(model.name, theme)}
          />
          {table.rows[row][column].text}
        </span>
      );
    }
    if (column > 0 || !model) return undefined;
    const title = MODEL_TITLES[model.name];
    return (
      <>
        {choose ? (
          <button class="link" title={`Open ${title}`}>
            {title}
          </button>
        ) : (
          <strong>{title}</strong>
        )}{' '}
        <small>{model.variant}</small>{' '}
        {report.choice?.model === model.name && waiting.length === 0 && <span class="badge">Suggested</span>}
      </>
    );
  };
  const options = metrics.map((name) => [name, `By ${METRIC_TITLES[name]}`] as const);
  return (
    <div class="ranking">
      <TableCard
        table={table}
        cell={cell}
        onRow={choose && ((row) => models[row] && choose(models[row].name))}
        controls={
          choose &&
          metrics.length > 1 && <Select label="Rank by" value={metric} options={options} onChange={setChosen} />
        }
      />
    </div>
  );
}
