import { defineConfig } from 'vitest/config';
import { codeServer, PATIENCE } from './workbench.mjs';

if (!codeServer)
  console.warn('The browser tests need code-server, on the PATH or in CLASSIFY_CODE_SERVER. Skipping them.');

export default defineConfig({
  test: {
    include: codeServer ? ['test/editor/*.test.mjs'] : [],
    passWithNoTests: !codeServer,
    fileParallelism: false,
    reporters: 'verbose',
    testTimeout: 5 * PATIENCE,
    hookTimeout: 3 * PATIENCE,
    expect: { poll: { timeout: PATIENCE, interval: 100 } },
  },
});
