import type { Snapshot } from '../report/questions';

const escaped = (text: string) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** One page that needs no network: the panel's own script and style, and the snapshot for them to show. */
export function htmlReport(snapshot: Snapshot, assets: { script: string; style: string }): string {
  const title = `${snapshot.front.question} (${snapshot.report.data.file})`;
  // The table's text cannot hold the table's own hash, which makes the hash a nonce.
  const nonce = escaped(snapshot.inputs[0].sha256);
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; img-src data: blob:`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<link rel="icon" href="data:,">
<style nonce="${nonce}">${assets.style}</style>
</head>
<body class="page">
<div id="root"></div>
<noscript>This report draws itself with JavaScript. Open it in a browser that runs scripts.</noscript>
<script type="application/json" id="snapshot">${JSON.stringify(snapshot).replaceAll('<', '\\u003c')}</script>
<script nonce="${nonce}">${assets.script.replace(/<(?=!--|\/script)/gi, '\\x3c')}</script>
</body>
</html>
`;
}
