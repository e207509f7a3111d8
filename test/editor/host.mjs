// Runs host-suite.cjs inside a real extension host: code-server's when there is one, else desktop VS Code's.
import fs from 'node:fs';
import path from 'node:path';
import { runTests } from '@vscode/test-electron';
import { codeServer, ROOT, scratchFolder } from './workbench.mjs';

const workspace = scratchFolder();
try {
  await runTests({
    vscodeExecutablePath: codeServer && path.join(import.meta.dirname, 'code-server-as-vscode.mjs'),
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: path.join(import.meta.dirname, 'host-suite.cjs'),
    launchArgs: [workspace, '--disable-extensions'],
  });
} finally {
  fs.rmSync(workspace, { recursive: true, force: true });
}
