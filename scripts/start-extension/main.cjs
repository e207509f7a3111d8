const { commands, Uri, workspace } = require('vscode');

exports.activate = () =>
  commands.executeCommand('classifyCsv.show', Uri.joinPath(workspace.workspaceFolders[0].uri, 'penguins.csv'));
