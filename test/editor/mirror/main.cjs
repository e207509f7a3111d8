const { commands, EventEmitter, Uri, window, workspace } = require('vscode');

exports.activate = () => {
  const real = ({ path }) => Uri.joinPath(workspace.workspaceFolders[0].uri, path);
  const provider = {
    onDidChangeFile: new EventEmitter().event,
    watch: () => ({ dispose() {} }),
    stat: (uri) => workspace.fs.stat(real(uri)),
    readDirectory: (uri) => workspace.fs.readDirectory(real(uri)),
    readFile: (uri) => workspace.fs.readFile(real(uri)),
    writeFile: (uri, content) => workspace.fs.writeFile(real(uri), content),
    createDirectory: (uri) => workspace.fs.createDirectory(real(uri)),
    delete: (uri, options) => workspace.fs.delete(real(uri), options),
    rename: (from, to, options) => workspace.fs.rename(real(from), real(to), options),
  };
  workspace.registerFileSystemProvider('mirror', provider, { isCaseSensitive: true });
  workspace.registerFileSystemProvider('frozen', provider, { isCaseSensitive: true, isReadonly: true });

  commands.registerCommand('mirror.fit', async () => {
    const table = await window.showInputBox({ title: 'URI of the table' });
    void commands.executeCommand('classifyCsv.fit', Uri.parse(table));
  });
};
