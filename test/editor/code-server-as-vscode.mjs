#!/usr/bin/env node
// Takes the arguments that @vscode/test-electron gives to VS Code, and runs the suite in code-server.
import { parseArgs } from 'node:util';
import { openWorkbench } from './workbench.mjs';

/** As against the workbench's own chatter. */
const SUITE_LINE = /^(ok |FAIL |\d+ passed)/;
const LONGEST_MS = 15 * 60_000;

const { values, positionals } = parseArgs({ strict: false });
let finish;
const finished = new Promise((resolve) => (finish = resolve));
const { close } = await openWorkbench({
  workspace: positionals[0],
  tests: values.extensionTestsPath,
  async prepare(page) {
    await page.exposeFunction(
      'codeAutomationLog',
      (type, args) => (type === 'error' || SUITE_LINE.test(args[0])) && console.log(...args),
    );
    await page.exposeFunction('codeAutomationExit', finish);
  },
});
setTimeout(finish, LONGEST_MS, 1).unref();
process.exitCode = await finished;
await close();
