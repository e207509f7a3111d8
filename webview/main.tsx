import { render } from 'preact';
import { connect } from './state/host';
import './styles/index.css';
import { Page } from './report/page';
import { App } from './app/app';

// An HTML report carries its snapshot; in the editor, reports come by message.
const snapshot = document.getElementById('snapshot')?.textContent;
render(
  snapshot ? <Page snapshot={JSON.parse(snapshot)} /> : <App host={connect()} />,
  document.getElementById('root')!,
);
