import { defineConfig } from 'vitest/config';
import { BROWSER_BUILDS } from './scripts/browser-builds.mjs';

export default defineConfig({
  test: {
    testTimeout: 60_000,
    projects: [
      { extends: true, test: { name: 'node', include: ['test/{unit,reference}/**/*.test.ts'] } },
      // The engine again, as in a browser: with no shared memory and no disk, and on the CSV libraries' own Buffer.
      {
        extends: true,
        resolve: {
          alias: ['csv-parse', 'csv-stringify/sync'].map((name) => ({
            find: RegExp(`^${name}$`),
            replacement: BROWSER_BUILDS[name],
          })),
        },
        test: {
          name: 'in memory',
          include: ['test/unit/{engine,table,worker}/*.test.ts'],
          exclude: ['test/unit/engine/threads.test.ts'],
          setupFiles: ['test/unit/platform/no-shared-memory.ts'],
        },
      },
    ],
  },
});
