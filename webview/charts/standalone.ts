import { wrapped } from './axes';
import type { Chart, Spec } from './chart';
import type { Theme } from './theme';

const WIDTH = 480;

/** The chart as it leaves the panel: with its title, any one model's, its caption and a background. */
export function standalone(chart: Chart, theme: Theme, model?: string): Spec {
  // The space keeps a title or a line from being a bare name such as `constructor`, which breaks Vega's parser.
  const subtitle = [model && `Model: ${model}`, chart.caption]
    .flatMap((text) => (text ? wrapped(text, WIDTH - 40) : []))
    .map((line) => `${line} `);
  return {
    ...chart.spec({ theme, alone: true, width: WIDTH }),
    title: { text: `${chart.title} `, subtitle, subtitleFontSize: 11, frame: 'bounds' },
    background: theme.paper,
    padding: 14,
  };
}
