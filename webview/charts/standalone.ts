import { wrapped } from './axes';
import type { Chart, Spec } from './chart';
import type { Theme } from './theme';

const WIDTH = 480;

/** The chart as it leaves the panel: with its title, its caption and a background. */
export function standalone(chart: Chart, theme: Theme): Spec {
  return {
    ...chart.spec({ theme, width: WIDTH }),
    title: { text: chart.title, subtitle: wrapped(chart.caption, WIDTH - 40), subtitleFontSize: 11, frame: 'bounds' },
    background: theme.paper,
    padding: 14,
  };
}
