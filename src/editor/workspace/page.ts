import * as vscode from 'vscode';

export const ASSETS = { script: 'dist/webview.js', style: 'dist/webview.css' };

export function loadPage(webview: vscode.Webview, root: vscode.Uri, view: 'panel' | 'model'): void {
  const within = (file: string) => vscode.Uri.joinPath(root, file);
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource}; img-src data: blob:`;
  webview.options = { enableScripts: true, localResourceRoots: [within('dist')] };
  webview.html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Classify CSV</title>
<link rel="stylesheet" href="${webview.asWebviewUri(within(ASSETS.style))}">
</head>
<body>
<div id="root" data-view="${view}"></div>
<script nonce="${nonce}" src="${webview.asWebviewUri(within(ASSETS.script))}"></script>
</body>
</html>`;
}
