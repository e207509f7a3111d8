import type { ColumnPair, Exploration } from '../../src/core/explore/exploration';
import { shownRowsText } from '../../src/core/explore/exploration-tables';
import { argMax, sum } from '../../src/core/math/vector';
import { nodeCount, type Axis } from '../../src/core/report/regions';
import { lineName } from '../../src/core/table/file-kind';
import { percent } from '../../src/core/text/format';
import { capitalised, counted, countText } from '../../src/core/text/wording';
import { featureAxis } from './axes';
import { cellBox, cellLabels, tintedCells } from './cells';
import { draw, symbolOf, TIP, type Chart, type Look } from './chart';
import { countsTip, groupSeries, positiveText } from './explored-classes';

type Cells = Extract<ColumnPair, { cells: unknown }>;
type Points = Extract<ColumnPair, { points: unknown }>;

const HEIGHT = 380;
const levelAt = (axis: Axis, i: number) => (axis.type === 'categorical' ? `${axis.feature} ${axis.levels[i]}` : '');

function cellsSpec(exploration: Exploration, pair: Cells, look: Look) {
  const { classes, positive } = exploration;
  const series = groupSeries(exploration, look.theme);
  const room = look.width - 100;
  const height = Math.min(HEIGHT + 60, 100 * nodeCount(pair.y));
  const size = [room / nodeCount(pair.x), height / nodeCount(pair.y)];
  const largest = Math.max(...pair.cells.map(({ counts }) => sum(counts)));
  const cells = pair.cells.map(({ x, y, counts }) => {
    const rows = sum(counts);
    const k = positive === null ? argMax(counts) : classes.indexOf(positive);
    const share = classes.length ? counts[k] / rows : rows / largest;
    const of = size[0] > 80 ? `${countText(counts[k])} of ${countText(rows)}` : `of ${countText(rows)}`;
    return {
      ...cellBox(x, y, size),
      color: series.colors[k],
      tint: 0.05 + (look.theme.dark ? 0.4 : 0.55) * share,
      figure: classes.length ? percent(share) : countText(rows),
      detail: classes.length ? of : percent(rows / exploration.rowsShown),
      tip: countsTip(`${levelAt(pair.x, x)}, ${levelAt(pair.y, y)}`, counts, series),
    };
  });
  const fontSize = Math.floor(Math.min(20, size[0] / 4, size[1] / 2.8));
  const detailed = size[0] > 42 && size[1] > 30;
  return draw(look, {
    x: featureAxis('x', pair.x, room),
    y: featureAxis('y', pair.y, height),
    height,
    key: classes.length > 2 ? { ...series, shapes: classes.map(() => 'square') } : undefined,
    datasets: { cells },
    layers: [
      tintedCells(),
      ...(fontSize >= 8
        ? [cellLabels('figure', { fontSize, fontWeight: 600, dy: detailed ? -0.4 * fontSize - 1 : 0 })]
        : []),
      ...(detailed ? [cellLabels('detail', { dy: 0.4 * fontSize + 4 })] : []),
    ],
  });
}

function pointsSpec(exploration: Exploration, { x, y, points }: Points, look: Look) {
  const series = groupSeries(exploration, look.theme);
  const isSplit = exploration.classes.length > 0;
  const size = Math.round(Math.max(12, Math.min(40, (look.width * HEIGHT) / 6 / (points.length + 1))));
  const tip = (line: number, k: number) =>
    `${capitalised(lineName(exploration.file, line))}${isSplit ? `: ${series.names[k]}` : ''}`;
  return draw(look, {
    x: featureAxis('x', x, look.width - 70),
    y: featureAxis('y', y, HEIGHT),
    height: HEIGHT,
    key: isSplit ? series : undefined,
    datasets: { points: points.map((point) => ({ ...point, tip: tip(point.line, point.k) })) },
    layers: [
      {
        data: { name: 'points' },
        mark: { type: 'point', filled: true, opacity: 1, fillOpacity: 0.65, size, clip: true },
        encoding: { ...symbolOf(series), ...TIP },
      },
    ],
  });
}

function captionOf(exploration: Exploration, pair: ColumnPair): string {
  const rows = shownRowsText(exploration);
  if ('cells' in pair) {
    if (!exploration.classes.length) return `The count in each cell, and its share of the ${rows}.`;
    const whose = exploration.positive === null ? 'its commonest class' : positiveText(exploration);
    return `${rows}. Each cell gives the share of ${whose}, and the rows behind it.`;
  }
  const { points, sampled, favoursRare } = pair;
  const some =
    sampled < exploration.rowsShown
      ? `${countText(sampled)} of ${rows}${favoursRare ? ', with more of the rare classes' : ''}`
      : rows;
  const unplaced = sampled - points.length;
  const lost = unplaced ? `; ${counted(unplaced, 'is', 'are')} missing a cell or too far out to draw` : '';
  return `${some}${lost}. Points that share a level or a whole number are spread a little. Click one to see its line.`;
}

export function pairChart(exploration: Exploration, pair: ColumnPair): Chart {
  const by = exploration.response === null ? '' : ` by ${exploration.response}`;
  return {
    name: 'two-columns',
    title: `${pair.x.feature} and ${pair.y.feature}${by}`,
    caption: captionOf(exploration, pair),
    spec: (look) => ('cells' in pair ? cellsSpec(exploration, pair, look) : pointsSpec(exploration, pair, look)),
  };
}
