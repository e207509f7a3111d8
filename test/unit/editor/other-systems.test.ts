// What only Positron or Windows would show, against a stand-in for the editor.
import { spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { afterEach, expect, it, vi } from 'vitest';
import * as vscode from 'vscode';
import { subjectOf } from '../../../src/editor/commands/subject';
import { useHost } from '../../../src/editor/workspace/host';
import { nodeHost } from '../../../src/platform/node/host';

vi.mock('node:child_process');
vi.mock('vscode', () => {
  class Uri {
    constructor(scheme, path) {
      Object.assign(this, { scheme, path, fsPath: path });
    }
    static file = (path) => new Uri('file', path);
    static parse = (text) => new Uri(text.split(':')[0], decodeURIComponent(new URL(text).pathname));
  }
  return {
    Uri,
    ViewColumn: {},
    window: { tabGroups: { activeTabGroup: {} }, showQuickPick: async ([first]) => first },
    workspace: { findFiles: async () => ['/w/a.csv', '/w/data.csv'].map(Uri.file), asRelativePath: ({ path }) => path },
  };
});
const host = nodeHost();
useHost(host);
afterEach(() => vi.restoreAllMocks());

const panels = { all: [{ fit: { subject: { data: '/w/last.csv' } } }] };

it.each(['file:///w/my%20data.csv', 'vscode-remote://ssh/w/my%20data.csv', '/w/my data.csv'])(
  "fits the table behind Positron's explorer of %s",
  async (wrapped) => {
    const uri = new vscode.Uri('positron-data-explorer', `positron-data-explorer-duckdb:${wrapped}`);
    expect(await subjectOf(uri, panels)).toEqual({ data: '/w/my data.csv' });
  },
);

it.each([
  ['Data: data.csv', undefined, '/w/data.csv'],
  ['Welcome', undefined, '/w/last.csv'],
  ['Welcome', 'pick', '/w/a.csv'],
])('from the tab %j, with the argument %s, takes %s', async (label, argument, data) => {
  vscode.window.tabGroups.activeTabGroup.activeTab = { label };
  expect(await subjectOf(argument, panels)).toEqual({ data });
});

it('opens a page on Windows whatever letters its path has', async () => {
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  const child = new EventEmitter();
  spawn.mockReturnValue(child);
  const opened = host.openPage('C:\\Zoë\\a,b.html');
  child.emit('spawn');
  await opened;
  expect(spawn.mock.calls[0].slice(0, 2)).toEqual([expect.stringMatching(/\\explorer\.exe$/), ['"C:\\Zoë\\a,b.html"']]);
  expect(host.openPage('C:\\Zoe\\a.html')).toBeUndefined();
});
