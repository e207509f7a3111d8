import embed from 'vega-embed';
import type { Chart } from '../charts/chart';
import { standalone } from '../charts/standalone';
import type { Theme } from '../charts/theme';
import { savedName, type ChartModel, type Editor } from './context';
import { EMBED_OPTIONS } from './live-view';
import type { MenuItem } from './menu';

export function chartMenu(editor: Editor, chart: Chart, theme: Theme, model?: ChartModel): MenuItem[] {
  const name = model ? `${model.name}-${chart.name}` : chart.name;
  const spec = () => standalone(chart, theme, model?.title);
  const save = (extension: string, content: string, encoding: 'utf8' | 'base64' = 'utf8') =>
    editor.post({ type: 'save', name: savedName(editor, name, extension), content, encoding });
  const specText = () => `${JSON.stringify(spec(), null, 2)}\n`;
  const image = async (type: 'svg' | 'png') => {
    const { view, finalize } = await embed(document.createElement('div'), spec(), EMBED_OPTIONS);
    if (type === 'svg') save(type, await view.toSVG());
    else save(type, (await view.toImageURL(type, 2)).split(',')[1], 'base64');
    finalize();
  };
  return [
    { label: 'Save as SVG…', run: () => image('svg') },
    { label: 'Save as PNG…', run: () => image('png') },
    { label: 'Save Vega-Lite spec…', run: () => save('vl.json', specText()) },
    { label: 'Copy Vega-Lite spec', run: () => editor.post({ type: 'copy', text: specText() }) },
  ];
}
