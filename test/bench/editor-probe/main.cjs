const fs = require('node:fs');
const { monitorEventLoopDelay } = require('node:perf_hooks');
const { commands, workspace } = require('vscode');

const SAMPLE_MS = 20;

/** Each lap writes the longest block since the one before, and the times at which no thread of the process was at work. */
exports.activate = () => {
  const delay = monitorEventLoopDelay({ resolution: 2 });
  delay.enable();
  let idle = [];
  let spent = 0;
  setInterval(() => {
    const { user, system } = process.cpuUsage();
    if ((user + system - spent) / 1000 < SAMPLE_MS / 5) idle.push(Date.now());
    spent = user + system;
  }, SAMPLE_MS);

  commands.registerCommand('probe.lap', () => {
    const file = `${workspace.workspaceFolders[0].uri.fsPath}/lap`;
    fs.writeFileSync(`${file}.part`, JSON.stringify({ longestBlock: delay.max / 1e6, idle }));
    fs.renameSync(`${file}.part`, file);
    delay.reset();
    idle = [];
  });
};
