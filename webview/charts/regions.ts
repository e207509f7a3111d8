import { className, tunedByFold } from '../../src/core/report/glossary';
import type { Regions } from '../../src/core/report/regions';
import type { FittedReport, Report } from '../../src/core/report/report';
import { rowKind } from '../../src/core/report/verdict';
import { brief } from '../../src/core/text/format';
import { countText, listed, shortened } from '../../src/core/text/wording';
import { margins, type Cut } from './boundary';
import type { Chart } from './chart';
import { pointsNote } from './points';
import { curveSpec } from './regions-curve';
import { marksErrors, planeSpec } from './regions-plane';
import { hasRows } from './shading';

const MOST_DENSITIES = 6;
export const MOST_HELD = 4;

/** "age = 38" */
export const heldText = ({ feature, value }: Regions['held'][number]) =>
  `${feature} = ${typeof value === 'number' ? brief(value) : shortened(value)}`;

function heldNote({ held }: Regions): string {
  if (held.length === 0) return '';
  const rest = held.length - MOST_HELD;
  const values = held.slice(0, rest > 0 ? MOST_HELD - 1 : undefined).map(heldText);
  return ` for a row with ${listed(rest > 0 ? [...values, `${countText(rest + 1)} other features at typical values`] : values)}`;
}

function planeCaption(report: Report, regions: Regions, cut: Cut): string[] {
  const { data } = report;
  const { method, x, y, points, densities } = regions;
  const isGrid = x.type === 'categorical' && y?.type === 'categorical';
  const subject = data.positive === null ? 'the likeliest class' : className(data, data.positive);
  const threshold = tunedByFold(report) ? 'the final model’s threshold' : 'the threshold';
  const reached =
    cut && margins(regions, cut)[cut.positive].some((margin, node) => margin > 0 && hasRows(regions, node));
  const boundary = !cut ? '' : reached ? `; a line marks ${threshold}` : `, which nowhere reaches ${threshold}`;
  const shading = {
    nearby: isGrid
      ? `Shading: the model’s mean probability of ${subject} for the rows in each cell.`
      : `Shading: the model’s mean probability of ${subject} for the rows nearby${boundary}.`,
    model: `Shading: the predicted class${heldNote(regions)}.${isGrid ? ` Figures: the probability of ${subject}.` : ''}`,
  };
  return [
    method === 'nearby' ? shading.nearby : shading.model,
    pointsNote(report, points, marksErrors(regions)),
    method === 'slice' && points.rows.length ? 'They keep their own values, so the shading may not suit them.' : '',
    densities ? 'Ellipses hold 50% and 95% of each class.' : '',
  ];
}

function curveCaption(report: Report, regions: Regions): string[] {
  const { data } = report;
  const subject = data.positive === null ? 'each class' : className(data, data.positive);
  const near = regions.x.type === 'numeric' ? 'nearby' : 'of each level';
  const curve =
    regions.method === 'nearby'
      ? `The model’s mean probability of ${subject} for the rows ${near}`
      : `The model’s probability of ${subject}${heldNote(regions)}`;
  return [
    `${curve}${data.positive === null ? '' : ', with the threshold dashed'}. Shading: the predicted class.`,
    regions.histogram ? `Bars: each class’s ${rowKind(report)} rows, scaled to the same area.` : '',
  ];
}

/** `densities` draws each class's normal distribution, where the model has one. */
export function regionsChart(report: Report, { threshold }: FittedReport, regions: Regions, densities = true): Chart {
  const { classes, positive } = report.data;
  const cut = positive === null || threshold === null ? null : { positive: classes.indexOf(positive), threshold };
  const shown = densities && classes.length <= MOST_DENSITIES ? regions : { ...regions, densities: undefined };
  const { y } = shown;
  return {
    name: 'regions',
    title: 'Decision regions',
    caption: (y ? planeCaption : curveCaption)(report, shown, cut).filter(Boolean).join(' '),
    spec: (look) => (y ? planeSpec(look, report, { ...shown, y }, cut) : curveSpec(look, report, shown, cut)),
  };
}
