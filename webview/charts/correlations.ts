import { MOST_CORRELATED, type Correlations, type Exploration } from '../../src/core/explore/exploration';
import { searchedNote, shownRowsText } from '../../src/core/explore/exploration-tables';
import { fixed } from '../../src/core/text/format';
import { counted } from '../../src/core/text/wording';
import { labelAxis } from './axes';
import { cellBox, cellLabels, tintedCells } from './cells';
import { draw, type Chart } from './chart';

/** Unlike the classes' colours: negative, then positive. */
const SIGN_COLORS = { light: ['#a8409f', '#1f9486'], dark: ['#e58fe0', '#4fd0bf'] };

/** The lower triangle. A cell's `first` and `second` name its columns. */
export function correlationChart(exploration: Exploration, correlations: Correlations): Chart {
  const { columns, pairs, searched } = correlations;
  const some = searched > MOST_CORRELATED ? ` Drawn: the ${columns.length} columns in the strongest pairs.` : '';
  return {
    name: 'correlations',
    title: 'Correlations',
    caption: `${shownRowsText(exploration)}. ${searchedNote(exploration, correlations)}${some} Green rise together, and purple go opposite ways. Click a cell for its scatter.`,
    spec(look) {
      const { dark } = look.theme;
      const steps = columns.length - 1;
      const room = look.width - 110;
      const height = steps * Math.max(18, Math.min(56, Math.floor(330 / steps)));
      const size = [room / steps, height / steps];
      const cells = pairs.map(({ x, y, r, rows }) => ({
        ...cellBox(columns.indexOf(x), columns.indexOf(y) - 1, size),
        first: x,
        second: y,
        color: SIGN_COLORS[dark ? 'dark' : 'light'][+(r > 0)],
        tint: 0.03 + (dark ? 0.45 : 0.62) * Math.abs(r),
        figure: fixed(r, 2)
          .replace('-', '−')
          .replace(size[0] < 36 ? '0.' : '.', '.'),
        tip: `${x} and ${y}\nr = ${fixed(r)}, on ${counted(rows, 'row')}`,
      }));
      return draw(look, {
        x: labelAxis('x', null, columns.slice(0, -1), room, 100),
        y: labelAxis('y', null, columns.slice(1), height, 104),
        height,
        datasets: { cells },
        layers: [tintedCells(), ...(size[0] >= 24 ? [cellLabels('figure', { fontSize: size[0] < 36 ? 9 : 11 })] : [])],
      });
    },
  };
}
