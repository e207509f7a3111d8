import { defineConfig } from 'vitest/config';
import { codeServer, PATIENCE } from './workbench.mjs';

if (!codeServer)
  console.warn('The browser tests need code-server, on the PATH or in CLASSIFY_CODE_SERVER. Skipping them.');

/** Runs some of the test files with the extension in one of its hosts. */
const project = (host, files) => ({
  extends: true,
  test: { name: host, env: { CLASSIFY_HOST: host }, include: codeServer ? [`test/editor/${files}.test.mjs`] : [] },
});

export default defineConfig({
  test: {
    projects: [
      project('node', '!(web|picked-folder)'),
      project('web', '{web,picked-folder,virtual,export,formats,explore,live-config}'),
    ],
    passWithNoTests: !codeServer,
    fileParallelism: false,
    reporters: 'verbose',
    testTimeout: 5 * PATIENCE,
    hookTimeout: 3 * PATIENCE,
    expect: { poll: { timeout: PATIENCE, interval: 100 } },
  },
});
