// The regions of two features: shading, the boundary, and the held-out rows as points.
import { scattered } from '../../src/core/math/random';
import { range } from '../../src/core/math/vector';
import { className } from '../../src/core/report/glossary';
import type { Points } from '../../src/core/report/held-out';
import { nodeCount, probabilityOf, type Axis, type Regions } from '../../src/core/report/regions';
import type { Report } from '../../src/core/report/report';
import { percent } from '../../src/core/text/format';
import { counted } from '../../src/core/text/wording';
import { shortNames } from '../../src/core/text/short-names';
import { featureAxis } from './axes';
import { densityPaths, fillPath, margins, polygonsOf, stretchesOf, verticesOf, type Cut } from './boundary';
import { colorOf, draw, IN_ORDER, plotHeight, SPAN, TIP, type Layer, type Look, type Spec } from './chart';
import { pointData, pointLayers } from './points';
import { CELL_ROWS, tintsOf, fadesOf, hasRows, shadeKey, type Tint } from './shading';
import { classSeries, lettersIn, type Series, type Theme } from './theme';

type Plane = Regions & { y: Axis };

/** The plotting area's size in pixels, as far as it can be told before the axes are laid out. */
interface Size {
  width: number;
  height: number;
}

/** Among more points than this, bold errors would drown the mix of classes that the shading is to be read against. */
const FEW_POINTS = 700;
/** In pixels: the strip at the top of a grid's cell that holds its figure. */
const FIGURE_HEIGHT = 19;

export const marksErrors = ({ method, points }: Regions) => method !== 'nearby' || points.rows.length <= FEW_POINTS;

const OPACITY = { opacity: { field: 'opacity', type: 'quantitative', scale: null } } as const;

/** Over two numbers, as polygons. */
function contoured({ x, y }: Plane, tints: Tint[], fades: Tint[], boundary: number[][], series: Series, theme: Theme) {
  const filled = (layers: Tint[]) =>
    verticesOf(
      layers.flatMap(({ values, ...style }) =>
        polygonsOf(x, y, values).map((rings) => ({ points: fillPath(rings), style })),
      ),
    );
  const rings = boundary.flatMap((values) => polygonsOf(x, y, values).flat());
  const paths = (name: string, mark: object, encoding = {}): Layer => ({
    data: { name },
    mark: { type: 'line', clip: true, ...mark },
    encoding: { ...IN_ORDER, ...encoding },
  });
  return {
    datasets: {
      tints: filled(tints),
      edges: verticesOf(rings.map((points) => ({ points, style: {} }))),
      fades: filled(fades),
    },
    tints: paths('tints', { filled: true, strokeWidth: 0 }, { ...colorOf(series), ...OPACITY }),
    edges: paths('edges', { color: theme.ink, strokeWidth: 1.25, opacity: 0.75 }),
    fades: paths('fades', { filled: true, strokeWidth: 0, color: theme.paper }, OPACITY),
  };
}

/** With a category on either axis: a band for each of its levels, cut into stretches along the other axis. */
function banded(
  { x, y }: Plane,
  tints: Tint[],
  fades: Tint[],
  boundary: number[][],
  series: Series,
  theme: Theme,
  size: Size,
) {
  const [columns, rows] = [nodeCount(x), nodeCount(y)];
  const [xGap, yGap] = [x.type === 'numeric' ? 0 : columns / size.width, y.type === 'numeric' ? 0 : rows / size.height];
  const rectangles = (values: number[]) =>
    y.type === 'numeric'
      ? range(columns).flatMap((i) =>
          stretchesOf(
            y,
            range(rows).map((j) => values[j * columns + i]),
          ).map(({ from, to }) => ({ x: i - 0.5 + xGap, x2: i + 0.5 - xGap, y: from, y2: to })),
        )
      : range(rows).flatMap((j) =>
          stretchesOf(x, values.slice(j * columns, (j + 1) * columns)).map(({ from, to }) => ({
            x: from + xGap,
            x2: to - xGap,
            y: j - 0.5 + yGap,
            y2: j + 0.5 - yGap,
          })),
        );
  const filled = (layers: Tint[]) =>
    layers.flatMap(({ values, ...style }) => rectangles(values).map((box) => ({ ...box, ...style })));
  // A stretch's ends within the chart are the boundary. In a grid the colours alone tell the classes.
  const ends = boundary.flatMap(rectangles).flatMap((box) => {
    if (y.type === 'numeric')
      return [box.y, box.y2].filter((at) => at > y.min && at < y.max).map((at) => ({ ...box, y: at, y2: at }));
    return x.type === 'numeric'
      ? [box.x, box.x2].filter((at) => at > x.min && at < x.max).map((at) => ({ ...box, x: at, x2: at }))
      : [];
  });
  const boxes = (name: string, mark: object, encoding = {}): Layer => ({
    data: { name },
    mark: { type: 'rect', clip: true, ...mark },
    encoding: { ...SPAN, ...encoding },
  });
  return {
    datasets: { tints: filled(tints), edges: ends, fades: filled(fades) },
    tints: boxes('tints', {}, { ...colorOf(series), ...OPACITY }),
    edges: boxes('edges', { type: 'rule', strokeWidth: 1.25, opacity: 0.75 }),
    fades: boxes('fades', { color: theme.paper, stroke: theme.paper, strokeWidth: 0.5 }, OPACITY),
  };
}

/** In a grid of levels, each cell's probability: of the positive class, or of the likeliest. */
function cellFigures(data: Report['data'], regions: Plane, cut: Cut, size: Size, written: boolean) {
  const { x, y, logOdds, support } = regions;
  if (x.type === 'numeric' || y.type === 'numeric') return [];
  const byClass = margins(regions, cut);
  const letters = lettersIn(size.width / x.levels.length) - 7;
  const names = !cut && letters > 4 ? shortNames(data.classes, letters).map((name) => `${name} `) : [];
  return y.levels.flatMap((row, j) =>
    x.levels.flatMap((column, i) => {
      const node = j * x.levels.length + i;
      if (!hasRows(regions, node)) return [];
      const k = cut?.positive ?? byClass.findIndex((values) => values[node] > 0);
      const probability = probabilityOf(logOdds[k][node]);
      const share = probability > 0.99 ? '>99%' : probability < 0.001 ? '<0.1%' : percent(probability);
      const isSteady = !support || support[node] >= CELL_ROWS;
      const tip = [
        `${column}, ${row}`,
        `P(${data.classes[k]}) = ${share}`,
        ...(support ? [counted(support[node], 'row')] : []),
      ];
      const box = { x: i - 0.5, x2: i + 0.5, y: j - 0.5, y2: j + 0.5 };
      return { ...box, middle: i, text: written && isSteady ? (names[k] ?? '') + share : '', tip: tip.join('\n') };
    }),
  );
}

/**
 * Spreads the rows of a level across its band, by their line numbers so that they keep their places. In a grid they
 * stand class by class from the left, so that the classes' shares can be set against the cell's figure.
 */
function pointPlacer({ x, y, points: { rows } }: Plane, top: number) {
  const across = rows.map(({ line }) => scattered(line, 'x'));
  if (x.type === 'categorical' && y.type === 'categorical') {
    const cells = new Map<number, number[]>();
    for (const i of range(rows.length).sort((a, b) => rows[b].truth - rows[a].truth || across[a] - across[b])) {
      const cell = rows[i].y * x.levels.length + rows[i].x;
      if (!cells.has(cell)) cells.set(cell, []);
      cells.get(cell)!.push(i);
    }
    for (const members of cells.values()) members.forEach((i, rank) => (across[i] = (rank + 0.5) / members.length));
  }
  return (row: Points['rows'][number], i: number) => ({
    x: x.type === 'numeric' ? row.x : row.x - 0.42 + 0.84 * across[i],
    y: y.type === 'numeric' ? row.y : row.y + top + (0.41 - top) * scattered(row.line, 'y'),
  });
}

export function planeSpec(look: Look, report: Report, regions: Plane, cut: Cut): Spec {
  const { theme } = look;
  const { data } = report;
  const { x, y, method, points } = regions;
  const series = classSeries(data, theme);
  const name =
    data.positive === null ? '' : shortNames([className(data, data.positive)], lettersIn(look.width - 230))[0];
  const key = cut && method === 'nearby' && shadeKey(data, cut, name, series, theme);
  const size = { width: look.width - (y.type === 'numeric' ? 56 : 96), height: plotHeight(look, key ? 100 : 72) };

  const shading = [
    regions,
    tintsOf(data, regions, cut, theme),
    fadesOf(regions),
    margins(regions, cut).slice(1),
  ] as const;
  const isContoured = x.type === 'numeric' && y.type === 'numeric';
  const shaded = isContoured ? contoured(...shading, series, theme) : banded(...shading, series, theme, size);

  const isGrid = x.type === 'categorical' && y.type === 'categorical';
  const cellHeight = size.height / nodeCount(y);
  const written = isGrid && cellHeight >= 2 * FIGURE_HEIGHT - 6 && size.width / nodeCount(x) >= 30;
  const place = pointPlacer(regions, written ? (FIGURE_HEIGHT + 3) / cellHeight - 0.5 : -0.41);
  const layers: Layer[] = [
    shaded.tints,
    // The boundary fades with the shading, so it goes beneath the points where there is any fading.
    ...(method === 'nearby' ? [shaded.edges, shaded.fades] : []),
    { data: { name: 'cells' }, mark: { type: 'rect', fillOpacity: 0 }, encoding: { ...SPAN, ...TIP } },
    ...pointLayers(data, series, theme, points.rows.length, size.width * size.height),
    {
      data: { name: 'densities' },
      mark: { type: 'line', clip: true, strokeWidth: 1.25 },
      encoding: { ...IN_ORDER, ...colorOf(series) },
    },
    ...(method === 'nearby' ? [] : [shaded.edges]),
    {
      data: { name: 'cells' },
      mark: { type: 'text', baseline: 'top', dy: 5, fontWeight: 600, fontSize: 12 },
      encoding: { x: { field: 'middle' }, text: { field: 'text' }, ...TIP },
    },
  ];
  return draw(look, {
    x: featureAxis('x', x, size.width),
    y: featureAxis('y', y, size.height),
    key: series,
    datasets: {
      ...shaded.datasets,
      ...(key && key.datasets),
      ...pointData(report, cut && cut.threshold, points, place, marksErrors(regions)),
      cells: cellFigures(data, regions, cut, size, written),
      densities: densityPaths(regions.densities ?? []),
    },
    layers: key ? [...layers, ...key.layers] : layers,
  });
}
