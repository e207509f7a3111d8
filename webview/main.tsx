import { render } from 'preact';
import { hostOf, type EditorApi } from './state/host';
import './styles/index.css';
import { ReportPage } from './report/page';
import { App } from './app/app';
import { ModelApp } from './app/model-app';

declare function acquireVsCodeApi(): EditorApi<object>;

function page(view: string | undefined) {
  if (view === 'panel') return <App host={hostOf(acquireVsCodeApi())} />;
  if (view === 'model') return <ModelApp post={acquireVsCodeApi().postMessage} />;
  // In the editor, results come by message. An HTML report carries its own.
  return <ReportPage snapshot={JSON.parse(document.getElementById('snapshot')!.textContent)} />;
}

const root = document.getElementById('root')!;
render(page(root.dataset.view), root);
