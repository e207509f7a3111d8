import { useContext, useState } from 'preact/hooks';
import type { Interval } from '../../src/core/metrics/metrics';
import { titleOf, type ModelId } from '../../src/core/models/identity';
import { className, METRIC_TITLES } from '../../src/core/report/glossary';
import { ranked, rankingMetrics, rankingTable, type RankingMetric } from '../../src/core/report/ranking';
import type { Report } from '../../src/core/report/report';
import { modelDetail, notRunModels } from '../../src/core/report/verdict';
import { durationText, fixed } from '../../src/core/text/format';
import { padded } from '../charts/axes';
import { modelColor } from '../charts/theme';
import { EditorContext } from '../components/context';
import { Select } from '../components/select';
import { TableCard } from '../components/table';
import { ThemeContext } from '../components/use-theme';

interface WhiskerProps {
  value: number;
  ends: Interval;
  domain: Interval;
  /** What guessing gives, where that is on the scale. */
  chance?: number;
  color: string;
}

/** An estimate and its interval, on a scale that the whole list shares. */
function Whisker({ value, ends, domain, chance, color }: WhiskerProps) {
  const at = (figure: number) => `${(100 * (figure - domain[0])) / (domain[1] - domain[0])}%`;
  return (
    <svg aria-hidden="true">
      <line class="track" x1={0} x2="100%" y1="50%" y2="50%" />
      {chance !== undefined && (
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
  /** Whether the report's pending models are on their way. */
  working?: boolean;
  /** Absent in an HTML report. */
  choose?(model: ModelId): void;
}

/** The models that have no figures, each with why. */
function unranked({ models, pending = [] }: Report, working: boolean): [ModelId, string][] {
  return [
    ...pending.map((name, i): [ModelId, string] => [name, working ? (i ? 'Waiting' : 'Fitting…') : 'Not fitted']),
    ...models.flatMap((model): [ModelId, string][] => {
      if (model.status === 'ok') return [];
      if (model.status === 'failed') return [[model.name, 'Could not be fitted']];
      return [[model.name, `Not run: about ${durationText(model.estimatedSeconds)}`]];
    }),
  ];
}

export function Ranking({ report, working = false, choose }: Props) {
  const editor = useContext(EditorContext);
  const theme = useContext(ThemeContext)!;
  const metrics = rankingMetrics(report);
  const [chosen, setChosen] = useState<RankingMetric>('roc_auc');
  const metric = metrics.includes(chosen) || metrics.length === 0 ? chosen : metrics[0];
  const models = ranked(report, metric);
  const others = unranked(report, working);
  const table = rankingTable(report, metric, others);
  const domain = padded(models.flatMap(({ intervals }) => intervals[metric] ?? []));
  const guess = report.baseline.metrics[metric] ?? NaN;
  const chance = models.length > 0 && guess > domain[0] && guess < domain[1] ? guess : undefined;

  const whyUnranked = (name: ModelId, why: string) => {
    const fix = notRunModels(report).find((model) => model.name === name)?.fixes[0];
    return (
      <span class="unranked">
        {why}
        {editor && fix && (
          <button
            class="button secondary"
            aria-label={fix.title}
            onClick={() => editor.post({ type: 'run', model: name })}
          >
            Run
          </button>
        )}
      </span>
    );
  };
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
            chance={chance}
            color={modelColor(model, theme)}
          />
          {table.rows[row][column].text}
        </span>
      );
    }
    if (!model) return column === 2 && row >= 0 ? whyUnranked(...others[row - models.length]) : undefined;
    if (column > 0) return undefined;
    const title = titleOf(model.name);
    return (
      <>
        {choose ? (
          <button class="link" title={`Open ${title}`}>
            {title}
          </button>
        ) : (
          <strong>{title}</strong>
        )}{' '}
        <small>{modelDetail(model)}</small>{' '}
        {report.choice?.model === model.name && <span class="badge">Suggested</span>}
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
      >
        {chance !== undefined &&
          `The dotted line, at ${fixed(chance)}, marks always saying ${className(report.data, report.baseline.class)}.`}
      </TableCard>
    </div>
  );
}
