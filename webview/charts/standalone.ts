import type { Chart, Spec } from './chart';
import type { Theme } from './theme';

const WIDTH = 480;
/** Breaks a caption at spaces, into lines that fit the width. */
const LINE = /\S.{0,69}(?=\s|$)|\S{1,70}/gu;

/** The chart as it leaves the panel: with its title, its caption and a background. */
export function standalone(chart: Chart, theme: Theme): Spec {
  return {
    ...chart.spec({ theme, width: WIDTH }),
    title: { text: chart.title, subtitle: chart.caption.match(LINE) ?? [], subtitleFontSize: 11, frame: 'bounds' },
    background: theme.paper,
    padding: 14,
  };
}
