import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { comparedModels } from '../../../src/core/config/compared';
import { parseConfig } from '../../../src/core/config/parse';
import { silentContext } from '../../../src/core/task-context';
import { createEngine } from '../../../src/engine/engine';
import { nodePlatform } from '../../../src/platform/node/platform';

const engine = createEngine(nodePlatform(path.resolve('dist')));

/** The real engine's snapshot of a packaged table, or of CSV text. */
export async function analysed(table, keys, withRows = true) {
  const folder = mkdtempSync(path.join(tmpdir(), 'classify-panel-'));
  try {
    const packaged = table.endsWith('.csv');
    const file = packaged ? path.resolve('test/data', table) : path.join(folder, 'made.csv');
    if (!packaged) writeFileSync(file, table);
    const configText = JSON.stringify(keys);
    const config = parseConfig(configText);
    const job = { data: { path: file }, config, configFolder: folder, ...comparedModels(config) };
    await engine.analyse({ session: folder, job }, silentContext());
    return await engine.snapshot({ session: folder, configText, withRows }, silentContext());
  } finally {
    await engine.close({ session: folder }, silentContext());
    rmSync(folder, { recursive: true });
  }
}
