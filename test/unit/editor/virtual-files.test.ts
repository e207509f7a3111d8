// File systems that tell less than a disk does, against a stand-in for the editor.
import { expect, it, vi } from 'vitest';
import * as vscode from 'vscode';
import { useHost } from '../../../src/editor/workspace/host';
import { countSaves, virtualFiles } from '../../../src/editor/workspace/virtual-files';

vi.mock('vscode', async () => ({
  Uri: (await import('vscode-uri')).URI,
  FileType: { Directory: 2 },
  FilePermission: { Readonly: 1 },
  workspace: {
    onDidSaveTextDocument: vi.fn(),
    fs: { stat: vi.fn(), readFile: vi.fn(), writeFile: vi.fn(async () => {}), isWritableFileSystem: () => true },
  },
}));
useHost({});
const { fs, onDidSaveTextDocument } = vscode.workspace;

it.each([
  ['0', () => 0],
  ['the present', Date.now],
])('where every time is %s, a stamp changes with each write of the same size, and only then', async (_, time) => {
  const file = 'vfs://host/a.csv';
  fs.stat.mockImplementation(async () => ({ type: 1, size: 3, mtime: time() }));
  countSaves();
  const stamps = [await virtualFiles.stamp(file), await virtualFiles.stamp(file)];
  onDidSaveTextDocument.mock.lastCall[0]({ uri: vscode.Uri.parse(file) });
  stamps.push(await virtualFiles.stamp(file));
  await virtualFiles.write(file, new Uint8Array(3), []);
  stamps.push(await virtualFiles.stamp(file));
  expect(stamps.map((stamp) => stamps.indexOf(stamp))).toEqual([0, 0, 2, 3]);
});

it('finds no config beside a table that a browser opened alone, and asks for its folder', async () => {
  fs.readFile.mockRejectedValue({ code: 'Unavailable', message: 'No file system handle registered' });
  expect(await virtualFiles.readIfThere('file:///a.classify.json')).toBeUndefined();
  await expect(virtualFiles.create('file:///a.classify.json', new Uint8Array())).rejects.toThrow('Open Folder');
  await expect(virtualFiles.readIfThere('file:///folder/a.classify.json')).rejects.toThrow('Cannot read');
});

it('never writes over an input through a link, which only its size, time and bytes give away', async () => {
  fs.stat.mockResolvedValue({ type: 1, size: 3, mtime: 1 });
  fs.readFile.mockResolvedValue(Uint8Array.of(1, 2, 3));
  const written = virtualFiles.write('vfs:/link.R', new Uint8Array(), ['vfs:/a.csv']);
  await expect(written).rejects.toThrow('would overwrite the input');
});
