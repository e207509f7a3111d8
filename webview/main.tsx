import { render } from 'preact';
import { connect } from './host';
import './styles/index.css';
import { Page } from './views/page';
import { Panel } from './views/panel';

// An HTML report carries its snapshot; in the editor, reports come by message.
const snapshot = document.getElementById('snapshot')?.textContent;
render(
  snapshot ? <Page snapshot={JSON.parse(snapshot)} /> : <Panel host={connect()} />,
  document.getElementById('root')!,
);
